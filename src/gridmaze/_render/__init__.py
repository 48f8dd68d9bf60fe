"""Pictures. A Timeline gives Scenes, a layout makes shapes of them, and SVG or PNG shows those.

The player is sent the scenes themselves, as differences, and paints them as `closeup` does.
"""
