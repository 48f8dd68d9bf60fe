"""How a scene looks: its layers of stamps, its key, and its place on a page."""
