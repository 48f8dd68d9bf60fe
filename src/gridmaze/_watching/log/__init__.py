"""The one log of a user's program, which `record`, `watch` and `trace` all keep.

`program_log` holds each frame's line, calls and variables. It learns of the code from `functions`
and `bytecode`, and copies values with `snapshots`. `publishing` turns the log into what a replay
may hold, with `source_text` and `listing` for the code, and `texts` for values and errors.
"""
