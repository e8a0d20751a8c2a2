"""Finding where a text sends the reader, and the words of each such choice."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from turnto.importers.printed.ocr import NUMERAL, near_numerals, number_of

MAX_CHOICE_LENGTH = 300
_TURN = r"(?:re-?)?[tli]\ ?(?:u|ii|v)\ ?(?:r\ ?n|m|rm|ni|in|ru|rri|nr|rrn|r|n)(?:ing)?|t(?:ur|nr|ru|om|ar)n"
_TO = r"(?:[tl1if]o|[tl]0|t[ac]|too|t\ o)"
_GO = r"g[o0](?:ing)?|back|proceed(?:ing)?|continu(?:e|ing)|head|skip|jump|move|refer|advance|flip|read\ on|on"
_NOUN = r"(?:(?:section|paragraph|para|page|reference|ref|entry|passage|number|no|p)\b\.?\ ?)"
_MARK = r"[ :#§(\[*_.,'‘–—-]{0,4}"
_LINK = re.compile(
    rf"""(?=[tlirgbpchsjmafo→=>-])(?:(?<![a-z])|(?=turn\ to))(?:
        (?P<turn>{_TURN})(?:(?P<between>(?:,?\ (?:[a-z]{{2,12}}|a)){{1,4}}?),?\ to|[ ,.-]{{0,2}}(?P<to>{_TO}(?:\ to)?))?
      | (?:{_GO})(?:\ (?:back|on|now|straight|directly|immediately|instead|ahead|at\ once))?\ ?(?:t[o0]|at)
      | (?:see|read|to|at|with)\ (?=section|paragraph)
      | (?:begin|continue|resume)\ (?:your|the)\ (?:adventure|quest|story)\ (?:at|from)
      | →|[-=]>
    )(?:{_MARK}(?P<noun>{_NOUN}{{1,2}}))?{_MARK}
    (?P<number>[0-9]\ [0-9]\ ?[0-9]?(?=\ ?[.)])|[0-9]{{2}}\ [0-9](?=\.)|{NUMERAL})""",
    re.I | re.X,
)
_FURTHER = re.compile(
    rf"(?:\b(?:or|otherwise|else|not|and|then)|[,;]),? to {_NOUN}?[#§]?(?P<number>{NUMERAL})"
    r"|\bor (?P<bare>[0-9]{1,4})(?= if )|(?<=[0-9])(?: or|,) (?P<last>[0-9]{1,4})(?=[.)]|,? or [0-9])",
    re.I,
)
_BRACKETED = re.compile(r"[(\[] ?(?:to )?[#§]?(?=[OolI]{0,3}[0-9])([0-9OolI]{1,4}) ?[)\]]")
_DIRECTION = re.compile(
    r"\b(?:(?:north|south|east|west)\w{0,9}|left|right|ahead|straight on|up|down|back|upstairs|downstairs)"
    r"(?: \w{1,12})?[ ,?.]{0,2}$",
    re.I,
)
_OFFER = re.compile(r"\b(?:(?:will|do|would) you|you (?:may|can|could) (?:now )?(?:either|go)|if you|or)\b", re.I)
_COUNTED = re.compile(r"(?:(?-i:[A-Z])\w+|[^s]s|gold|damage|stamina|skill|luck|strength|dexterity|endurance) ?$", re.I)
_UNIT = re.compile(
    r" ?%|[,.:][0-9]{2,3}\b(?![ .])| (?:points?|gold|feet|foot|yards?|metres?|meters?|miles?|degrees|o.clock|men|of)\b",
    re.I,
)
_AFTER_LINK = re.compile(
    r" ?(?:$|[^\w ])| (?:[A-Z]|(?:if|or|and|but|to|now|when|once|for|otherwise|instead|unless|after|at|immediately"
    r"|without|where|straight|in order|again|as soon)\b)"
)
_AFTER_LETTERS = re.compile(r" ?(?:[.,;)]|$|if |or )|(?<! I) [A-Z]")
_SETTING_BEFORE = re.compile(
    r"\b(?:skill|stamina|luck|strength|dexterity|endurance|fate|score|total|points|dates|dating|dial|knob|wheel|clock|heat)"
    r"(?: (?:will|is|now|then|to|should|has|goes|set|reset|back)){0,2} $",
    re.I,
)
_CUE_AT_END = re.compile(
    rf"(?<![a-z])(?:(?:{_TURN}|{_GO})(?:\ [a-z]{{2,12}})?\ {_TO}|turn|to(?=\ \w))(?:\ {_NOUN})?[ \#§(]{{0,2}}$",
    re.I | re.X,
)
_SENTENCE_END = re.compile(r"[.!?。！？](?:(?<![.!?])|(?<!\. \..)(?<!\.\..)[\"'’”)]{0,2} (?=[\"'‘“(]?[A-Z]))")
_CLAUSE_END = re.compile(r"[)\]][,;]?|[,;，；]| (?=or |but |otherwise )")
_WORD_BEFORE_NUMBER = re.compile(r"([\u3040-\u9fff]{2}|(?<!\w)[^\W\d_]{1,12}) ?([0-9]{1,4})(?= ?[.,)。，）])")


@dataclass(frozen=True)
class LinkStyle:
    """How a book writes its links, where that is not with "turn to"."""

    brackets: bool = False
    cue: str = ""


class Link(NamedTuple):
    to: int
    start: int
    end: int


def link_style_of(text: str) -> LinkStyle:
    usual = len({link.to for link in _worded_links(text)})
    if len(set(_BRACKETED.findall(text))) > max(2 * usual, 1):
        return LinkStyle(brackets=True)
    if usual >= 20:
        return LinkStyle()
    numbers_after = defaultdict(set)
    for word, number in _WORD_BEFORE_NUMBER.findall(text):
        numbers_after[word.lower()].add(number)
    cue = max(numbers_after, key=lambda word: len(numbers_after[word]), default="")
    return LinkStyle(cue=cue) if len(numbers_after[cue]) > max(3 * usual, 9) else LinkStyle()


def find_links(text: str, link_style: LinkStyle) -> list[Link]:
    worded = list(_worded_links(text))
    found = {link.end: link for link in (*_further_links(text, worded), *worded)}
    for match in _BRACKETED.finditer(text):
        if link_style.brackets or _is_offered(match):
            found.setdefault(match.end(1), Link(number_of(match[1]), match.start(), match.end(1)))
    if link_style.cue:
        for match in re.finditer(rf"(?<![a-z]){' ?'.join(link_style.cue)} ?([0-9]{{1,4}})(?![0-9])", text, re.I):
            found.setdefault(match.end(), Link(int(match[1]), *match.span()))
    return [found[end] for end in sorted(found)]


def awaits_number(text: str, link_style: LinkStyle) -> bool:
    """Whether a line breaks off in the middle of a link."""
    return bool(_CUE_AT_END.search(text[-45:]) or (link_style.cue and text.lower().endswith(link_style.cue)))


def starts_with_unit(text: str) -> bool:
    """Whether a line shows that the number which ended the last was an amount."""
    return bool(re.match(r"(?:gold (?:pieces?|coins?|crowns?)|points?)\b(?!\?)", text, re.I))


def correct_links(text: str) -> str:
    """The text with the OCR errors in its links corrected."""
    parts, done = [], 0
    for match in filter(_is_link, near_numerals(_LINK, text)):
        words = text[match.start() : match.start("number")]
        if match["to"] and not re.match(r"(?:re)?turn(?:ing)? to", words, re.I):
            verb = "return" if words[0] in "Rr" else "turn"
            if words[0].isupper():
                verb = verb.title()
            if match["turn"].endswith("ing"):
                verb += "ing"
            words = f"{verb} to{text[match.end('to') : match.start('number')]}"
        parts += [text[done : match.start()], words, str(number_of(match["number"]))]
        done = match.end()
    return "".join(parts) + text[done:]


def sentences(text: str) -> list[str]:
    cuts = [0, *(match.end() for match in _SENTENCE_END.finditer(text)), len(text)]
    return [text[start:end] for start, end in pairwise(cuts) if start < end]


def choices_in(paragraph: str, link_style: LinkStyle) -> list[tuple[Link, str]]:
    """Each link of a paragraph with its sentence, or with its clause where a sentence has several."""
    links, choices = find_links(paragraph, link_style)[::-1], []
    start, lead = 0, ""
    for sentence in sentences(paragraph) if links else ():
        end, own = start + len(sentence), []
        while links and links[-1].end <= end:
            own.append(links.pop())
        cuts = [start, *(_clause_end(paragraph, *pair) for pair in pairwise(own)), end]
        for link, (first, last) in zip(own, pairwise(cuts), strict=False):
            words = paragraph[first:last].strip(" ,;")
            whole_line = len(lead) == start < 100 and end == len(paragraph)
            if link.start - start <= 4 and (whole_line or _leads_up_to_link(lead)):
                words = lead + words
            choices.append((link, _shortened(words.lstrip("•·-–*> "))))
        start, lead = end, "" if own else sentence
    return choices


def _leads_up_to_link(sentence: str) -> bool:
    """Whether a sentence is the choice, where the next says only "Turn to 12"."""
    return sentence.rstrip().endswith("?") or (len(sentence) < 120 and sentence.startswith(("If ", "Otherwise")))


def _shortened(words: str) -> str:
    if len(words) > MAX_CHOICE_LENGTH:
        return "…" + words[-MAX_CHOICE_LENGTH:].split(" ", 1)[-1]
    return words[:1].upper() + words[1:]


def _clause_end(text: str, link: Link, following: Link) -> int:
    match = _CLAUSE_END.search(text, link.end, following.start + 1)
    return match.end() if match else link.end


def _worded_links(text: str) -> Iterator[Link]:
    return (Link(number_of(match["number"]), *match.span()) for match in filter(_is_link, near_numerals(_LINK, text)))


def _is_link(match: re.Match[str]) -> bool:
    text, before = match.string, match.string[max(0, match.start() - 30) : match.start()]
    closed = bool(_AFTER_LINK.match(text, match.end()))
    if _UNIT.match(text, match.end()) and not match["noun"]:
        return False
    if not any(map(str.isdigit, match["number"])) and not _AFTER_LETTERS.match(text, match.end()):
        return False
    verb = (match["turn"] or "").lower()
    if verb and not match["to"] and not match["between"]:
        spaced = text[match.end("turn")] not in ".,:"
        counted = re.search(r"\b(?:on|in|each|per|of|the|your|by|until|after) $", before, re.I)
        closed = closed or (match["turn"] == "Turn" and not text.startswith(" degree", match.end()))
        return verb in ("turn", "tum", "turning") and closed and spaced and not counted
    if verb.startswith("t") and match["to"]:
        return closed or "." not in text[match.end("to") : match.start("number")]
    return closed and not _SETTING_BEFORE.search(before) and not _SETTING_BEFORE.search(f"{match['between']} ")


def _further_links(text: str, links: list[Link]) -> Iterator[Link]:
    """The links that share an earlier link's verb, as in "turn to 4 if you win, or to 9 if you flee"."""
    for link, limit in zip(links, [*(link.start for link in links[1:]), len(text)], strict=False):
        for match in _FURTHER.finditer(text, link.end, min(limit, link.end + 200)):
            if _SENTENCE_END.search(text, link.end, match.start()) and not match["number"]:
                break
            if not _UNIT.match(text, match.end()) and _AFTER_LINK.match(text, match.end()):
                yield Link(number_of(match["number"] or match["bare"] or match["last"]), *match.span())


def _is_offered(match: re.Match[str]) -> bool:
    """Whether a number in brackets is a way to go, and not a count or a footnote's mark."""
    before = re.split(r"[.!] ", match.string[max(0, match.start() - 200) : match.start()])[-1]
    after = re.split(r"[.!]", match.string[match.end() : match.end() + 200])[0]
    if not match[0].startswith("(") or not before.endswith(" "):
        return False
    if _DIRECTION.search(before[-40:]):
        return True
    alternative = re.search(r"\bor\b.*\((?:turn|[0-9])", after) or re.search(r"[0-9]\),? or\b", before)
    if alternative and "?" in after:
        return True
    offered = alternative or ("?" in after and _OFFER.search(before))
    return bool(offered and not _COUNTED.search(before[-30:]))
