"""Saying in plain words what is wrong with a text that is not TOML, and how to mend it."""

import re
from typing import NamedTuple

from turnto.book.toml_text import Token, tokens

HEADING = r"[ \t]*\[\[?[ \t]*[A-Za-z][\w-]*[ \t]*(?:\.[^\n,=]*|\d*\]\]?[ \t]*(?:#.*)?)$"
KEY = r"[ \t]*[\w.-]+[ \t]*="
_SHOWN = 100
_CURLY = "“”„‘’«»"
_STRAIGHTEN = 'A text begins and ends with straight quotation marks. Change the curly ones around it to ".'
_CLOSE = "A text is not closed. End it with {0}, or put {0}{0}{0} at both ends if it runs over several lines."
_BY_ERROR = {
    "Unescaped|Invalid hex|Escaped character": (
        "A backslash between double quotation marks begins an escape. Write it twice, or put the text between '''."
    ),
    "Cannot declare": "This heading is given twice. Give one of them another number or name, or join the two.",
    "Cannot overwrite|Duplicate|Cannot mutate|Cannot redefine": (
        "This is given twice. Take one out, or add the heading that is missing between them."
    ),
    "Expected '\\]": "A heading has dots for spaces, and ends with its bracket, as in [sections.12].",
}


class Slip(NamedTuple):
    line: int
    advice: str
    shown: str
    """The line, or of a long one the part around the slip."""

    def __str__(self) -> str:
        return f"{self.advice} The line reads: {self.shown}"


def slip_in(text: str, error: str) -> Slip:
    """The slip behind one of tomllib's errors, which often points past it."""
    at = len(text)
    if found := re.search(r"\(at line (\d+), column (\d+)\)$", error):
        at = sum(len(line) + 1 for line in text.split("\n")[: int(found[1]) - 1]) + int(found[2]) - 1
    at, advice = _diagnosis(text, at, error)
    at = min(at, len(text.rstrip()))
    start = text.rfind("\n", 0, at) + 1
    line = text[start:].partition("\n")[0].rstrip()
    first = max(0, min(at - start - _SHOWN // 2, len(line) - _SHOWN))
    shown = f"{'…' if first else ''}{line[first : first + _SHOWN].strip()}{'…' if line[first + _SHOWN :] else ''}"
    return Slip(text.count("\n", 0, at) + 1, advice, shown)


def _diagnosis(text: str, at: int, error: str) -> tuple[int, str]:
    """Where the slip is, and the advice."""
    before = list(tokens(text[:at]))
    if found := _unclosed_text(text, before, at, error):
        return found
    if (space := text[at : at + 1]).isspace() and not space.isascii():
        return at, "A space here is not a plain one, as happens in text from a web page. Type it afresh."
    for pattern, advice in _BY_ERROR.items():
        if re.match(pattern, error):
            return at, advice
    if "\n" not in text[at : at + 1] and text[at : at + 1] in tuple(_CURLY):
        return at, _STRAIGHTEN
    last = next((token for token in reversed(before) if token.text != "\n"), Token("", 0, 1))
    rest = text[at:].partition("\n")[0].strip()
    if found := _stray_quote(text, last, at, rest):
        return found
    if found := _in_brackets(text, before, last, at, rest):
        return found
    return at, _bad_value(rest) if error.startswith("Invalid value") else _bad_statement(rest, error)


def _unclosed_text(text: str, before: list[Token], at: int, error: str) -> tuple[int, str] | None:
    strings = [token for token in before if token.text[0] in "\"'"]
    if not strings:
        return None
    last, mark = strings[-1], strings[-1].text[0]
    is_long = last.text.startswith(mark * 3)
    # A long text that is left open runs on to the start of the next, and takes in the keys between.
    for long in [token for token in strings if token.text.startswith(("'''", '"""'))][-1:]:
        marks = long.text[:3]
        is_open = at == len(text) and long is last and not long.text[3:].endswith(marks)
        if is_open or re.search(rf"^{KEY}[ \t]*{marks}\Z", long.text[3:], re.MULTILINE):
            return long.start, f"The text that begins here is never closed. End it with {marks}."
    if is_long or not re.match("""Illegal character|Found invalid|Unterminated|Expected "'""", error):
        return None
    # In single quotation marks, tomllib looks for the end as far as the end of the file.
    first = next((token for token in strings if len(token.text) < 2 or token.text[-1] != token.text[0]), last)
    is_curly = re.search(r"[”’»][ \t,}\]]*$", first.text)
    return first.start, _STRAIGHTEN if is_curly else _CLOSE.format(first.text[0])


def _stray_quote(text: str, last: Token, at: int, rest: str) -> tuple[int, str] | None:
    """A text that ended too soon, at a quotation mark that was meant to be inside it or to begin the next."""
    mark = last.text[-1:]
    if mark not in ('"', "'") or "\n" in text[last.start + len(last.text) : at] or not rest:
        return None
    if re.search(r"(?:\w ?=|,) ?\[?.$", last.text) and rest.count(mark) % 2 and not text[at - 1].isspace():
        return last.start, _CLOSE.format(mark)
    is_next_entry = re.match(KEY, rest) or (rest[0] in "\"'{[" and text[at - 1].isspace() and not rest.count(mark) % 2)
    if is_next_entry or mark not in rest:
        return None
    if mark == "'":
        return at, "An apostrophe inside this text ends it early. Put ''' at both ends of the text."
    return at, "A quotation mark inside this text ends it early. Write it as \\\", or put ''' at both ends of the text."


def _in_brackets(text: str, before: list[Token], last: Token, at: int, rest: str) -> tuple[int, str] | None:
    opened: list[Token] = []
    for token in before:
        if token.text in ("[", "{"):
            opened.append(token)
        elif token.text in ("]", "}") and opened:
            opened.pop()
    start = text.rfind("\n", 0, at) + 1
    line = text[start:].partition("\n")[0]
    if opened and opened[-1].start >= start and re.match(HEADING, line):
        opened.pop()
    if not opened:
        return None
    inner = opened[-1]
    if inner.text == "[" and (at == len(text) or (inner.start < start and re.match(f"{KEY}|{HEADING}", line))):
        return inner.start, "The list that begins here is never closed. End it with ]."
    if last.text == "=":
        return None
    if inner.text == "{" and (not rest or rest[0] == "#"):
        return at, "What is between { and } must stay on one line. Join the lines, or add the } if it is missing."
    if rest[:1] in ("]", "}") and inner.text + rest[0] not in ("[]", "{}"):
        return at, f"A {inner.text} is closed by {rest[0]}. Add the bracket that is missing, or take out the spare one."
    if last.text == "," and rest[:1] in ("}", ","):
        return at, "There is a comma too many. Take it out."
    if inner.text == "[" and re.match(KEY, rest):
        return at, "In a list, keys go between braces. Put { and } around them."
    if inner.text == "{" and rest[:1] == "{" and last.text == ",":
        return at, "A { is never closed. Add its }."
    if last.text not in (",", "[", "{") and re.match(rf"""{KEY}|["'{{\[\d]""", rest):
        return last.start + len(last.text), f"A comma is missing. Put one after {last.text[-30:].split(chr(10))[-1]}."
    return None


def _bad_value(rest: str) -> str:
    word = re.split(r"[,}\]#]", rest)[0].strip()[:40]
    if not word:
        return "A value is missing. Write it after the =, on the same line."
    if word.lower() in ("true", "false", "yes", "no"):
        return f"Write true or false, in lower case, for {word}."
    return f'Words need quotation marks. Write "{word}".'


def _bad_statement(rest: str, error: str) -> str:
    if error.startswith("Expected '='") and rest[:1] == ":":
        return "A key and its value are joined by =, and not by a colon."
    if error.startswith(("Expected newline", "Unclosed")):
        if rest[:1] in (",", "]", "}"):
            return f"There is a {rest[0]} too many. Take it out, or put the values between [ and ] to make a list."
        if re.match(KEY, rest):
            return "Each key needs a line of its own."
        return 'The value is followed by something more. Put words and spans such as "1-3" between quotation marks.'
    return "Write key = value here. A key with spaces needs quotation marks, and a text of several lines needs '''."
