"""Sets a gamebook as the pages of a scanned magazine."""

import random
import re
from dataclasses import dataclass, field
from pathlib import Path

from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

WIDTH, HEIGHT, MARGIN = 595, 842, 40
FONT, SIZE, LEADING = "Times-Roman", 9, 10.8


@dataclass(frozen=True)
class Style:
    columns: int = 3
    gutter: float = 12
    row_by_row: bool = False
    columns_shuffled: bool = False
    word_by_word: bool = False
    """Each word a little off in place and size, as in the text layer of a scan."""
    justified: bool = False
    drop_capitals: bool = False
    skew: float = 0
    slips: float = 0
    """The share of link words and numbers that the scanner misreads."""
    lost: frozenset[int] = frozenset()
    lost_leave_a_gap: bool = True
    seed: int = 1


@dataclass
class _Row:
    words: list[str] = field(default_factory=list)
    indent: float = 0
    full: bool = False
    heading: bool = False
    capital: str = ""


def typeset(path: Path, title: str, intro: list[str], sections: dict[int, list[str]], style: Style) -> Path:
    chance = random.Random(style.seed)
    measure = (WIDTH - 2 * MARGIN - (style.columns - 1) * style.gutter) / style.columns
    rows = [row for paragraph in intro for row in _wrapped(paragraph, measure, 10)]
    for number, paragraphs in sections.items():
        if number not in style.lost:
            rows += [_Row(), _Row([_misread_number(str(number), chance, style.slips)], heading=True)]
        elif style.lost_leave_a_gap:
            rows += [_Row(), _Row()]
        first, *others = [_with_slips(paragraph, chance, style.slips) for paragraph in paragraphs]
        dropped = style.drop_capitals and len(first) > 150 and first[0].isupper() and first[1].islower()
        rows += _wrapped(first[dropped:], measure, 0, first[:dropped])
        rows += [row for paragraph in others for row in _wrapped(paragraph, measure, 10)]
    canvas = Canvas(str(path), pagesize=(WIDTH, HEIGHT), invariant=True)
    page = 0
    while rows:
        page += 1
        canvas.rotate(chance.uniform(-style.skew, style.skew))
        _draw_furniture(canvas, title, page)
        top = HEIGHT - (130 if page == 1 else 62)
        placed = []
        for column in range(style.columns):
            depth = int((top - 55) / LEADING)
            while any(row.capital for row in rows[depth - 1 : depth]):
                depth -= 1
            placed += [(line, column, row) for line, row in enumerate(rows[:depth])]
            rows = rows[depth:]
        turns = chance.sample(range(style.columns), style.columns) if style.columns_shuffled else range(style.columns)
        placed.sort(key=lambda entry: entry[:2] if style.row_by_row else (turns[entry[1]], entry[0]))
        for line, column, row in placed:
            _draw_row(canvas, row, MARGIN + column * (measure + style.gutter), top - line * LEADING, measure, style)
        canvas.showPage()
    canvas.save()
    return path


def _draw_furniture(canvas: Canvas, title: str, page: int) -> None:
    if page == 1:
        canvas.setFont("Times-Bold", 28)
        canvas.drawCentredString(WIDTH / 2, HEIGHT - 95, title)
    canvas.setFont("Helvetica", 8)
    canvas.drawCentredString(WIDTH / 2, HEIGHT - 40, title.upper() if page % 2 else "LANTERN MAGAZINE No. 7")
    canvas.drawString(WIDTH - MARGIN if page % 2 else MARGIN, 38, str(page + 2))
    canvas.drawCentredString(WIDTH / 2, 18, "Downloaded from www.scans.example")


def _draw_row(canvas: Canvas, row: _Row, left: float, y: float, measure: float, style: Style) -> None:
    text = " ".join(row.words)
    if row.capital:
        canvas.setFont(FONT, 24)
        canvas.drawString(left, y - LEADING, row.capital)
    if row.heading:
        canvas.setFont("Times-Bold", SIZE + 1)
        canvas.drawCentredString(left + measure / 2, y, text)
    elif text:
        spare = measure - row.indent - stringWidth(text, FONT, SIZE)
        spacing = spare / (len(row.words) - 1) if style.justified and row.full and len(row.words) > 1 else 0
        canvas.setFont(FONT, SIZE)
        if not style.word_by_word:
            canvas.drawString(left + row.indent, y, text, wordSpace=spacing)
            return
        x, chance = left + row.indent, random.Random(text)
        for word in row.words:
            size = SIZE * chance.uniform(0.85, 1.2)
            piece = canvas.beginText(x + chance.uniform(-0.3, 0.3), y + chance.uniform(-0.7, 0.7))
            piece.setFont(FONT, size)
            piece.setHorizScale(100 * SIZE / size)
            piece.textOut(f"{word} ")
            piece.setHorizScale(100)
            canvas.drawText(piece)
            x += stringWidth(f"{word} ", FONT, SIZE) + spacing


def _wrapped(paragraph: str, measure: float, indent: float, capital: str = "") -> list[_Row]:
    beside_capital = stringWidth(capital, FONT, 24) + 1 if capital else 0
    rows = [_Row(indent=indent + beside_capital, capital=capital)]
    for word in paragraph.split():
        row = rows[-1]

        def fits(ending: str, row: _Row = row) -> bool:
            return row.indent + stringWidth(" ".join([*row.words, ending]), FONT, SIZE) <= measure

        if row.words and not fits(word):
            cuts = [match.end() for match in re.finditer(r"(?<=[a-z]{2})[aeiou][^aeiou\W](?=[a-z]{3})", word)]
            cut = max((cut for cut in cuts if fits(f"{word[:cut]}-")), default=0)
            row.words += [f"{word[:cut]}-"] if cut else []
            row.full, word = True, word[cut:]
            rows.append(_Row(indent=beside_capital if len(rows) == 1 else 0))
        rows[-1].words.append(word)
    return rows


def _misread_number(number: str, chance: random.Random, share: float) -> str:
    slipped = number.replace("0", "o", 1) if "0" in number else number.replace("1", "l", 1)
    return slipped if chance.random() < share else number


def _with_slips(text: str, chance: random.Random, share: float) -> str:
    def slipped(match: re.Match[str]) -> str:
        verb = match[1].replace("rn", "m") if chance.random() < share else match[1]
        return f"{verb} to {_misread_number(match[2], chance, share)}"

    text = re.sub(r"([Tt]urn) to (\d+)", slipped, text)
    return re.sub(r"(?<=\w)(?=[,.;?!] )", lambda _: " " * (chance.random() < share / 2), text)
