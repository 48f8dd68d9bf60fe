"""Routes across open tiles, as direct lines between waypoints: the cells where they must bend."""
