"""The player in notebooks and web pages: its data, its scripts and its styles."""
