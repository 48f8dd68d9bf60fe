"""Shapes, and the ways to write them: as SVG, as pixels and as a GIF."""
