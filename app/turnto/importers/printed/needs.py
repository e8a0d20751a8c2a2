"""Finding the choices that need an item, and what the text calls it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from turnto.book.ruleset import RuleSet
from turnto.importers.printed.language import Language
from turnto.importers.printed.links import Link
from turnto.importers.printed.phrases import filled, folded

_REACH, _MOST_WORDS, _LONGEST_ENTRY = 400, 14, 70
_STOP = re.compile(r"[.!?\n]")


class _Ask(NamedTuple):
    item: str
    end: int
    is_negative: bool


class NeedFinder:
    def __init__(self, rules: RuleSet, language: Language) -> None:
        words = language.needs
        names = [re.escape(name.lower()) for score in rules.scores for name in language.names_of(rules, score)]
        self._ask = re.compile(
            rf"\b(?:(?P<negative>{words.lacks})|(?P<has>{words.has})|(?P<vague>{words.has_anything})"
            rf"|(?P<uses>(?:{words.wants_to} |(?<=\n)){words.use}))(?:(?<=')| |(?=[,.?)]))"
        )
        self._asker = re.compile(rf"\b{words.asker}\b")
        self._article = re.compile(rf"(?:{words.article}(?: |(?<=')))+")
        self._phrase_end = re.compile(
            rf" (?={words.or_} (?!{words.article} |[A-Z]|\w+[,?]))|(?i: {words.after}\b)"
            rf"|,(?! {words.article} )|[.;:?!()\[\n–—]| - |$"
        )
        self._pronoun = re.compile(rf"{words.pronoun}(?!\w)")
        self._named = re.compile(rf"\b(?:(?P<used>{words.use} )|(?={words.some} ))")
        self._some = re.compile(rf"{words.some} ")
        self._before_entry = re.compile(rf"[\W_]*(?:{words.or_} )?")
        self._clause_end = re.compile(rf"[.;\n]| {words.or_} ")
        self._stem = re.compile(words.stem)
        self._another = re.compile(rf"\)?[,;]? (?:{words.or_} )?{words.some} [^.!?]*$")
        self._only_things = re.compile(rf"\b{words.use_a_thing} $")
        self._food = re.compile(f"{language.changes.meals}|{words.food}")
        self._head = re.compile(words.head)
        self._no_item = re.compile(filled(words.no_item, score=f"(?:{'|'.join(names)})"))
        self._not_a_name, self._list_end = re.compile(words.not_a_name), re.compile(words.list_end)
        self._list = re.compile(rf"(?<!\w)(?=\w){words.list}")
        self._yes, self._no, self._other_choice = (
            re.compile(rf"\b{phrases}(?!\w)") for phrases in (words.yes, words.no, words.other_choice)
        )

    def find(self, text: str, links: Sequence[Link]) -> dict[int, str]:
        """The item that the choice of each section seems to need. `text` is the paragraphs, one to a line."""
        plain, items = folded(text), dict[Link, str]()
        start, item, waiting, in_list = 0, "", "", False
        stem: re.Match[str] | None = None
        for link, following in zip(links, [*(link.start for link in links[1:]), len(text)], strict=False):
            start = max(start, link.start - _REACH)
            lead, trailing = plain[start : link.start], self._trailing(text, plain, start, link, following)
            ask = trailing or self._last_ask(text, plain, start, link.start)
            if len(links) > 1 and (opening := self._list.search(plain, start, link.start)):
                in_list, start, stem = True, opening.end(), self._stem.search(text, opening.start(), opening.end())
                ask = ask if ask and ask.end > start else None
            if ask:
                is_own = ask is trailing or self._leads_to(plain, ask.end, link, following)
                is_denied = ask is not trailing and self._is_denied(plain, ask, link.start)
                item = ask.item if is_own and ask.is_negative == is_denied else ""
                waiting = ask.item if ask.is_negative != is_denied else ""
            elif waiting:
                answer = self._yes.search(lead) or self._no.search(lead, 0, 30)
                item, waiting = waiting if answer and not self._other_choice.search(lead, answer.end()) else "", ""
            elif item and self._another.match(lead):
                item = self._entry(text, plain, start, link.start)
            elif in_list:
                item = self._entry(text, plain, start, link.start)
                in_list, item = bool(item), f"{stem[0]} {item}" if stem and item else item
            else:
                item = ""
            items[link], start = item, trailing.end if trailing else link.end
        # Of two links to one section, the first gives the choice its words.
        return {link.to: self._as_hint(item) for link, item in reversed(items.items())}

    def _as_hint(self, item: str) -> str:
        """Food goes by the name that it has on the chart."""
        return "Meal" if self._food.fullmatch(folded(item)) else item[:1].upper() + item[1:]

    def _last_ask(self, text: str, plain: str, start: int, end: int) -> _Ask | None:
        """The last question before a link about an item. One about what is no item hides those before it."""
        found = None
        for asker in self._asker.finditer(plain, start, end):
            if (match := self._ask.match(plain, asker.start(), end)) and (not found or match.start() >= found.end):
                ask = self._read(text, plain, match, start, end)
                is_answer = self._yes.match(plain, match.start()) or self._no.match(plain, match.start())
                is_new = found and match.lastgroup != "uses" and _STOP.search(plain, found.end, match.start())
                if not found or (not is_answer and (ask or is_new)):
                    found = ask
        return found

    def _trailing(self, text: str, plain: str, start: int, link: Link, following: int) -> _Ask | None:
        """The question in "turn to 12 if you have a key"."""
        match = self._ask.match(plain, link.end + 1, following) if plain[link.end : link.end + 1] == " " else None
        # With no stop before the next link, the question is that link's.
        if not match or (following < len(text) and not self._clause_end.search(plain, match.end(), following + 6)):
            return None
        return None if text[match.start()].isupper() else self._read(text, plain, match, start, following)

    def _read(self, text: str, plain: str, match: re.Match[str], start: int, end: int) -> _Ask | None:
        place, kind = match.end(), match.lastgroup
        if pronoun := self._pronoun.match(plain, place, end):
            item = "" if kind == "uses" else self._referent(text, plain, start, match.start(), end)
            return _Ask(item, pronoun.end(), kind == "negative") if item else None
        item, item_end = self._item(text, plain, place, end, may_be_bare=kind == "has")
        # "If you wish to use the stairs" needs nothing, so here only a thing with a proper name counts.
        is_a_thing = self._some.match(plain, place) or self._only_things.search(match[0])
        if kind == "uses" and not (is_a_thing and item[:1].isupper()):
            return None
        return _Ask(item, item_end, kind == "negative") if item else None

    def _referent(self, text: str, plain: str, start: int, place: int, end: int) -> str:
        """What "one" or "it" stands for: the thing named just before, or else just after."""
        sentence = max(start, *(plain.rfind(mark, start, place) + 1 for mark in ".!?\n"))
        stop = _STOP.search(plain, place, end)
        earlier = max(start, *(plain.rfind(mark, start, max(start, sentence - 2)) + 1 for mark in ".!?\n"))
        for first, last in ((sentence, place), (place, stop.start() if stop else end), (earlier, sentence)):
            named = sorted(self._named.finditer(plain, first, last), key=lambda one: (not one["used"], -one.start()))
            items = (self._item(text, plain, one.end(), last, may_be_bare=False)[0] for one in named)
            if item := next(filter(None, items), ""):
                return item
        return ""

    def _item(self, text: str, plain: str, place: int, end: int, *, may_be_bare: bool) -> tuple[str, int]:
        """The item whose name starts there, if it is one, and where the name ends."""
        article = self._article.match(plain, place, end)
        place = article.end() if article else place
        stop = self._phrase_end.search(_with_capitals(text[place:end], plain[place:end]))
        item_end = place + stop.start() if stop else end
        name, item = plain[place:item_end].strip(" \"'‘“”*"), text[place:item_end].strip(" \"'‘’“”*")
        head = self._head.match(name)
        if not head or len(name.split()) > _MOST_WORDS or self._no_item.fullmatch(head["head"]):
            return "", item_end
        is_bare = not article and not item[0].isupper()
        if is_bare and (self._not_a_name.match(name) or (not may_be_bare and name.count(" ") > 1)):
            return "", item_end
        return item, item_end

    def _is_denied(self, plain: str, ask: _Ask, end: int) -> bool:
        """Whether an "if not" comes between the question and the link."""
        start = ask.end
        if ask.is_negative:
            # In "if you lack a net, or if you do not care to throw it", the second denial does not undo the first.
            stop = re.search(r"[.!?;\n]", plain[start:end])
            start = start + stop.start() if stop else end
        return bool(self._no.search(plain, start, end))

    def _leads_to(self, plain: str, start: int, link: Link, following: int) -> bool:
        """Whether the link is the one that the question is about."""
        answers = [*self._yes.finditer(plain, start, link.start), *self._no.finditer(plain, start, link.start)]
        between = plain[max((answer.end() for answer in answers), default=start) : link.start]
        if answers and self._other_choice.search(between):
            return False
        if not _STOP.search(between):
            return True
        if self._other_choice.search(between) or between.count("\n") > 1:
            return False
        # "If you have a shield, it saves you. Turn to 5." is for every hero, unless another way follows.
        has_rival = following < len(plain) and self._other_choice.search(plain, link.end, following)
        return between.rstrip().endswith("?") or bool(has_rival or self._no.search(plain, link.end, following))

    def _entry(self, text: str, plain: str, start: int, end: int) -> str:
        """The item that one entry of a list names."""
        entry = self._before_entry.match(plain, start, end)
        start = entry.end() if entry else start
        if end - start > _LONGEST_ENTRY or self._list_end.match(plain, start, end):
            return ""
        used = self._named.match(plain, start, end)
        item, item_end = self._item(text, plain, used.end() if used else start, end, may_be_bare=True)
        # In a list of potions, "Power" is one.
        return item or (text[start:item_end].strip() if text[start:item_end].strip().isalpha() else "")


def _with_capitals(text: str, plain: str) -> str:
    """The folded text, with the capitals that tell a name from a verb."""
    return "".join(own.upper() if letter.isupper() else own for letter, own in zip(text[:120], plain, strict=False))
