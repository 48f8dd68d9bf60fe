"""Making mazes, at once or one wall at a time."""
