"""Numbers and words as a scanner may have misread them."""

import re
from collections.abc import Iterator

_DIGIT_FOR = str.maketrans("OoQlIi|!SBZ", "00011111582")
_DIGITS_ALIKE = ("17", "14", "27", "38", "35", "56", "58", "68", "08", "09", "89")
_LOOKALIKES = {
    "a": "[a4]",
    "c": "[ce]",
    "d": "(?:[do0]|cl)",
    "e": "[ec]",
    "h": "(?:[hb]|li)",
    "i": "[ilt1|!]",
    "l": "[li1|]",
    "m": "(?:m|rn|nn)",
    "o": "[o0]",
    "s": "[s5]",
    "t": "[ti]",
    "u": "(?:[uv]|ii)",
    "y": "[yv]",
}

# Up to six places. With no true digit among them, only shapes that are no English word.
NUMERAL = r"(?-i:(?=[OolIi|SBZ]{0,5}[0-9])[0-9OolIi|SBZ]{1,6}|[lI|][lIOo]{0,2})(?![A-Za-z0-9])"
_NUMERAL_SIGN = re.compile(r"[0-9lI|](?:(?<=[0-9])|(?<![A-Za-z].)[lIOo]{0,2}(?![a-z]))")
_REACH_BACK, _REACH_ON = 100, 16


def near_numerals(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    """The matches of a pattern that ends in a numeral. Trying it only near numerals skips most of a story."""
    start = end = 0
    for sign in _NUMERAL_SIGN.finditer(text):
        if sign.start() - _REACH_BACK > end:
            yield from pattern.finditer(text, start, end)
            start = sign.start() - _REACH_BACK
        end = sign.end() + _REACH_ON
    yield from pattern.finditer(text, start, end)


def first_numeral(text: str) -> int:
    """The index of the first numeral, or the text's length if it has none."""
    sign = _NUMERAL_SIGN.search(text)
    return sign.start() if sign else len(text)


def lowered(text: str) -> str:
    """The text in lower case, at the same length. Searching that is far quicker than ignoring case."""
    return text.replace("İ", "i").lower()


def number_of(numeral: str) -> int:
    """The value of a match of NUMERAL."""
    return int(re.sub(r"[^0-9]", "", numeral.translate(_DIGIT_FOR)) or 0)


def could_be_misread(meant: int, read: int) -> bool:
    """Whether a scanner could make the one number of the other, by a digit lost, gained or taken for its like."""
    short, long = sorted((str(meant), str(read)), key=len)
    if len(short) < len(long):
        return any(long[:place] + long[place + 1 :] == short for place in range(len(long)))
    swaps = ["".join(sorted(pair)) for pair in zip(short, long, strict=True) if pair[0] != pair[1]]
    return not swaps or (len(swaps) == 1 and swaps[0] in _DIGITS_ALIKE)


def ocr_pattern(word: str) -> str:
    """A pattern, to be matched in any case, for the word and its likely misreadings."""
    letters = re.findall(r"rn|\S", word.lower())
    # A scanner may see a space between two letters.
    return " ?".join("(?:rn|m)" if part == "rn" else _LOOKALIKES.get(part, re.escape(part)) for part in letters)
