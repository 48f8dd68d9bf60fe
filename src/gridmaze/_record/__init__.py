"""What a run has done, noted and sensed, stored compactly and played back on demand."""
