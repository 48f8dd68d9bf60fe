"""Routes across open tiles, as direct lines between the few cells where they must bend."""
