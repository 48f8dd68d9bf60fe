"""What PyInstaller cannot find by following imports: the player's files, and Pillow."""

from importlib.util import find_spec
from pathlib import Path

_PACKAGE = next(folder for folder in Path(__file__).parents if folder.name == "gridmaze")
_PILLOW_MODULES = (
    "Image",
    "ImageChops",
    "ImageColor",
    "ImageDraw",
    "ImageFilter",
    "ImageFont",
    "ImageOps",
)

datas = [
    (str(file), str(file.parent.relative_to(_PACKAGE.parent)))
    for file in _PACKAGE.rglob("*")
    if file.suffix in (".js", ".css")
]
hiddenimports = [f"PIL.{name}" for name in _PILLOW_MODULES] if find_spec("PIL") else []
