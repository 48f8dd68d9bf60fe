"""What a maze is made of besides its grid: its steps, edits and text, and how it is built."""
