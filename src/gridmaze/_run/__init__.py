"""A run as callers see it, and the driver that asks its algorithm for moves."""

from .run import Run, as_walker

__all__ = ["Run", "as_walker"]
