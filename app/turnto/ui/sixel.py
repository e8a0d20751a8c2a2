"""Encoding a picture as sixel, DEC's graphics format, in which one character paints a column of six pixels."""

import re
from collections import defaultdict

from PIL import Image

_BAND_HEIGHT = 6
_AS_CHARACTERS = bytes.maketrans(bytes(range(64)), bytes(range(ord("?"), ord("?") + 64)))
_RUN = re.compile(r"(.)\1{3,}")


def encode(picture: Image.Image) -> str:
    """The escape sequence that draws the picture at the cursor, pixel for pixel, in up to 256 colours."""
    indexed = picture.quantize(256)
    width, height = indexed.size
    percents = [round(level * 100 / 255) for level in indexed.getpalette() or ()]
    colours = zip(percents[0::3], percents[1::3], percents[2::3], strict=True)
    palette = "".join(f"#{number};2;{red};{green};{blue}" for number, (red, green, blue) in enumerate(colours))
    data, step = indexed.tobytes(), width * _BAND_HEIGHT
    bands = "-".join(_band(data[start : start + step], width) for start in range(0, len(data), step))
    return f'\x1bP0;1q"1;1;{width};{height}{palette}{bands}\x1b\\'


def _band(pixels: bytes, width: int) -> str:
    """Up to six rows. Each colour is painted in a pass of its own, and `$` goes back to the left edge."""
    passes: dict[int, bytearray] = defaultdict(lambda: bytearray(width))
    for row, start in enumerate(range(0, len(pixels), width)):
        for column, colour in enumerate(pixels[start : start + width]):
            passes[colour][column] |= 1 << row
    return "$".join(f"#{colour}{_packed(columns)}" for colour, columns in passes.items())


def _packed(columns: bytearray) -> str:
    characters = columns.rstrip(b"\0").translate(_AS_CHARACTERS).decode()
    return _RUN.sub(lambda run: f"!{len(run[0])}{run[1]}", characters)
