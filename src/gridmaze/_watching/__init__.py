"""Watching code that users wrote: `record`, `compare`, and the lines that made each move."""
