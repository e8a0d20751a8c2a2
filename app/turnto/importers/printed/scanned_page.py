"""From the picture of one page to its words, and where each stands."""

import io
import math
from collections.abc import Iterator
from statistics import median

from PIL import Image, ImageDraw, ImageOps

from turnto.importers.printed.columns import Word
from turnto.importers.printed.lines import UNREAD_MARK
from turnto.importers.printed.tesseract import Box, SeenLine, SeenWord, Tesseract

LONG_SIDE = 3300
"""In pixels: about 300 to the inch on a magazine's page, whatever size the PDF claims."""
_POINTS_PER_PIXEL = 842 / LONG_SIDE
_CELL = 8
"""The side of the squares in which stray ink is looked for, in pixels."""
_MOST_MARKS = 60
_SURE = 80
_FIGURE_HEIGHT = 28
_FONT_HEIGHT = 1.2
"""The height that a text layer gives a word, where Tesseract's size is 1."""


def words_on(picture: Image.Image, tesseract: Tesseract, language: str) -> list[Word]:
    """The words of a grey picture whose longer side is LONG_SIDE."""
    lines = tesseract.read_page(_as_file([picture], "PPM"), language)
    prose = [line for line in lines if len(line.words) > 3] or lines
    if not prose:
        return []
    size, slope = median(line.size for line in prose), median(line.slope for line in prose)
    lines = _with_lone_numbers(lines, picture, size, tesseract, language)
    return [word for row, line in enumerate(lines) for word in _placed(line, row, size, math.atan(slope))]


def _with_lone_numbers(
    lines: list[SeenLine], picture: Image.Image, size: float, tesseract: Tesseract, language: str
) -> list[SeenLine]:
    """Reads again, one by one, the short marks that stand alone. On a whole page, Tesseract skips or garbles them."""
    doubtful = [line for line in lines if _is_doubtful_number(line)]
    boxes = [word.box for line in lines if line not in doubtful for word in line.words]
    marks = [mark for mark in _stray_ink(picture, boxes, size) if _could_be_a_number(mark, boxes, size)]
    if not 0 < len(marks) <= _MOST_MARKS:
        return lines
    frames = [_cut_out(mark, picture) for mark in marks]
    for mark, read in zip(marks, tesseract.read_numbers(_as_file(frames, "TIFF"), language), strict=False):
        digits = "".join(word.text for line in read for word in line.words)
        first_reading = [line for line in doubtful if any(_overlap(word.box, mark) for word in line.words)]
        if first_reading and not digits:
            continue
        lines = [line for line in lines if line not in first_reading]
        # Figures have no tails.
        line = SeenLine([SeenWord(mark, digits or UNREAD_MARK, 0)], mark.bottom, 0, (mark.bottom - mark.top) / 0.75)
        lines.insert(_place_of(mark, lines), line)
    return lines


def _is_doubtful_number(line: SeenLine) -> bool:
    text = "".join(word.text for word in line.words)
    return len(text) <= 3 and min(word.confidence for word in line.words) < _SURE


def _cut_out(mark: Box, picture: Image.Image) -> Image.Image:
    """The mark alone on white, at the size at which Tesseract reads figures best."""
    crop = picture.crop((mark.left - 3, mark.top - 3, mark.right + 3, mark.bottom + 3))
    crop = crop.resize((crop.width * _FIGURE_HEIGHT // crop.height, _FIGURE_HEIGHT))
    return ImageOps.expand(ImageOps.autocontrast(crop), _FIGURE_HEIGHT // 2, 255)


def _overlap(one: Box, other: Box) -> bool:
    return one.left < other.right and other.left < one.right and one.top < other.bottom and other.top < one.bottom


def _stray_ink(picture: Image.Image, boxes: list[Box], size: float) -> Iterator[Box]:
    """The patches of ink that are in no word. Marks that are close side by side make one patch."""
    ink = ImageOps.autocontrast(picture).point(lambda grey: 255 if grey < 140 else 0)
    draw = ImageDraw.Draw(ink)
    for left, top, right, bottom in boxes:
        draw.rectangle((left - 3, top - 3, right + 3, bottom + 3), 0)
    coarse = ink.reduce(_CELL)
    cells = {divmod(index, coarse.width) for index, share in enumerate(coarse.tobytes()) if share > 20}
    reach = min(max(1, round(0.45 * size / _CELL)), 6)
    steps = [(down, across) for down in (-1, 0, 1) for across in range(-reach, reach + 1)]
    while cells:
        patch = [cells.pop()]
        for row, column in patch:
            near = cells.intersection([(row + down, column + across) for down, across in steps])
            cells -= near
            patch += near
        rows, columns = zip(*patch, strict=True)
        left, top = min(columns) * _CELL, min(rows) * _CELL
        if inner := ink.crop((left, top, (max(columns) + 1) * _CELL, (max(rows) + 1) * _CELL)).getbbox():
            yield Box(left + inner[0], top + inner[1], left + inner[2], top + inner[3])


def _could_be_a_number(mark: Box, words: list[Box], size: float) -> bool:
    height, width = mark.bottom - mark.top, mark.right - mark.left
    if not (0.5 * size < height < 2.5 * size and 0.15 * height < width < 3.5 * height):
        return False
    middle = (mark.top + mark.bottom) / 2
    return not any(
        word.top < middle < word.bottom and mark.left - size / 2 < word.right and word.left < mark.right + size / 2
        for word in words
    )


def _place_of(mark: Box, lines: list[SeenLine]) -> int:
    """The index of the nearest line under the mark, or the end."""
    under = [
        (line.baseline, index)
        for index, line in enumerate(lines)
        if line.baseline > mark.bottom and line.words[0].box.left < mark.right and mark.left < line.words[-1].box.right
    ]
    return min(under)[1] if under else len(lines)


def _placed(line: SeenLine, row: int, body: float, angle: float) -> Iterator[Word]:
    """A line's words on the straightened page, in points."""
    cos, sin, start = math.cos(angle) * _POINTS_PER_PIXEL, math.sin(angle) * _POINTS_PER_PIXEL, line.words[0].box.left
    # Tesseract's measure of a line is rough: a line with no tails or no tall letters is off by a quarter.
    size = line.size if line.size > 1.3 * body else body
    for (left, _, right, _), text, _ in line.words:
        y = line.baseline + line.slope * (left - start) - 0.3 * body
        x, height = left * cos + y * sin, _FONT_HEIGHT * size * _POINTS_PER_PIXEL
        yield Word(y * cos - left * sin, x, x + (right - left) * _POINTS_PER_PIXEL, height, text, row)


def _as_file(frames: list[Image.Image], kind: str) -> bytes:
    file = io.BytesIO()
    frames[0].save(file, kind, save_all=len(frames) > 1, append_images=frames[1:])
    return file.getvalue()
