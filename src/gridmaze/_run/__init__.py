"""A run as callers see it, and the driver that asks its algorithm for moves."""
