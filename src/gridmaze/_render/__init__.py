"""Pictures. A Film gives Scenes, a layout makes shapes of them, and SVG, PNG or GIF shows those.

The player is sent the scenes themselves, as differences, and paints them as `closeup` does.
"""
