"""Whole files in and out."""

import os
import re
import stat
from contextlib import suppress
from typing import BinaryIO, TypeAlias

from ._errors import FormatError, MazeError, brief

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
    """Write beside the target and rename, so that it is replaced whole or not at all."""
    target = os.path.realpath(name := as_path(path))
    if _is_a_stream(name) or (os.path.exists(target) and not os.path.isfile(target)):
        raise MazeError(f"{name!r} is not a regular file; pass the path of one")
    draft = os.path.join(os.path.dirname(target), f".gridmaze-{os.urandom(8).hex()}")
    try:
        if exists := os.path.exists(target):
            os.close(os.open(target, os.O_WRONLY))  # Renaming would ignore its permissions.
        with open(draft, "xb") as file:
            _fill(file, data)
        if not exists or _can_stand_in(draft, os.stat(target)):
            os.replace(draft, target)
        else:
            os.remove(draft)  # It has shown that there is room.
            _overwrite(target, data)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), name) from None
    finally:
        with suppress(OSError):
            os.remove(draft)


def _is_a_stream(name: str) -> bool:
    """Whether it names an open descriptor, as /dev/stdout does, whatever file lies behind that."""
    for _ in range(40):  # Links may go round in a circle.
        folder = os.path.realpath(os.path.dirname(name))
        if re.fullmatch("/(dev|proc/.*)/fd", folder):
            return True
        if not os.path.islink(name):
            break
        name = os.path.join(folder, os.readlink(name))
    return False


def _can_stand_in(draft: str, old: os.stat_result) -> bool:
    """Give the draft the old file's owner and mode. It cannot be given its other names."""
    new = os.stat(draft)
    try:
        if (new.st_uid, new.st_gid) != (old.st_uid, old.st_gid):
            os.chown(draft, old.st_uid, old.st_gid)
    except OSError:
        return False
    os.chmod(draft, stat.S_IMODE(old.st_mode))
    return old.st_nlink <= 1


def _overwrite(target: str, data: bytes) -> None:
    with open(target, "r+b") as file:
        before = file.read()
        try:
            _fill(file, data)
        except BaseException:
            _fill(file, before)
            raise


def _fill(file: BinaryIO, data: bytes) -> None:
    file.seek(0)
    file.write(data)
    file.truncate()
    file.flush()
    os.fsync(file.fileno())
