"""A small stroke font, so that a PNG has its text without any font on the machine."""

from functools import lru_cache
from itertools import pairwise
from math import ceil, floor, hypot

LEVELS = 4  # A letter covers a pixel from 0 to this much, which gives smooth edges.

# A glyph is lines separated by "/". A line is points, and a point is two hex digits: x from 0 to 5,
# and y from 0 to c. The top of an l is at 0, the top of an x is at 3, and the baseline is at 9.
_GLYPHS = {
    entry[0]: entry[1:]
    for entry in """
    a13435459/55160708193957 b0009/0413435458491908 c5443130408194958 d5059/5443130408194958
    e06565443130408194958 f50302129/0343 g535b4c1c/5443130408194958 h0009/0413435459
    i132329/0949/2020 j13333b2c0c/3030 k0009/4306/2559 l0020283949 m0309/03232429/2433435459
    n0309/0413435459 o134354584919080413 p030c/0413435458491908 q535c/5443130408194958
    r1319/15334354 s544313040516465758491908 t21283959/0343 u0308194958/5359 v032953 w0319254953
    x0359/5309 y0329/53291c0c z03530959 0104051584919080110/4217 1123039/1959 20110405153080959
    301104051534424445558491908 44940060757 5500004445558491908 640200208194958554404 7005029
    810405153441405081949585544/14030110 95445150401104051573919 .1929 ,291b :1424/1929 ;2424/291b
    -1545 _0a5a (302122273839 )102132372819 /0950 +0555/2228 =0454/0757 '2023 "1013/4043 <520558
    >025508 !2026/2929 ?01104051532526/2929 #1119/4149/0353/0757 *2228/0357/5307
    A09203059/1646 B09004051534404/4455584909 C5140100108194958 D00093957523000 E50000959/0444
    F500009/0444 G51401001081949585535 H0009/5059/0454 I1040/1949/2029 J404839190807 K0009/5005/2359
    L000959 M0900245059 N09005950 O104051584919080110 P09004051544505 Q104051584919080110/365a
    R09004051534404/3459 S514010010314445558491908 T0040/2029 U000819495850 V00293950 W0019244950
    X0059/5009 Y002440/2429 Z00500959 [30101939 ]10303919 %0950/0111/4858
    |202a ^042044 ~05143544 {30212415262839 }10212435262819 \\0059 `1022 &591302102031330608193956
    $524111020314455657481807/202a @46262444475651401001081949 …0909/2929/5959
    """.split()  # noqa: SIM905
}


@lru_cache(maxsize=2048)
def glyph(char: str, size: int, bold: bool) -> list[tuple[int, int, int]]:
    """The pixels of a character, from the left of its baseline: x, y, and how far each is covered.

    One that the font lacks is drawn as a question mark.
    """
    unit = size / 13
    pixels: dict[tuple[int, int], int] = {}
    radius = max(0.5, unit * 0.55) + bold * 0.25 * unit
    # Whole pixels for the glyph's width and height keep its outer strokes sharp.
    wide, tall = max(3, round(5 * unit)) / 5, round(9 * unit) / 9
    for line in [] if char.isspace() else _GLYPHS.get(char, _GLYPHS["?"]).split("/"):
        points = [
            (round((p >> 4) * wide), round(((p & 15) - 9) * tall)) for p in bytes.fromhex(line)
        ]
        for (x0, y0), (x1, y1) in pairwise(points):
            length = (x1 - x0) ** 2 + (y1 - y0) ** 2 or 1
            for y in range(floor(min(y0, y1) - radius), ceil(max(y0, y1) + radius) + 1):
                for x in range(floor(min(x0, x1) - radius), ceil(max(x0, x1) + radius) + 1):
                    along = min(1, max(0, ((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / length))
                    gap = hypot(x - x0 - along * (x1 - x0), y - y0 - along * (y1 - y0))
                    level = min(LEVELS, round(LEVELS * (radius + 0.5 - gap)))
                    pixels[x, y] = max(level, pixels.get((x, y), 0))
    return [(x, y, level) for (x, y), level in pixels.items() if level]
