"""Whole files in and out."""

import os
import stat
from contextlib import suppress
from reprlib import repr as brief
from typing import TypeAlias

from .._errors import FormatError, MazeError

PathLike: TypeAlias = str | os.PathLike[str]

# Forty bytes a cell, at the limit on cells, is more than any format takes.
_MAX_BYTES = 4 * 10**9


def as_path(path: object) -> str:
    name = os.fspath(path) if isinstance(path, str | os.PathLike) else None
    if not isinstance(name, str) or "\n" in name or "\0" in name:
        raise MazeError(
            f"{brief(path)} is not a path; for a maze in a string, use Maze.from_text()"
        )
    return name


def read_bytes(path: PathLike) -> bytes:
    status = os.stat(name := as_path(path))
    if not stat.S_ISREG(status.st_mode):  # A pipe or a device might never end.
        raise MazeError(f"{name!r} is not a regular file; pass the path of a maze file")
    if status.st_size > _MAX_BYTES:
        raise FormatError(f"{name!r} is too large for a maze within the limit of 100 million cells")
    with open(name, "rb") as file:
        return file.read()


def write_bytes(path: PathLike, data: bytes) -> None:
    """Write beside the target and rename, so that it is replaced whole or not at all."""
    target = os.path.realpath(as_path(path))
    if os.path.exists(target) and not os.path.isfile(target):
        raise MazeError(f"{os.fspath(path)!r} is not a regular file; pass the path of one")
    draft = os.path.join(os.path.dirname(target), f".gridmaze-{os.urandom(8).hex()}")
    try:
        with open(draft, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            os.chmod(draft, stat.S_IMODE(os.stat(target).st_mode))
        os.replace(draft, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), os.fspath(path)) from None
    finally:
        with suppress(OSError):
            os.remove(draft)
