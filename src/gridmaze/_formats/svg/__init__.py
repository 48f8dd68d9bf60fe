"""SVG files whose walls are straight lines.

`document` parses the XML, and `css` finds the rules for each element. `appearance` works out
whether a shape shows, and `visible_elements` lists those that do. `lines_to_maze` chooses the walls
among them, and `fitting` puts those on a grid.
Something that we do not understand is an error only if it could hide or move a wall.
"""
