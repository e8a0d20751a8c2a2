"""Finding the scores that a book adds to its rule set, such as Fear or Time: their start, limit and test."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from turnto.book.base import MAX_FIGURE
from turnto.book.model import MAX_OWN_SCORES, ScoreRule
from turnto.book.ruleset import RuleSet
from turnto.importers.printed.language import Language
from turnto.importers.printed.links import sentences
from turnto.importers.printed.phrases import filled, folded
from turnto.words import slug

_NAME = r"(?P<name>[^\W\d_]{3,14}(?: [^\W\d_]{3,14})??)"
_LAST_WORDS = re.compile(r"(?:\b(\w+) )?\b(\w+):?$")
_SAMPLE = 120_000
_MOST_SENTENCES = 1500


def with_own_scores(rules: RuleSet, language: Language, told: Sequence[str], story: str) -> RuleSet:
    """The rules with the book's own scores. `told` is the paragraphs that may hold rules, and `story` the sections."""
    return rules.with_scores(_OwnScoreFinder(rules, language).find(told, story))


class _OwnScoreFinder:
    def __init__(self, rules: RuleSet, language: Language) -> None:
        self._rules, self._language, self._words = rules, language, language.own_scores
        self._fight_scores = set(map(folded, (*language.foes.skill, *language.foes.health, *language.foes.either)))
        self._known = {folded(name) for score in rules.scores for name in language.names_of(rules, score)}
        self._amount = rf"(?P<amount>{language.amount}|{self._words.zero})"
        self._roll = re.compile(filled(rf"\b{self._words.roll}", dice=rf"(?P<dice>{language.amount}|\d)"))

    def find(self, rules_text: Sequence[str], story: str) -> dict[str, ScoreRule]:
        printed = [one for paragraph in rules_text for one in sentences(paragraph)][:_MOST_SENTENCES]
        said, story = [folded(one) for one in printed], story[:_SAMPLE]
        low = folded(story)
        in_rules, in_story = self._names(" . ".join(printed), in_rules=True), self._names(story, in_rules=False)
        names = {folded(name): name for name in (*in_rules, *in_story)}
        uses = Counter(folded(name) for name in in_story.elements())
        if not names:
            return {}
        any_score = re.compile(
            rf"\b(?:{'|'.join(map(re.escape, sorted({*names, *self._known}, key=len, reverse=True)))})\b"
        )
        about = self._sentences_about(said, any_score)
        renamed = not all(
            any(name in about for name in map(folded, self._language.names_of(self._rules, score)))
            for score in (self._rules.skill, self._rules.health)
        )
        found = {}
        for key, name in names.items():
            if (renamed and key in self._fight_scores) or any(key != other and key in other.split() for other in names):
                continue
            own = about.get(key, [])
            start = self._start(key, own)
            if start or uses[key] >= (1 if own else 3):
                found[slug(key).replace("-", "_") or key] = self._rule(name, start, " ".join(own), low)
        return dict(list(found.items())[:MAX_OWN_SCORES])

    def _names(self, text: str, *, in_rules: bool) -> Counter[str]:
        """The names that are used as those of scores, and are printed as such names are."""
        words, low, names = self._words, folded(text), Counter[str]()
        for nearest, *other in self._words_beside_signs(low, in_rules=in_rules):
            word = text[slice(*nearest)]
            parts = [nearest, *(span for span in other if self._goes_with(word, text[slice(*span)]))]
            start, end = min(parts)[0], max(parts)[1]
            name, key = text[start:end], low[start:end]
            if not re.fullmatch(_NAME, name) or key in self._known or set(key.split()) <= self._known:
                continue
            if (words.no_scores | words.no_part) & set(key.split()):
                continue
            # Any word has a capital at the start of a sentence.
            is_first = not re.search(r"[\w,'’] ?$", text[max(0, start - 2) : start])
            has_capital = word.isupper() or (word[0].isupper() and (not is_first or text.startswith(":", end)))
            if has_capital or (in_rules and re.search(filled(words.defines, name=re.escape(key)), low)):
                names[name.title()] += 1
        return names

    def _words_beside_signs(self, low: str, *, in_rules: bool) -> Iterator[list[tuple[int, int]]]:
        """For each sign of a score, the places of up to two words beside it, the nearest first."""
        words = self._words
        before = rf"(?:{words.before}|{words.before_in_rules})" if in_rules else words.before
        after = rf"(?:{words.after}|{words.after_in_rules})" if in_rules else words.after
        for sign in re.finditer(rf"\b(?=\w){before}(?:(?<=')| )(?=(\w+)(?: (\w+))?)", low):
            yield [sign.span(group) for group in (1, 2) if sign[group]]
        for sign in re.finditer(rf" {after}\b", low):
            if last := _LAST_WORDS.search(low, max(0, sign.start() - 32), sign.start()):
                yield [last.span(group) for group in (2, 1) if last[group]]

    def _goes_with(self, word: str, other: str) -> bool:
        """Whether two words are one name, as WEREWOLF PROWESS is."""
        is_alike = other[0].isupper() and word.isupper() == other.isupper() and other.lower() != word.lower()
        low = folded(other)
        is_apart = low in self._language.things.stops or low in self._words.no_part or low in self._known
        return is_alike and other.isalpha() and len(other) > 2 and not is_apart

    def _sentences_about(self, said: Sequence[str], any_score: re.Pattern[str]) -> dict[str, list[str]]:
        """For each score, the sentences that name it, and those that name none and lean on such a one."""
        about: dict[str, list[str]] = {}
        named = [list(dict.fromkeys(any_score.findall(sentence))) for sentence in said]
        last: list[str] = []
        reach = 0
        for place, sentence in enumerate(said):
            ahead = next((at for at in range(place + 1, min(place + 3, len(said))) if named[at]), None)
            leans_on = ahead is not None and re.match(rf"\W*{self._words.this_is}", said[ahead])
            if named[place] and reach > 0 and re.search(self._words.like, sentence):
                reach = 1
            elif named[place]:
                last, reach = named[place], 3
            elif (
                ahead is not None
                and leans_on
                and (self._roll.search(sentence) or re.search(self._words.plus, sentence))
            ):
                last, reach = named[ahead][:1], 1
            for name in last if reach > 0 else ():
                about.setdefault(name, []).append(sentence)
            reach -= 1
        return about

    def _start(self, name: str, own: Sequence[str]) -> tuple[int, int] | None:
        """The dice that are rolled for it and what is added, if the rules say."""
        words = self._words
        for place, sentence in enumerate(own):
            roll = self._roll.search(sentence)
            following = " ".join([sentence[roll.end() :], *own[place + 1 : place + 2]]) if roll else ""
            if (
                roll
                and not re.search(rf"\b{words.test}", sentence)
                and not re.search(rf"\b{words.compares}", following[:70])
            ):
                plus = re.match(rf"[^.]{{0,40}}?(?:\. *)?(?:\w+ )?{words.plus} ?{self._amount}", following)
                return min(6, self._language.number_of(roll["dice"])), self._number(plus) if plus else 0
        return None if (fixed := self._figure(words.starts_at, name, " ".join(own))) is None else (0, fixed)

    def _figure(self, phrases: str, name: str, text: str) -> int | None:
        """The number in the first of those phrases to be said."""
        amount = rf"({self._language.amount}|{self._words.zero}\b)"
        match = re.search(filled(rf"\b{phrases}", name=re.escape(name), number=amount), text)
        return self._value(next(filter(None, match.groups()), "0")) if match else None

    def _number(self, match: re.Match[str]) -> int:
        return self._value(match["amount"])

    def _value(self, amount: str) -> int:
        return 0 if re.fullmatch(self._words.zero, amount) else min(MAX_FIGURE, self._language.number_of(amount))

    def _rule(self, name: str, start: tuple[int, int] | None, own: str, story: str) -> ScoreRule:
        words, key = self._words, folded(name)
        dice, plus = start or (0, 0)

        def says(phrases: str, text: str = own) -> bool:
            return bool(re.search(filled(rf"\b{phrases}", name=re.escape(key)), text))

        from_zero = bool(dice) and self._figure(words.starts_at, key, own) == 0
        most = self._figure(words.at_most, key, own) or 0
        most = most if most > plus and not from_zero else 0
        is_capped = (
            bool(most) or from_zero or (not says(words.no_limit) and bool(dice or (plus and says(words.capped))))
        )
        is_tested = says(words.tested) or says(words.tested, story)
        test_roll = next(
            (
                roll
                for one in own.split(". ")
                if re.search(rf"\b{words.test}", one) and (roll := self._roll.search(one))
            ),
            None,
        )
        test_dice = min(6, self._language.number_of(test_roll["dice"])) if test_roll else 2
        return ScoreRule(
            name=name,
            dice=dice,
            plus=plus,
            most=most,
            from_zero=from_zero,
            uncapped=not is_capped,
            test_dice=test_dice if is_tested else 0,
            test_cost=1 if is_tested and says(words.test_costs) and not says(words.test_is_free) else 0,
        )
