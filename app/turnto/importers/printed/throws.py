"""Finding the throws of dice that pick the next section, or set a loss or a gain."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from turnto.book.model import Option
from turnto.book.ruleset import RuleSet
from turnto.book.script import Amount, Bonus, Condition, Roll, Step, Sum
from turnto.importers.printed.language import Language
from turnto.importers.printed.links import Link
from turnto.importers.printed.ocr import ocr_pattern
from turnto.importers.printed.phrases import filled, folded
from turnto.importers.printed.score_changes import ChangeFinder
from turnto.importers.printed.throw_conditions import AGAINST, DOUBLE, THROW, Gate, gate
from turnto.importers.printed.throw_outcomes import CASES, Outcome, OutcomeReader

_MOST_DICE, _MOST_THROWS, _MOST_SCORE = 6, 8, 30
_FIRST_OUTCOME_WITHIN, _OUTCOMES_WITHIN, _SENTENCE_WITHIN = 400, 4000, 300
_CHANGE_WITHIN = 2
"""The sentences after a throw's own that may say what its total costs."""
_SENTENCE_END = re.compile(r"[.!?](?!\d)|\n|$")
_WHY = "the book's throw"
_DICE_WORDS = ("one die", "two dice", "three dice", "four dice", "five dice", "six dice")


@dataclass
class Throws:
    """What the throws of one section come to. Its tests are among the `options`."""

    options: list[Option] = field(default_factory=list)
    gates: dict[int, Gate] = field(default_factory=dict)
    applied: list[Option] = field(default_factory=list)
    """The plain changes that a throw makes, and that so need no option of their own."""

    def without_applied(self, changes: Iterable[Option]) -> list[Option]:
        left = list(changes)
        for change in self.applied:
            if change in left:
                left.remove(change)
        return left


class _Pick(NamedTuple):
    option: Option
    gates: dict[int, Gate]
    applied: list[Option]
    against: str
    """The score with which it is compared, if any."""


class _Throw(NamedTuple):
    dice: int | None
    """None for "the dice"."""
    start: int
    end: int
    before: str
    """Its sentence, up to it."""


class _Arithmetic(NamedTuple):
    plus: int = 0
    score: str = ""
    is_known: bool = True


class ThrowFinder:
    def __init__(self, rules: RuleSet, language: Language, changes: ChangeFinder) -> None:
        self._rules, self._language, self._changes, self._words = rules, language, changes, language.dice
        scores = {score: "|".join(map(ocr_pattern, language.names_of(rules, score))) for score in rules.scores}
        self._outcomes = OutcomeReader(language, scores)
        words = self._words
        number = "(?:" + "|".join([r"\d{1,2}", *map(re.escape, language.numbers)]) + ")"
        dice = rf"(?:(?:{number}|{words.pair}) )?{words.dice}|\b\d? ?dp?6" if len(rules.faces) == 6 else "(?!)"
        self._parts = {"number": rf"\b{number}\b", "score": rf"\b(?:{'|'.join(scores.values())})\b"}
        self._parts["dice"] = rf"(?:{dice})\b"
        self._throw = words.throw if len(rules.faces) == 6 else words.pick
        self._sign = re.compile(words.sign if len(rules.faces) == 6 else words.pick)
        self._compiled: dict[str, re.Pattern[str]] = {}

    def find(
        self, text: str, links: Sequence[Link], tests: Sequence[Option], tested: Collection[int], *, has_fight: bool
    ) -> Throws:
        """`text` is the section's paragraphs, one to a line. `tested` are the sections that its `tests` pick."""
        plain, found = folded(text), Throws(options=list(tests))
        throws = self._throws(plain) if self._sign.search(plain) else []
        limits = _limits(throws, plain)
        changes = {throw: self._change(plain, throw, limits[throw]) for throw in throws}
        limits, pick = _limits([throw for throw in throws if not changes[throw]], plain), None
        for place, throw in enumerate(throws):
            option = changes[throw]
            if not option and not pick:
                is_second = place > 0 and self._search(self._words.again, plain[throws[place - 1].end : throw.end + 12])
                pick = self._pick(text, plain, throw, limits[throw], links, is_second=bool(is_second))
                if pick and not self._is_a_test(pick, tests, tested):
                    option, found.gates, found.applied = pick.option, pick.gates, pick.applied
                    found.options = [one for one in found.options if one.do[0].test != pick.against]
            if option:
                option = self._in_its_setting(option, plain, throw, has_fight=has_fight, has_test=bool(tests))
                found.options += [] if option in found.options else [option]
        return found

    def _is_a_test(self, pick: _Pick, tests: Sequence[Option], tested: Collection[int]) -> bool:
        """Whether the throw only spells out a test that has been found, and that picks the way or has a price."""
        is_tested = any(test.do[0].test == pick.against for test in tests)
        return any(to in tested for to in pick.gates) or (is_tested and self._rules.scores[pick.against].test_cost > 0)

    def _pattern(self, phrases: str) -> re.Pattern[str]:
        if phrases not in self._compiled:
            self._compiled[phrases] = re.compile(filled(rf"(?!\B\w){phrases}(?!\w)", **self._parts))
        return self._compiled[phrases]

    def _search(self, phrases: str, text: str) -> re.Match[str] | None:
        return self._pattern(phrases).search(text)

    def _number_in(self, words: str) -> int | None:
        found = self._search(r"(?:\d{1,2}|{number})", words.replace("+", " "))
        return int(self._language.numbers.get(found[0], found[0])) if found else None

    def _score_in(self, words: str) -> str:
        found = self._search("{score}", words)
        return self._outcomes.score_called(found[0]) if found else ""

    def _throws(self, plain: str) -> list[_Throw]:
        throws = []
        for match in self._pattern(self._throw).finditer(plain):
            before = re.split(r"[.!?\n]", plain[max(0, match.start() - _SENTENCE_WITHIN) : match.start()])[-1]
            dice = self._dice_in(match[0])
            if 1 <= (dice if dice is not None else 1) <= _MOST_DICE:
                throws.append(_Throw(dice, *match.span(), before))
        return throws[:_MOST_THROWS]

    def _dice_in(self, words: str) -> int | None:
        named = self._search("{dice}", words)
        if not named:
            return 1
        if short := re.search(r"(\d?) ?dp?6", named[0]):
            return int(short[1] or 1)
        if self._search(self._words.pair, named[0]):
            return 2
        return self._number_in(named[0]) or (1 if self._search(self._words.one_die, named[0]) else None)

    def _in_its_setting(self, option: Option, plain: str, throw: _Throw, *, has_fight: bool, has_test: bool) -> Option:
        """Lets a throw be repeated where the text says so, and keeps it from a hero whom it does not concern."""
        option = option.model_copy(update={"do": tuple(step.changed(why=_WHY) for step in option.do)})
        # In a fight, an earlier sentence may say how often.
        start = 0 if has_fight else throw.start - len(throw.before)
        if self._search(self._words.repeated, plain[start : _sentence_end(plain, throw.end)]):
            fighting = {"if_": Condition(above={"foe_health": 0}), "reason": "The fight is over."} if has_fight else {}
            return option.model_copy(update={"once": False, **fighting})
        if has_test and self._search(self._words.unlucky, throw.before):
            return option.model_copy(update={"if_": Condition(lucky=False), "reason": "Only if the test fails."})
        return option

    def _change(self, plain: str, throw: _Throw, limit: int) -> Option | None:
        """The option for a throw whose total is lost from a score, or gained."""
        start, end = throw.start - len(throw.before), _sentence_end(plain, throw.end)
        has_table = any(self._outcomes.read(plain, end, end + 40, ()))
        for _ in range(_CHANGE_WITHIN):
            end = _sentence_end(plain, end + 2)
        doubt = self._pattern(self._words.condition).search(plain, throw.end, end)
        said = plain[start : min(doubt.start() if doubt else end, limit)]
        for meant in self._pattern(self._words.that_much).finditer(said):
            # "To see how much you lose, roll a die" may go on to a table.
            if meant.end() <= len(throw.before) and (has_table or not throw.dice):
                continue
            if option := self._change_said(said[: _sentence_end(said, meant.end())], meant, throw):
                return option
        return None

    def _change_said(self, said: str, meant: re.Match[str], throw: _Throw) -> Option | None:
        """`said` runs from the throw's sentence to the one in which `meant` speaks of its total."""
        words = self._words
        # What is lost is named in the sentence that speaks of the total, and the nearest verb says which way it goes.
        bare = self._pattern(f"(?:{words.plus}|{words.minus})").sub(lambda match: " " * len(match[0]), said)
        first = max(said.rfind(mark, 0, meant.start()) for mark in ".!?\n") + 1
        verbs = [
            (abs(verb.start() - meant.start()), sign)
            for sign, phrases in ((-1, words.lose), (1, words.gain))
            for verb in self._pattern(phrases).finditer(bare, first)
        ]
        gold = self._search(self._language.changes.gold, said[meant.start() :])
        score = self._score_in(said[meant.start() :]) or ("gold" if gold else self._score_in(said[first:]))
        score = score or (self._rules.health if self._search(words.damage, said[first:]) else "")
        if not verbs or not score or self._search(words.not_the_heros, said[first:]):
            return None
        sign, dice = min(verbs)[1], throw.dice or 2
        if sign > 0 and self._search(words.adds_score, said):
            return None
        amount, sums = self._amount(said[len(throw.before) :], sign)
        text = f"Roll {_DICE_WORDS[dice - 1]}{sums} and {'lose' if sign < 0 else 'gain'} that much"
        steps = (Step(roll=Roll(dice=dice)), Step(change={score: amount}))
        name = "gold" if score == "gold" else self._rules.name_of(score)
        return Option(text=f"{text} {name}", do=steps, once=True)

    def _amount(self, said: str, sign: int) -> tuple[Amount, str]:
        """The change to the score, and the words for what is done to the total."""
        words = self._words
        added, halved = self._search(f"(?:{words.plus}|{words.minus})", said), self._search(words.half, said)
        plus, each = self._signed(added[0]) if added else 0, self._search(words.times, said)
        times = (self._number_in(each[0]) or 2) if each else 1
        sums = [(added.start(), f"{'add' if plus > 0 else 'take off'} {abs(plus)}")] if added and plus else []
        if halved:
            is_down = bool(self._search(words.down, said))
            sums.append((halved.start(), f"halve it (rounding {'down' if is_down else 'up'})"))
            plus = (2 * plus if added and added.start() > halved.start() else plus) + (0 if is_down else 1)
        if times > 1:
            sums.append((len(said), f"multiply by {times}"))
        if not sums:
            return "roll" if sign > 0 else "-roll", ""
        amount = Sum(of="roll", times=sign * times, plus=sign * plus * times, over=2 if halved else 1)
        bounded = amount.model_copy(update={"min" if sign > 0 else "max": 0})
        return bounded, "".join(f", {done}" for _, done in sorted(sums))

    def _signed(self, words: str) -> int:
        number = self._number_in(words.replace("-", " ")) or 0
        return number if words.startswith("+") or self._search(self._words.plus, words) else -number

    def _arithmetic(self, said: str) -> _Arithmetic:
        """What is added to a throw before its outcomes. It is unknown where that hangs on anything but a score."""
        words, plus, score = self._words, 0, ""
        for sentence in re.split(r"[.!?\n]", said):
            added = list(self._pattern(f"(?:{words.plus}|{words.minus})").finditer(sentence))
            own = self._search(words.adds_score, sentence)
            is_odd = self._search(f"(?:{words.half}|{words.times})", sentence)
            is_other = len(self._pattern(words.adds).findall(sentence)) > len(added) + (1 if own else 0)
            if is_odd or is_other or ((added or own) and self._search(words.depends, sentence)):
                return _Arithmetic(is_known=False)
            plus += sum(self._signed(match[0]) for match in added)
            score = self._score_in(own[0]) if own else score
        return _Arithmetic(plus, score)

    def _pick(
        self, text: str, plain: str, throw: _Throw, limit: int, links: Sequence[Link], *, is_second: bool
    ) -> _Pick | None:
        """A throw whose outcomes have links or changes of their own."""
        limit = min(limit, throw.end + _OUTCOMES_WITHIN)
        outcomes = self._own_outcomes(plain, throw, limit, links)
        if not outcomes:
            return None
        kind, preamble = outcomes[0].kind, plain[throw.end : outcomes[0].start]
        arithmetic, dice = self._arithmetic(preamble), throw.dice or _likely_dice(outcomes)
        bonuses = [Bonus(add=arithmetic.plus)] if arithmetic.plus else []
        bonuses += [Bonus(add=arithmetic.score, why=self._rules.name_of(arithmetic.score))] if arithmetic.score else []
        roll = Roll.model_validate({"dice": dice, "as": THROW, "bonuses": bonuses})
        label = f"Roll {_DICE_WORDS[dice - 1]}" if len(self._rules.faces) == 6 else "Pick a number"
        label += f" {arithmetic.plus:+}" if arithmetic.plus else ""
        label += f" + {self._rules.name_of(arithmetic.score)}" if arithmetic.score else ""
        steps, possible, rival, against = [Step(roll=roll)], CASES[kind], "", ""
        if kind == "total":
            low, high = (dice * self._rules.faces[end] + arithmetic.plus for end in (0, -1))
            possible = range(low, high + 1 + (_MOST_SCORE if arithmetic.score else 0))
        elif kind == "double":
            steps = [Step(roll=roll.model_copy(update={"double_as": DOUBLE}))]
        elif against := self._rival(outcomes, throw.before + preamble):
            is_initial = self._search(self._words.initial, plain[throw.end : outcomes[0].end])
            steps.append(Step(set={AGAINST: f"initial_{against}" if is_initial else against}))
            rival = f"your {'initial ' if is_initial else ''}{self._rules.name_of(against)}"
            label += f" against {rival}"
        elif is_second or self._search(self._words.again, preamble):
            first = Step(roll=Roll.model_validate({"dice": dice, "as": AGAINST}))
            steps, rival = [first, Step(roll=roll.model_copy(update={"auto": True}))], "the first"
            label += " twice"
        else:
            return None
        outcomes = _settled(outcomes, possible)
        if not arithmetic.is_known or not all(outcome.cases for outcome in outcomes):
            return None
        spans = list(pairwise([*(outcome.start for outcome in outcomes), limit]))
        opened = self._opened(plain, outcomes, spans, [link for link in links if link.start >= throw.end], possible)
        # A section that is also linked from outside the outcomes stays open.
        free = {link.to for link in links if link not in opened}
        gates, applied = {}, []
        for to in {link.to for link in opened} - free:
            cases = {case for link, own in opened.items() if link.to == to for case in own}
            if len(cases) < len(possible):
                gates[to] = gate(kind, cases, possible, rival)
        for outcome, (_, end) in zip(outcomes, spans, strict=True):
            change = self._plain_change(text, plain, outcome.end, end, is_last=outcome is outcomes[-1])
            if change and len(outcome.cases) < len(possible):
                condition = gate(kind, outcome.cases, possible, rival).condition
                steps += [step.changed(if_=condition) for step in change.do]
                applied.append(change)
        option = Option(text=label, do=tuple(steps), once=True)
        return _Pick(option, gates, applied, against) if gates or applied else None

    def _rival(self, outcomes: Sequence[Outcome], preamble: str) -> str:
        """The one score with which the throw is compared."""
        named = {score for outcome in outcomes for score in outcome.scores}
        named = named or set(map(self._outcomes.score_called, self._pattern("{score}").findall(preamble)))
        return named.pop() if len(named) == 1 else ""

    def _own_outcomes(self, plain: str, throw: _Throw, limit: int, links: Sequence[Link]) -> list[Outcome]:
        """The outcomes of one kind that follow the throw."""
        outcomes: list[Outcome] = []
        for outcome in self._outcomes.read(plain, throw.end, limit, links):
            if not outcomes:
                if outcome.start > throw.end + _FIRST_OUTCOME_WITHIN:
                    break
                if outcome.kind == "score" and self._search(self._words.adds, plain[outcome.end : outcome.end + 12]):
                    break
                outcomes += [] if outcome.kind == "other" else [outcome]
            elif outcome.kind == outcomes[0].kind:
                outcomes.append(outcome)
            # After another condition, an "otherwise" belongs to that one.
            elif outcome.kind != "total" and not self._search(
                self._words.condition, plain[outcomes[-1].end : outcome.start]
            ):
                outcomes.append(outcome._replace(kind="other"))
        return outcomes

    def _opened(
        self,
        plain: str,
        outcomes: Sequence[Outcome],
        spans: Sequence[tuple[int, int]],
        links: Sequence[Link],
        possible: Sequence[int],
    ) -> dict[Link, set[int]]:
        """The cases that open each link of the outcomes. A case that leads to none of them opens them all."""
        ending_at = {link.end: link for link in links}
        trails = outcomes[0].start - 1 in ending_at
        taken = [ending_at.get(outcome.start - 1) if trails else None for outcome in outcomes]
        own: list[list[Link]] = []
        for outcome, (_, end), trailed in zip(outcomes, spans, taken, strict=True):
            if outcome is outcomes[-1]:
                end = min(end, _sentence_end(plain, outcome.end + 2))
            own.append([trailed] if trailed else [link for link in links if outcome.end <= link.start < end])
            own[-1] = [link for link in own[-1] if link is trailed or link not in taken]
        if not any(own[:-1]) and not own[-1] and not self._says_death(plain, *spans[0]):
            return {}
        after = [link for link in links if link.start >= outcomes[-1].end and not any(link in one for one in own)]
        opened: dict[Link, set[int]] = {}
        stray = set(possible).difference(*(outcome.cases for outcome in outcomes))
        for outcome, span, its_links in zip(outcomes, spans, own, strict=True):
            if not its_links and self._says_death(plain, span[0], min([span[1], *(link.start for link in after)])):
                continue
            if not its_links and not after:
                stray |= outcome.cases
            for link in its_links or after:
                opened.setdefault(link, set()).update(outcome.cases)
        return {link: cases | stray for link, cases in opened.items()}

    def _says_death(self, plain: str, start: int, end: int) -> bool:
        endings, said = self._language.endings, plain[start:end]
        return bool(self._search(endings.plain, self._pattern(self._words.condition).split(said[3:])[0]))

    def _plain_change(self, text: str, plain: str, start: int, end: int, *, is_last: bool) -> Option | None:
        """The loss that an outcome makes for certain."""
        end = min(end, _sentence_end(plain, start + 2) + 1) if is_last else end
        if doubt := self._pattern(self._words.depends).search(plain, start, end):
            end = max(start, *(plain.rfind(mark, start, doubt.start()) + 1 for mark in ".!?\n"))
        options = list(self._changes.find(text[start:end].replace("\n", " ")))
        changes = [(name, by) for option in options for step in option.do for name, by in (step.change or {}).items()]
        losses = [name for name, by in changes if name in self._rules.scores and isinstance(by, int) and by < 0]
        # Where more scores are named than were read, a part of the loss would be left out unseen.
        is_whole = len(options) == 1 and len(self._pattern("{score}").findall(plain, start, end)) == len(options[0].do)
        return options[0] if is_whole and len(losses) == len(options[0].do) else None


def _limits(throws: Sequence[_Throw], plain: str) -> dict[_Throw, int]:
    """Where the words about each throw end at the latest."""
    return dict(zip(throws, [*(throw.start for throw in throws[1:]), len(plain)], strict=False))


def _sentence_end(plain: str, place: int) -> int:
    end = _SENTENCE_END.search(plain, place, place + _SENTENCE_WITHIN)
    return end.start() if end else len(plain)


def _likely_dice(outcomes: Sequence[Outcome]) -> int:
    """How many "the dice" are: one, if the outcomes name a 1 and nothing over 6."""
    named = {case for one in outcomes if one.kind == "total" and len(one.cases) < 7 for case in one.cases}
    return 1 if 1 in named and max(named) <= 6 else 2


def _settled(outcomes: Sequence[Outcome], possible: Sequence[int]) -> list[Outcome]:
    """The outcomes up to the one that leaves no case out, each with only the cases that can come up."""
    settled, left = [], set(possible)
    for outcome in outcomes:
        if left:
            cases = left if outcome.kind == "other" else outcome.cases.intersection(possible)
            settled.append(outcome._replace(cases=frozenset(cases)))
            left = left - cases
    return settled
