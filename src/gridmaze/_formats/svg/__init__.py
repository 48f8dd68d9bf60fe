"""SVG files whose walls are straight lines.

`document` parses the XML, and `css` finds the rules for each element. `styles` works out whether
a shape shows, `shapes` lists those that do, and `reader` puts the walls among them on a grid.
Something that we do not understand is an error only if it could hide or move a wall.
"""
