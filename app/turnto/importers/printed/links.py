"""Finding where a text sends the reader, and the words of each such choice."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from turnto.importers.printed.language import Language, language_of, load_language
from turnto.importers.printed.loose_numbers import loose_numbers
from turnto.importers.printed.ocr import NUMERAL, near_numerals, number_of
from turnto.importers.printed.phrases import folded, unaccented

MAX_CHOICE_LENGTH = 300
_MARK = r"[ :#§(\[*_.,'‘–—-]{0,4}"
# The readers write "turn to" for a bare hyperlink, whatever the book's language.
_IN_ANY_LANGUAGE = "[→⇒➔➜►]|[-=]>|turn to"
_BRACKETED = re.compile(r"[(\[] ?(?:to )?[#§]?(?=[OolI]{0,3}[0-9])([0-9OolI]{1,4}) ?[)\]]")
_SENTENCE_END = re.compile(r"[.!?。！？](?:(?<![.!?])|(?<!\. \..)(?<!\.\..)[\"'’”»)]{0,2} (?=[\"'‘“«(]?[A-ZÀ-Ý]))")
_WORD_BEFORE_NUMBER = re.compile(r"([\u3040-\u9fff]{2}|(?<!\w)[^\W\d_]{1,12}) ?([0-9]{1,4})(?= ?[.,)。，）])")


@dataclass(frozen=True)
class LinkStyle:
    """How a book writes its links: in which language, and how besides that language's own ways."""

    language: Language = field(default_factory=load_language)
    brackets: bool = False
    cue: str = ""
    habits: frozenset[tuple[str, int]] = frozenset()
    """Each form of loose number that is a link, with each section that it may lead to."""
    names: tuple[tuple[str, int], ...] = ()
    """The folded title of each section that links call by name, with its number."""
    numbers: range | None = None
    """From the lowest section to the highest, once they are known."""


class Link(NamedTuple):
    to: int
    start: int
    end: int


class _Patterns:
    """A language's words for links, put together. All are matched against unaccented text."""

    def __init__(self, language: Language) -> None:
        words = language.links
        noun = rf"(?:{words.noun}\b\.? ?)"
        start = "|".join(["(?<![a-z])", "(?![a-z])", *(f"(?={re.escape(right)})" for right in list(words.misread)[:1])])
        self.link = re.compile(
            rf"(?=[^ ])(?:{start})(?:(?:(?P<verb>{words.verb})|{words.weak_verb})"
            rf"(?:[ ,.-]{{0,2}}(?P<to>{words.to})|(?P<between>(?:,? [a-z]{{1,12}}){{1,4}}?),? {words.to})?"
            rf"|(?P<weak>{words.weak})|(?P<sign>{_IN_ANY_LANGUAGE}))(?:{_MARK}(?P<noun>{noun}{{1,2}}))?{_MARK}"
            rf"(?P<number>[0-9] [0-9] ?[0-9]?(?= ?[.()])|[0-9] [0-9]$|[0-9]{{2}} [0-9](?=\.)|{NUMERAL})",
            re.I,
        )
        self.further = re.compile(
            rf"{words.further}{noun}?[#§]?(?P<number>{NUMERAL})|\b{words.or_} (?P<bare>[0-9]{{1,4}})(?= {words.if_} )"
            rf"|(?<=[0-9])(?: {words.or_}|,) (?P<last>[0-9]{{1,4}})(?=[.)]|,? {words.or_} [0-9])",
            re.I,
        )
        self.unfinished = re.compile(
            rf"(?<![a-z])(?:(?:{words.verb}|{words.weak_verb})(?: [a-z]{{2,12}})? {words.to}|{words.weak}"
            rf"|{words.unfinished})(?: {noun})?[ #§(]{{0,2}}$",
            re.I,
        )
        self.verb = re.compile(rf"{words.verb}|{_IN_ANY_LANGUAGE}", re.I)
        self.only_to = re.compile(rf"{words.to} ?[0-9]+", re.I)
        self.after = re.compile(rf" ?(?:$|[^\w ])| (?:[A-Z]|{words.after}\b)")
        self.after_letters = re.compile(words.after_letters)
        self.unit = re.compile(rf"(?:[,.][0-9]+)? ?[%°]|[,.:][0-9]{{2,3}}\b(?![ .])| {words.unit}\b", re.I)
        self.not_before = re.compile(rf"\b{words.not_before} ?$", re.I)
        self.not_before_verb = re.compile(rf"\b{words.not_before_verb} $", re.I)
        self.clause_end = re.compile(rf"[)\]}}][,;]?|[,;，；]| (?={words.clause} )")


_patterns_of = cache(_Patterns)


def link_style_of(text: str) -> LinkStyle:
    language = language_of(text)
    usual = len({link.to for link in _worded_links(unaccented(text), language)})
    if len(set(_BRACKETED.findall(text))) > max(2 * usual, 1):
        return LinkStyle(language, brackets=True)
    if usual >= 20:
        return LinkStyle(language)
    numbers_after = defaultdict(set)
    for word, number in _WORD_BEFORE_NUMBER.findall(unaccented(text)):
        numbers_after[word.lower()].add(number)
    cue = max(numbers_after, key=lambda word: len(numbers_after[word]), default="")
    return LinkStyle(language, cue=cue if len(numbers_after[cue]) > max(3 * usual, 9) else "")


def find_links(text: str, link_style: LinkStyle) -> list[Link]:
    text, language = unaccented(text), link_style.language
    worded = list(_worded_links(text, language))
    found = {
        link.end: link
        for link in (*_further_links(text, worded, language), *worded)
        if not _is_another_number(link, text, link_style)
    }
    for match in _BRACKETED.finditer(text):
        if link_style.brackets or _is_offered(match, language):
            found.setdefault(match.end(1), Link(number_of(match[1]), match.start(), match.end(1)))
    if link_style.cue:
        for match in re.finditer(rf"(?<![a-z]){' ?'.join(link_style.cue)} ?([0-9]{{1,4}})(?![0-9])", text, re.I):
            found.setdefault(match.end(), Link(int(match[1]), *match.span()))
    for loose in loose_numbers(text, language) if link_style.habits else ():
        is_taken = any(link.start <= loose.start < link.end for link in worded)
        if not is_taken and any((form, loose.to) in link_style.habits for form in loose.forms):
            found.setdefault(loose.end, Link(loose.to, loose.start, loose.end))
    found |= {link.end: link for link in named_links(text, link_style)}
    return [found[end] for end in sorted(found)]


def named_links(text: str, link_style: LinkStyle) -> list[Link]:
    """The links that call a section by its title."""
    if not link_style.names:
        return []
    numbers = dict(link_style.names)
    names = "|".join(map(re.escape, sorted(numbers, key=len, reverse=True)))
    matches = re.finditer(rf"\b{link_style.language.links.before_name} ?(?P<name>{names})\b", folded(text))
    return [Link(numbers[match["name"]], *match.span()) for match in matches]


def _is_another_number(link: Link, text: str, link_style: LinkStyle) -> bool:
    """Whether faint words lead outside the book, as they do before a house number, a year or a score of 0."""
    numbers, patterns = link_style.numbers, _patterns_of(link_style.language)
    if numbers is None or link.to in numbers:
        return False
    if link.to == 0:
        return not patterns.verb.match(text, link.start)
    # The last few sections may have been lost.
    return link.to > numbers.stop + 10 and bool(patterns.only_to.fullmatch(text, link.start, link.end))


def awaits_number(text: str, link_style: LinkStyle) -> bool:
    """Whether a line breaks off in the middle of a link."""
    tail = unaccented(text[-45:])
    return bool(
        _patterns_of(link_style.language).unfinished.search(tail)
        or (link_style.cue and tail.lower().endswith(link_style.cue))
    )


def starts_with_unit(text: str, language: Language) -> bool:
    """Whether a line shows that the number which ended the last was an amount."""
    return bool(re.match(rf"{language.links.unit_on_next_line}\b(?!\?)", unaccented(text), re.I))


def correct_links(text: str, language: Language) -> str:
    """The text with the OCR errors in its links corrected."""
    parts, done = [], 0
    for match in _link_matches(unaccented(text), language):
        words = text[match.start() : match.start("number")]
        if match["to"]:
            words = (
                _respelled(text[match.start() : match.end("to")], language) + words[match.end("to") - match.start() :]
            )
        parts += [text[done : match.start()], words, str(number_of(match["number"]))]
        done = match.end()
    return "".join(parts) + text[done:]


def _respelled(words: str, language: Language) -> str:
    misread = language.links.misread
    if words.lower().startswith(tuple(misread)):
        return words
    right = next((right for right, wrong in misread.items() if re.fullmatch(wrong, words, re.I)), words)
    return right[0].upper() + right[1:] if words[0].isupper() else right


@lru_cache(maxsize=64)
def sentences(text: str) -> tuple[str, ...]:
    cuts = [0, *(match.end() for match in _SENTENCE_END.finditer(text)), len(text)]
    return tuple(text[start:end] for start, end in pairwise(cuts) if start < end)


def choices_in(paragraph: str, link_style: LinkStyle) -> list[tuple[Link, str]]:
    """Each link of a paragraph with its sentence, or with its clause where a sentence has several."""
    links, choices = find_links(paragraph, link_style)[::-1], []
    start, lead, language = 0, "", link_style.language
    for sentence in sentences(paragraph) if links else ():
        end, own = start + len(sentence), []
        while links and links[-1].end <= end:
            own.append(links.pop())
        cuts = [start, *(_clause_end(paragraph, *pair, language) for pair in pairwise(own)), end]
        for link, (first, last) in zip(own, pairwise(cuts), strict=False):
            words = paragraph[first:last].strip(" ,;")
            whole_line = len(lead) == start < 100 and end == len(paragraph)
            if link.start - start <= 4 and (whole_line or _leads_up_to_link(lead, language)):
                words = lead + words
            choices.append((link, _shortened(words.lstrip("•·-–*> "))))
        start, lead = end, "" if own else sentence
    return choices


def _leads_up_to_link(sentence: str, language: Language) -> bool:
    """Whether a sentence is the choice, where the next says only "Turn to 12"."""
    is_condition = len(sentence) < 120 and re.match(rf"{language.links.lead}\b", unaccented(sentence))
    return sentence.rstrip().endswith("?") or bool(is_condition)


def _shortened(words: str) -> str:
    if len(words) > MAX_CHOICE_LENGTH:
        return "…" + words[-MAX_CHOICE_LENGTH:].split(" ", 1)[-1]
    return words[:1].upper() + words[1:]


def _clause_end(text: str, link: Link, following: Link, language: Language) -> int:
    match = _patterns_of(language).clause_end.search(text, link.end, following.start + 1)
    return match.end() if match else link.end


# Several steps of an import look for links in the same lines and paragraphs.
@lru_cache(maxsize=8192)
def _link_matches(text: str, language: Language) -> tuple[re.Match[str], ...]:
    patterns = _patterns_of(language)
    return tuple(match for match in near_numerals(patterns.link, text) if _is_link(match, patterns))


def _worded_links(text: str, language: Language) -> Iterator[Link]:
    return (Link(number_of(match["number"]), *match.span()) for match in _link_matches(text, language))


def _is_link(match: re.Match[str], patterns: _Patterns) -> bool:
    text, before = match.string, match.string[max(0, match.start() - 30) : match.start()]
    closed = bool(patterns.after.match(text, match.end()))
    if patterns.unit.match(text, match.end()) and not match["noun"]:
        return False
    if not any(map(str.isdigit, match["number"])) and not patterns.after_letters.match(text, match.end()):
        return False
    if match["sign"]:
        return closed
    if not (match["to"] or match["between"] or match["weak"]):
        # A verb with its "to" left out.
        spaced = match["verb"] and text[match.end("verb")] not in ".,:"
        return bool(spaced and (closed or match["verb"].istitle()) and not patterns.not_before_verb.search(before))
    if match["verb"] and match["to"]:
        return closed or "." not in text[match.end("to") : match.start("number")]
    return closed and not any(map(patterns.not_before.search, (before, f"{match['between']} ")))


def _further_links(text: str, links: list[Link], language: Language) -> Iterator[Link]:
    """The links that share an earlier link's verb, as in "turn to 4 if you win, or to 9 if you flee"."""
    patterns = _patterns_of(language)
    for link, limit in zip(links, [*(link.start for link in links[1:]), len(text)], strict=False):
        done = link.end
        for match in patterns.further.finditer(text, link.end, min(limit, link.end + 200)):
            if _SENTENCE_END.search(text, link.end, match.start()) and not match["number"]:
                break
            # A list of numbers is one of sections only straight after a link, and not in "on a roll of 2, 4 or 5".
            if match["last"] and match.start() != done:
                continue
            if not patterns.unit.match(text, match.end()) and patterns.after.match(text, match.end()):
                done = match.end()
                yield Link(number_of(match["number"] or match["bare"] or match["last"]), *match.span())


def _is_offered(match: re.Match[str], language: Language) -> bool:
    """Whether a number in brackets is a way to go, and not a count or a footnote's mark."""
    words = language.links
    before = re.split(r"[.!] ", match.string[max(0, match.start() - 200) : match.start()])[-1]
    after = re.split(r"[.!]", match.string[match.end() : match.end() + 200])[0]
    if not match[0].startswith("(") or not before.endswith(" "):
        return False
    if re.search(rf"\b{words.direction}(?: \w{{1,12}})?[ ,?.]{{0,2}}$", before[-40:], re.I):
        return True
    alternative = re.search(rf"\b{words.or_}\b.*\((?:{words.verb}|[0-9])", after) or re.search(
        rf"[0-9]\),? {words.or_}\b", before
    )
    if alternative and "?" in after:
        return True
    offered = alternative or ("?" in after and re.search(rf"\b{words.offer}\b", before, re.I))
    return bool(offered and not re.search(rf"(?:(?-i:[A-Z])\w+|{words.counted}) ?$", before[-30:], re.I))
