"""Thin walls drawn with characters."""
