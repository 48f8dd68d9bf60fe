"""What a walker did, noted and sensed. It is stored compactly, and played back when it is read."""
