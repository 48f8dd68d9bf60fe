"""Shortest ways and distances, found without yielding moves."""
