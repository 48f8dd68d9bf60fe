"""SVG made of straight lines, as maze sites export it."""
