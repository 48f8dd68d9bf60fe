"""Which pixels are wall, and which have a colour that the caller names."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from ..._base.png import Rgb, pillow
from ..._errors import FormatError, MazeError
from ..._grid import byte_table
from ..._model.building.options import Options
from ..._model.building.signs import listing, named_signs
from ..._render.colours import blend, css, lightness
from .greys import above, flags, grown, least, mask_of, minus, most

# The gap between two colours is their largest difference in red, green or blue.
_SAME = 24  # Compression can change a colour by this much.
_NEAR = 80  # A name such as "red" may be this far from the colour that it means.
_CHROMA = 96  # A colour this far from another in hue and saturation is a different colour.
_FLAT = 8  # A picture with no more colours than this has been neither smoothed nor compressed.
_OCCUPIED, _UNKNOWN, _FREE = 0, 205, 254  # The greys of a ROS map.
_BLACK, _WHITE = (0, 0, 0), (255, 255, 255)


def _gap(one: Rgb, other: Rgb) -> int:
    return max(abs(a - b) for a, b in zip(one, other, strict=True))


def _apart(colour: Rgb, others: Iterable[Rgb], gap: int) -> bool:
    return all(_gap(colour, other) > gap for other in others)


def _commonest_first(image: Any) -> list[tuple[int, Rgb]]:
    """The number of pixels of each colour, in a picture that has at most 32,768 colours."""
    return sorted(image.getcolors(1 << 15), reverse=True)


class PictureColours:
    """A picture, the colours that it was drawn in, and those that the options name."""

    def __init__(self, image: Any, options: Options, *, is_pgm: bool) -> None:
        self.image, self._options, self._is_pgm = image, options, is_pgm
        self.pil, self.chops = (pillow(name) for name in ("Image", "ImageChops"))
        self.walls, self.starts, self.goals = map(self._named, ("wall", "start_mark", "goal_mark"))
        self.marks = self.starts | self.goals
        if self.walls & self.marks or self.starts & self.goals:
            raise MazeError("one colour cannot mean two things; give each of the options its own")

    @cached_property
    def rgb(self) -> Any:
        return self.image.convert("RGB")

    @cached_property
    def by_amount(self) -> list[tuple[int, Rgb]]:
        """The number of pixels of each colour, commonest first. Close colours count as one."""
        return _commonest_first(self.rgb if self.rgb.getcolors(256) else self._rough)[:2000]

    @cached_property
    def _rough(self) -> Any:
        return self.rgb.point([level & ~7 | level >> 5 for level in range(256)] * 3)

    @cached_property
    def has_blur(self) -> bool:
        """Whether more than a few pixels are between dark and light."""
        greys = self.image.convert("L")
        (darkest, lightest), counts = greys.getextrema(), greys.histogram()
        quarter = (lightest - darkest) // 4
        return bool(100 * sum(counts[darkest + quarter + 1 : lightest - quarter]) > sum(counts))

    @cached_property
    def is_flat(self) -> bool:
        return self.image.getcolors(_FLAT) is not None

    @cached_property
    def main(self) -> list[Rgb]:
        """The colours that fill areas, commonest first. Shades at blurred edges are left out."""
        if self.is_flat:
            return [colour for _, colour in _commonest_first(self.rgb)]
        rough = self._rough.copy()
        shifts = (self.chops.offset(rough, x, y) for x, y in ((1, 1), (-1, 1), (1, -1), (-1, -1)))
        edges = most(self.chops.difference(rough, each) for each in shifts)
        commonest = _commonest_first(rough)[0][1]
        rough.paste(commonest, mask=self._within(edges, _BLACK, 8).point(lambda on: 255 - on))
        filled = [colour for count, colour in _commonest_first(rough) if count > 3]
        # After compression, a vivid line has no even area. So count the pixels of vivid colours.
        coarse = self.rgb.point([level & ~31 | 16 for level in range(256)] * 3)
        enough = rough.width * rough.height / 500
        common = [colour for count, colour in _commonest_first(coarse) if count > enough]
        vivid = [colour for colour in common if max(colour) - min(colour) >= _CHROMA]
        found: list[Rgb] = []
        for colour in *filled, *vivid:
            if len(found) < 24 and _apart(colour, found, _SAME):
                found.append(colour)
        return found or [commonest]

    @cached_property
    def is_ros_map(self) -> bool:
        """Whether it is a robot's map. Those have a pixel for each cell, and three exact greys."""
        counts = self.image.convert("L").histogram()
        # ROS saves PGM files. An image editor may have turned their free grey into white.
        free = counts[_FREE] + counts[255] * self._is_pgm
        total, has_unknown = sum(counts), 200 * counts[_UNKNOWN] > sum(counts)
        is_typical = 10 * (counts[_OCCUPIED] + counts[_UNKNOWN] + free) > 9 * total
        has_exact_free = self._is_pgm and 2 * counts[_FREE] > free
        return bool(is_typical and free and (has_unknown or has_exact_free))

    def near(self, colour: Rgb, gap: int) -> Any:
        return self._within(self.rgb, colour, gap)

    def _within(self, image: Any, colour: Rgb, gap: int) -> Any:
        bands = zip(image.split(), colour, strict=True)
        return least(b.point([255 * (abs(n - own) <= gap) for n in range(256)]) for b, own in bands)

    def _named(self, name: str) -> set[Rgb]:
        """The colours that an option names, each as the picture has it."""
        colours = set()
        for given in named_signs(getattr(self._options, name), name):
            try:
                colours.add(pillow("ImageColor").getrgb(str(given))[:3])
            except ValueError:
                raise MazeError(f'for a picture, {name}= is a colour, such as "#000000"') from None
        if name == "wall" and self._options.shape and not self.is_flat:
            return colours  # Blurred thin lines may leave no pixel near their true colour.
        found = set(filter(None, map(self._meant_by, colours)))
        if colours and not found:
            raise FormatError(
                f"no pixel is near the colour of {name}=; the picture's main colours are "
                f"{self.listed()}"
            )
        return found

    def listed(self) -> str:
        return listing(map(css, self.main[:6]))

    def _meant_by(self, colour: Rgb) -> Rgb | None:
        nearest = min(self.main, key=lambda each: _gap(each, colour))
        is_background = not self.is_flat and nearest == self.main[0]
        if _gap(nearest, colour) <= (_SAME if is_background else _NEAR):
            return nearest
        in_thin_lines = not self.is_flat and self.near(colour, _NEAR).getbbox()
        return colour if in_thin_lines else None

    def mask(self, colours: set[Rgb], others: set[Rgb], *, are_marks: bool) -> Any:
        """Where the colours are, with the shades that are nearer to them than to other colours."""
        if self.is_flat:
            return most(self.near(colour, 0) for colour in colours)
        background = next((each for each in self.main if _apart(each, colours, _SAME)), _WHITE)
        shades = {blend(own, background, step / 16) for own in colours for step in range(17)}
        far = [each for each in self.main if _apart(each, colours, _NEAR)]
        rivals = [background, *(each for each in far if _apart(each, shades, _SAME)), *others]
        if are_marks:  # The blurred edge of a wall is no mark, even if it is as dark.
            blurs = [blend(each, background, n / 4) for each in (*rivals, _BLACK) for n in range(4)]
            rivals += [each for each in blurs if _apart(each, colours, _NEAR * 2 // 3)]
        own = [*colours][:100]
        palette = self.pil.new("P", (1, 1))
        palette.putpalette(b"".join(map(bytes, (own + rivals + rivals[:1] * 256)[:256])))
        nearest = self.rgb.quantize(palette=palette, dither=self.pil.Dither.NONE)
        is_own = mask_of(nearest.tobytes(), nearest.size, below=len(own))
        reach = (self.near(colour, (_gap(colour, background) + 1) // 2) for colour in own)
        return least([is_own, most(reach)])

    def floor(self) -> tuple[bytes, bool]:
        """A 1 for each pixel of floor, and whether many pixels are neither dark nor light.

        Unless the walls are named, dark is wall.
        """
        walls, marks = self.walls, self.marks
        if walls:
            mask = self.mask(walls, marks, are_marks=False)
            return mask.tobytes().translate(byte_table([1])), False
        image = self._without(marks) if marks else self.image
        greys = image.convert("L")
        if self.is_ros_map:
            return flags(above(greys, _UNKNOWN)), False
        darkest, lightest = greys.getextrema()
        cut = (darkest + lightest + 1) // 2 if lightest - darkest > 64 else 128
        counts, third = greys.histogram(), (lightest - darkest) // 3
        if darkest != lightest and not darkest < cut <= lightest:
            raise self.unclear("the picture has no clear dark and light")
        if image.mode == "RGB":
            self._check_one_dark_colour(image, cut)
        in_middle = sum(counts[darkest + third : lightest - third])
        return flags(above(greys, cut - 1)), third > 21 and 4 * in_middle > sum(counts)

    def widened(self, mask: Any, by: int) -> Any:
        """A mask together with the fringe that blurring may have given it."""
        return mask if self.is_flat else grown(mask, by)

    def _without(self, marks: set[Rgb]) -> Any:
        """The picture with the marks and their blurred fringes made white. Walls are kept."""
        image, mask = self.rgb.copy(), self.mask(marks, set(), are_marks=True)
        if not self.is_flat:
            around = self.widened(mask, 3)
            dark = [c for c in self.main if lightness(c) < 128 and _apart(c, marks, _NEAR)]
            wall = min(dark, key=lightness, default=_BLACK)
            mask = minus(around, self.mask({wall}, marks, are_marks=False))
        image.paste("white", mask=mask)
        return image

    def unclear(self, cause: str) -> FormatError:
        return FormatError(
            f"{cause}; of its colours {self.listed()}, pass as wall= every one that is wall"
        )

    def about_walls(self) -> str:
        """A sentence for an error, which says what was taken for wall."""
        if self.walls:
            return f"Check also that {listing(map(css, self.walls))} is the colour of the walls"
        return (
            f"Dark is taken for wall. If another of the picture's colours ({self.listed()}) is the "
            'wall, name it, as in wall="white"'
        )

    def _check_one_dark_colour(self, image: Any, cut: int) -> None:
        """Refuse to take a red solution line or a blue start for wall."""
        found = image.getcolors(1 << 16)
        found = found or image.point([n & ~7 for n in range(256)] * 3).getcolors(1 << 15)
        dark = [colour for _, colour in sorted(found, reverse=True) if lightness(colour) < cut]
        for colour in dark:
            shift = [own - main for own, main in zip(colour, dark[0], strict=True)]
            if max(shift) - min(shift) > _CHROMA:
                either = listing(map(css, (dark[0], colour)))
                message = f"either of the dark colours {either} could be the wall; pass wall="
                if marks := self._options.not_given("start_mark", "goal_mark"):
                    message += f", and {marks} for colours that mark the ends"
                if max(found)[1] == dark[0]:  # The background itself is dark.
                    light = max((colour for _, colour in found), key=lightness)
                    message += f'. If the walls are the light lines, pass wall="{css(light)}"'
                raise FormatError(message)
