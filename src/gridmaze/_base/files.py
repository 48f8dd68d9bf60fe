"""Open a file for reading, and write a file so that it is never left half written."""

import os
import stat
from contextlib import suppress
from functools import partial
from reprlib import repr as brief
from typing import BinaryIO, TypeAlias

from .._errors import FormatError, MazeError

PathLike: TypeAlias = str | os.PathLike[str]

# This is forty bytes for each cell of the largest maze, which is more than any format needs.
_MAX_BYTES = 4 * 10**9


def as_path(path: object) -> str:
    name = os.fspath(path) if isinstance(path, str | os.PathLike) else None
    if not isinstance(name, str) or "\n" in name or "\0" in name:
        raise MazeError(
            f"{brief(path)} is not a path; for a maze in a string, use Maze.from_text()"
        )
    return name


def suffix_of(path: PathLike) -> str:
    return os.path.splitext(as_path(path))[1].lower()


def opened(path: PathLike) -> BinaryIO:
    status = os.stat(name := as_path(path))
    if not stat.S_ISREG(status.st_mode):  # A pipe or a device might never end.
        raise MazeError(f"{name!r} is not a regular file; pass the path of a maze file")
    if status.st_size > _MAX_BYTES:
        raise FormatError(f"{name!r} is too large for a maze within the limit of 100 million cells")
    return open(name, "rb")


def write_bytes(path: PathLike, data: bytes) -> None:
    """Write a temporary file and rename it, so that the target is replaced whole or not at all."""
    target = os.path.realpath(name := as_path(path))
    exists = os.path.exists(name)
    if name.startswith(("/dev/std", "/dev/fd/")) or (exists and not os.path.isfile(target)):
        raise MazeError(f"{name!r} is not a regular file; pass the path of one")
    temporary = os.path.join(os.path.dirname(target), f".gridmaze-{os.urandom(8).hex()}")
    try:
        if exists:
            os.close(os.open(target, os.O_WRONLY))  # Renaming would replace a read-only file.
        private = partial(os.open, mode=0o600) if exists else None  # The old file may be private.
        with open(temporary, "xb", opener=private) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if exists:
            os.chmod(temporary, stat.S_IMODE(os.stat(target).st_mode))
        os.replace(temporary, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), name) from None
    finally:
        with suppress(OSError):
            os.remove(temporary)
