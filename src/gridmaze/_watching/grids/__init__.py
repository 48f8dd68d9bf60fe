"""The picture of a program that works on its own grid, for both `watch` and `trace`.

Each makes a `GridReplay`, which is in `replay`. `walls` decides from the run which values are
solid, `tones` gives the others their colours, and `tables` reads second tables. `timeline` then
makes scenes, with a layer from `layers` for each variable.
"""
