"""The formats that are text, and what their readers share."""
