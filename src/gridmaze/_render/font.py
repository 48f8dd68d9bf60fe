"""A small stroke font, so that a PNG has its caption without any font on the machine."""

from collections.abc import Iterator
from itertools import pairwise

from .shapes import CHAR_WIDTH, Quad

# A glyph is lines parted by "/". A line is points, each two hex digits: x from 0 to 5, and y from
# 0 (the top of an l) by 3 (the top of an x) and 9 (the baseline) to c.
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
    """.split()  # noqa: SIM905
}


def strokes(text: str) -> Iterator[Quad]:
    """The lines that draw `text`, from its top left. Capitals are drawn small, and others as ?."""
    for place, char in enumerate(text):
        if char != " ":
            for line in _GLYPHS.get(char.lower(), _GLYPHS["?"]).split("/"):
                points = [
                    (place * CHAR_WIDTH + (p >> 4), 3 + (p & 15)) for p in bytes.fromhex(line)
                ]
                yield from ((*start, *end) for start, end in pairwise(points))
