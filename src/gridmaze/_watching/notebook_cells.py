"""Learn from IPython or marimo which cell is running, and in which error an earlier one ended."""

import sys
from typing import Any


class Notebook:
    """Outside a notebook, `cell()` is always None."""

    def __init__(self) -> None:
        ipython, marimo = sys.modules.get("IPython"), sys.modules.get("marimo")
        self._shell: Any = ipython and ipython.get_ipython()
        self._context: Any = None
        if marimo and not self._shell:
            from importlib import import_module

            self._context = import_module("marimo._runtime.context").safe_get_context()
        self.is_present = bool(self._shell or self._context)

    def cell(self) -> Any:
        """Something that differs each time that a cell is run."""
        if self._shell:
            return self._shell.execution_count
        return self._context and self._context.execution_context

    def is_in_another_cell(self, cell: Any) -> bool:
        if self._shell:
            return bool(self._shell.execution_count != cell)
        now = self.cell()
        return now is not cell and now is not None

    def is_same_cell(self, one: Any, other: Any) -> bool:
        """Whether two runs are of one cell. Only marimo says."""
        return bool(self._context and one and other and one.cell_id == other.cell_id)

    def errors(self, cell: Any) -> list[BaseException]:
        """The errors in which a program that ran in this cell may have ended."""
        found = [sys.exception(), getattr(sys, "last_value", None)]
        if self._context and cell:
            found.append(getattr(self._context.graph.cells.get(cell.cell_id), "exception", None))
        return [error for error in found if isinstance(error, BaseException)]

    def shows_only_text(self) -> bool:
        return bool(self._shell) and self._shell.display_formatter.active_types == ["text/plain"]
