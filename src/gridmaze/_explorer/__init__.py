"""The walker that learns its walls from a body."""
