"""Tell the user's own code from that of gridmaze, of Python and of other libraries."""

import os
import site
import sys
import sysconfig
from functools import cache
from types import CodeType
from typing import Any

_OUR_FOLDER = os.path.dirname(os.path.dirname(os.path.dirname(__file__))) + os.sep


def is_ours(file: str) -> bool:
    return file.startswith(_OUR_FOLDER)


def is_generated(code: CodeType, module_globals: dict[str, Any]) -> bool:
    """Whether `dataclasses`, `attrs` or `namedtuple` wrote this method."""
    module = module_globals.get("__name__")
    is_of_a_tuple = type(module) is str and module.startswith("namedtuple_")
    is_of_a_class = "__create_fn__" in code.co_qualname or code.co_filename.startswith("<attrs ")
    return is_of_a_tuple or is_of_a_class


@cache
def is_library(file: str) -> bool:
    # A program may also import from the packages of another Python, by adding to sys.path.
    is_installed = not {"site-packages", "dist-packages"}.isdisjoint(file.split(os.sep))
    return is_installed or file.startswith(("<frozen ", *_library_folders()))


@cache
def _library_folders() -> tuple[str, ...]:
    paths = sysconfig.get_paths()
    folders = {paths[name] for name in ("stdlib", "platstdlib", "purelib", "platlib", "scripts")}
    folders |= {os.path.dirname(site.__file__), *site.getsitepackages()}
    # On Windows, `site` also lists the root of the environment, where people keep their own files.
    return tuple(os.path.join(folder, "") for folder in folders - {sys.prefix, ""})
