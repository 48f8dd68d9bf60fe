"""Pictures.

In `scene`, a Timeline gives a Scene for each move. In `boards`, a Board turns a scene into layers
of shapes, and a Page puts boards side by side with their captions and a key. `output` draws the
shapes. The `player` is sent the same layers, and what changes in them from one frame to the next.
"""
