"""Open a file for reading, and write a file so that it is never left half written."""

import os
import re
import stat
from contextlib import suppress
from typing import BinaryIO, TypeAlias

from .._errors import FormatError, MazeError, brief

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
    if _is_a_stream(name) or (os.path.exists(target) and not os.path.isfile(target)):
        raise MazeError(f"{name!r} is not a regular file; pass the path of one")
    temporary = os.path.join(os.path.dirname(target), f".gridmaze-{os.urandom(8).hex()}")
    try:
        if exists := os.path.exists(target):
            os.close(os.open(target, os.O_WRONLY))  # Renaming would replace a read-only file.
        with open(temporary, "xb") as file:
            _write_and_sync(file, data)
        if not exists or _copy_owner_and_mode(temporary, os.stat(target)):
            os.replace(temporary, target)
        else:
            os.remove(temporary)  # Writing it has shown that the disk has room.
            _overwrite(target, data)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), name) from None
    finally:
        with suppress(OSError):
            os.remove(temporary)


def _is_a_stream(name: str) -> bool:
    """Whether the path names an open file descriptor, as /dev/stdout does."""
    for _ in range(40):  # Links may go round in a circle.
        folder = os.path.realpath(os.path.dirname(name))
        if re.fullmatch("/(dev|proc/.*)/fd", folder):
            return True
        if not os.path.islink(name):
            break
        name = os.path.join(folder, os.readlink(name))
    return False


def _copy_owner_and_mode(temporary: str, old: os.stat_result) -> bool:
    """Return False if the owner cannot be copied, or if the old file has other hard links."""
    new = os.stat(temporary)
    try:
        if (new.st_uid, new.st_gid) != (old.st_uid, old.st_gid):
            os.chown(temporary, old.st_uid, old.st_gid)
    except OSError:
        return False
    os.chmod(temporary, stat.S_IMODE(old.st_mode))
    return old.st_nlink <= 1


def _overwrite(target: str, data: bytes) -> None:
    with open(target, "r+b") as file:
        before = file.read()
        try:
            _write_and_sync(file, data)
        except BaseException:
            _write_and_sync(file, before)
            raise


def _write_and_sync(file: BinaryIO, data: bytes) -> None:
    file.seek(0)
    file.write(data)
    file.truncate()
    file.flush()
    os.fsync(file.fileno())
