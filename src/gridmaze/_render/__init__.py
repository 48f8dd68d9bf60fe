"""Pictures. A Scene says what to show, a layout makes shapes of it, and SVG or PNG shows those."""
