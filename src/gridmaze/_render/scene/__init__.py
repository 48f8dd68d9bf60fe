"""What to show: a scene for each move, and what the caller adds to it."""
