"""Which pixels are wall, and which have a colour that the caller names."""

from collections.abc import Iterable
from functools import cached_property, reduce
from typing import Any, NamedTuple

from ... import _png
from ..._building.signs import listing, named_signs
from ..._errors import FormatError, MazeError
from ..._grid import byte_table
from ..._png import Rgb
from ..._render.colours import blend, css, lightness

# The gap between two colours is their largest difference in red, green or blue.
_SAME = 24  # Compression can change a colour by this much.
_NEAR = 80  # A name such as "red" may be this far from the colour that it means.
_CHROMA = 96  # A colour this far from another in hue and saturation is another ink.
_FLAT = 8  # A picture with no more colours than this has been neither smoothed nor compressed.
_OCCUPIED, _UNKNOWN, _FREE = 0, 205, 254  # The greys of a ROS map.


class Floor(NamedTuple):
    pixels: bytes  # 1 for floor, and 0 for wall.
    has_middle_greys: bool = False  # Whether many lay in between.


def _gap(one: Rgb, other: Rgb) -> int:
    return max(abs(a - b) for a, b in zip(one, other, strict=True))


def _apart(colour: Rgb, others: Iterable[Rgb], gap: int) -> bool:
    return all(_gap(colour, other) > gap for other in others)


class Palette:
    """A picture, and the colours that it was drawn in. A mask is 255 where it holds, and else 0."""

    def __init__(self, image: Any) -> None:
        self.image = image
        self.pil, self.chops = (_png.pillow(name, "") for name in ("Image", "ImageChops"))

    @cached_property
    def _rgb(self) -> Any:
        return self.image.convert("RGB")

    @cached_property
    def is_flat(self) -> bool:
        return self.image.getcolors(_FLAT) is not None

    @cached_property
    def main(self) -> list[Rgb]:
        """The commonest first. Smoothing makes shades only at edges, so these fill 3 x 3 pixels."""
        if self.is_flat:
            return [colour for _, colour in sorted(self._rgb.getcolors(), reverse=True)]
        rough = self._rgb.point([level & ~7 | level >> 5 for level in range(256)] * 3)
        shifts = (self.chops.offset(rough, x, y) for x, y in ((1, 1), (-1, 1), (1, -1), (-1, -1)))
        edges = reduce(self.chops.lighter, (self.chops.difference(rough, each) for each in shifts))
        commonest = max(rough.getcolors(1 << 15))[1]
        rough.paste(commonest, mask=self._within(edges, (0, 0, 0), 8).point(lambda on: 255 - on))
        filled = [
            colour for count, colour in sorted(rough.getcolors(1 << 15), reverse=True) if count > 3
        ]
        # Compression leaves a line of vivid colour no even middle, so that goes by its amount.
        coarse = sorted(
            self._rgb.point([level & ~31 | 16 for level in range(256)] * 3).getcolors(512),
            reverse=True,
        )
        least = rough.width * rough.height / 500
        vivid = [
            colour
            for count, colour in coarse
            if count > least and max(colour) - min(colour) >= _CHROMA
        ]
        found: list[Rgb] = []
        for colour in *filled, *vivid:
            if len(found) < 24 and _apart(colour, found, _SAME):
                found.append(colour)
        return found or [commonest]

    @cached_property
    def is_ros_map(self) -> bool:
        counts = self.image.convert("L").histogram()
        total, typical = sum(counts), counts[_OCCUPIED] + counts[_UNKNOWN] + counts[_FREE]
        return bool(counts[_FREE]) and 200 * counts[_UNKNOWN] > total and 10 * typical > 9 * total

    def _within(self, image: Any, colour: Rgb, gap: int) -> Any:
        bands = zip(image.split(), colour, strict=True)
        masks = (
            band.point([255 * (abs(n - own) <= gap) for n in range(256)]) for band, own in bands
        )
        return reduce(self.chops.darker, masks)

    def _any(self, masks: Iterable[Any]) -> Any:
        return reduce(self.chops.lighter, masks)

    def named_colours(self, option: object, name: str) -> set[Rgb]:
        """The colours that an option names, each as the picture has it."""
        colours = set()
        for given in named_signs(option, name):
            try:
                colours.add(_png.pillow("ImageColor", "").getrgb(str(given))[:3])
            except ValueError:
                raise MazeError(f'for a picture, {name}= is a colour, such as "#000000"') from None
        found = {self._meant_by(colour) for colour in colours} - {None}
        if colours and not found:
            raise FormatError(
                f"no pixel is near the colour of {name}=; the picture's main colours are "
                f"{self.listed()}"
            )
        return set(filter(None, found))

    def listed(self) -> str:
        return listing(map(css, self.main[:6]))

    def _meant_by(self, colour: Rgb) -> Rgb | None:
        if _gap(nearest := min(self.main, key=lambda ink: _gap(ink, colour)), colour) <= _NEAR:
            is_apart = (
                not self.is_flat and nearest == self.main[0] and _gap(nearest, colour) > _SAME
            )
            if not is_apart:
                return nearest
        in_thin_lines = not self.is_flat and self._within(self._rgb, colour, _NEAR).getbbox()
        return colour if in_thin_lines else None

    def mask(self, colours: set[Rgb], others: set[Rgb], *, are_marks: bool) -> Any:
        """Where the colours are, with the shades that are nearer to them than to any other ink."""
        if self.is_flat:
            return self._any(self._within(self._rgb, colour, 0) for colour in colours)
        paper = next((ink for ink in self.main if _apart(ink, colours, _SAME)), (255, 255, 255))
        shades = {blend(own, paper, step / 16) for own in colours for step in range(17)}
        rivals = [
            ink for ink in self.main if _apart(ink, colours, _NEAR) and _apart(ink, shades, _SAME)
        ]
        rivals = [paper, *rivals, *others]
        if are_marks:  # The blurred edge of a wall is no mark, even if it is as dark.
            blurs = (
                blend(ink, paper, step / 4) for ink in (*rivals, (0, 0, 0)) for step in range(4)
            )
            rivals += [ink for ink in blurs if _apart(ink, colours, _NEAR * 2 // 3)]
        own = [*colours][:100]
        palette = self.pil.new("P", (1, 1))
        palette.putpalette(b"".join(map(bytes, (own + rivals + rivals[:1] * 256)[:256])))
        nearest = self._rgb.quantize(palette=palette, dither=self.pil.Dither.NONE)
        is_own = self.pil.frombytes(
            "L", nearest.size, nearest.tobytes().translate(byte_table([255] * len(own)))
        )
        reach = (self._within(self._rgb, colour, (_gap(colour, paper) + 1) // 2) for colour in own)
        return self.chops.darker(is_own, self._any(reach))

    def floor(self, walls: set[Rgb], marks: set[Rgb]) -> Floor:
        if walls:
            mask = self.mask(walls, marks, are_marks=False)
            return Floor(mask.tobytes().translate(byte_table([1])))
        image = self._without(marks) if marks else self.image
        greys = image.convert("L")
        if self.is_ros_map:
            return Floor(
                greys.tobytes().translate(byte_table(grey > _UNKNOWN for grey in range(256)))
            )
        darkest, lightest = greys.getextrema()
        cut = (darkest + lightest + 1) // 2 if lightest - darkest > 64 else 128
        counts, third = greys.histogram(), (lightest - darkest) // 3
        if darkest != lightest and not darkest < cut <= lightest:
            raise self.unclear("the picture has no clear dark and light")
        if image.mode == "RGB":
            _check_one_ink(image, cut)
        has_middle_greys = third > 21 and 4 * sum(counts[darkest + third : lightest - third]) > sum(
            counts
        )
        return Floor(
            greys.tobytes().translate(byte_table(grey >= cut for grey in range(256))),
            has_middle_greys,
        )

    def widened(self, mask: Any, by: int) -> Any:
        """A mask with the fringe that smoothing may have given it."""
        if self.is_flat:
            return mask
        return mask.filter(_png.pillow("ImageFilter", "").BoxBlur(by)).point([0] + [255] * 255)

    def _without(self, marks: set[Rgb]) -> Any:
        """The picture with the marks made white, and their blurred fringes too, but for walls."""
        image, mask = self._rgb.copy(), self.mask(marks, set(), are_marks=True)
        if not self.is_flat:
            around = self.widened(mask, 3)
            darkest = min(
                (ink for ink in self.main if _apart(ink, marks, _NEAR)),
                key=lightness,
                default=(0, 0, 0),
            )
            wall = darkest if lightness(darkest) < 128 else (0, 0, 0)
            mask = self.chops.subtract(around, self.mask({wall}, marks, are_marks=False))
        image.paste("white", mask=mask)
        return image

    def unclear(self, cause: str) -> FormatError:
        return FormatError(
            f"{cause}; of its colours {self.listed()}, pass as wall= every one that is wall"
        )


def _check_one_ink(image: Any, cut: int) -> None:
    """Refuse to take a red solution line or a blue start for wall."""
    found = image.getcolors(1 << 16) or image.point([n & ~7 for n in range(256)] * 3).getcolors(
        1 << 15
    )
    dark = [colour for _, colour in sorted(found, reverse=True) if lightness(colour) < cut]
    for colour in dark:
        shift = [own - main for own, main in zip(colour, dark[0], strict=True)]
        if max(shift) - min(shift) > _CHROMA:
            raise FormatError(
                f"either of the dark colours {listing(map(css, (dark[0], colour)))} could be the "
                "wall; pass wall=, and start_mark= and goal_mark= for colours that mark the ends"
            )
