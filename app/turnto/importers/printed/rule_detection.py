"""Telling from a book's own words which rule set it is played by."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable

from turnto.book.loading import bundled_rule_data, bundled_rules, load_rules, rule_set_ids
from turnto.book.ruleset import RuleSet
from turnto.importers.printed.language import Language
from turnto.importers.printed.phrases import NEVER, filled, folded, unaccented
from turnto.words import listed

_SAMPLE = 120_000
_SIGN_WORTH = 3
_SIX_SIDED = range(1, 7)
_ADVICE = "`--rules` names another rule set, or a file of your own."


def detect_rules(
    intro: str, text: str, language: Language, with_own_scores: Callable[[RuleSet], RuleSet]
) -> tuple[RuleSet, str]:
    """The nearest bundled rule set with the book's own scores, and a notice unless it fits. `text` is all of it."""
    evidence = _Evidence(intro[:_SAMPLE], text[:_SAMPLE], language)
    family = max(_families(), key=evidence.for_family)
    rules = with_own_scores(max(family, key=evidence.for_variant))
    return rules, evidence.notice_about(rules)


def _families() -> list[list[RuleSet]]:
    """The bundled rule sets in groups: one that extends no other, and after it all that descend from it."""
    families = defaultdict(list)
    for lineage in sorted(map(_lineage, rule_set_ids()), key=len):
        families[lineage[0]].append(load_rules(lineage[-1]))
    return [families[root] for root in sorted(families)]


def _lineage(name: str) -> list[str]:
    """The ids of the rule sets that this one descends from, the oldest first, and then its own."""
    path = bundled_rules(name)
    assert path is not None
    parent = bundled_rule_data(path).get("extends")
    return [*_lineage(parent), path.stem] if parent else [path.stem]


class _Evidence:
    """What a book's words say of its rules. Its `for_` methods give keys by which the greatest is the likeliest."""

    def __init__(self, intro: str, text: str, language: Language) -> None:
        self._language, self._text, words = language, folded(text), language.rules
        name = "|".join([*(re.escape(folded(name)) for name in language.foes.skill if " " in name), "[a-z]{3,12}"])
        # A word is taken for a score only where it is used as one, so "your strength fails" tells nothing.
        as_a_score = rf"\b(?:{words.before_score} ?\b({name})\b|({name})(?= {words.after_score}\b|'? ?:? ?[0-9]))"
        skill, health = (
            "|".join(unaccented(f"{name.upper()}|{name.title()}") for name in names if len(name) > 4) or NEVER
            for names in (language.foes.skill, (*language.foes.health, *language.foes.either))
        )
        pairs = (*re.findall(as_a_score, self._text), *re.findall(rf"\b({skill}) ({health})\b", unaccented(text)))
        self._score_names = Counter(name.lower() for pair in pairs for name in pair if name)
        rolls = re.finditer(filled(rf"\b{words.roll}", amount=f"(?P<amount>{language.amount})"), folded(intro))
        self._added_to_dice = {language.number_of(roll["amount"]) for roll in rolls}
        own_scores = re.finditer(rf"\b{words.before_own_score} ?([A-Z][A-Za-z]{{2,12}})\b", unaccented(text))
        self._tested_names = [text[slice(*match.span(1))] for match in own_scores]

    def for_family(self, family: list[RuleSet]) -> tuple[int, int, int]:
        root = family[0]
        mentions = sum(self._mentions(root, score) for score in root.scores)
        # Two systems may share their scores' names in a language, and then only their other words tell them apart.
        signs = len(re.findall(self._language.rules.signs.get(root.id, NEVER), self._text)) if mentions else 0
        # Where nothing else tells, a spare score does less harm than a missing one.
        return max(map(self._fight_mentions, family)), mentions + _SIGN_WORTH * signs, len(root.scores)

    def for_variant(self, rules: RuleSet) -> tuple[int, int, bool, bool]:
        others = [score for score in rules.scores if score not in (rules.skill, rules.health)]
        mentions = sum(self._mentions(rules, score) for score in others)
        # Only a book that prints its rules can show that it has no other score.
        has_no_other = bool(self._added_to_dice) and not others
        return self._fight_mentions(rules), mentions, self._rolls_agree(rules), has_no_other

    def notice_about(self, rules: RuleSet) -> str:
        """How the book differs from the rule set. Empty if it does not."""
        nearest, mentioned = (
            rules.title,
            [score for score in load_rules(rules.id).scores if self._mentions(rules, score)],
        )
        if len(mentioned) < 2:
            return f"This book's rules were not recognised, so it is played by the nearest: {nearest}. {_ADVICE}"
        if not self._rolls_agree(rules):
            return f"This book rolls its scores in another way than the nearest rules, {nearest}. {_ADVICE}"
        if unknown := self._unknown_scores(rules):
            return f"This book also uses {listed(unknown)}, which the nearest rules, {nearest}, lack. {_ADVICE}"
        return ""

    def _mentions(self, rules: RuleSet, score: str) -> int:
        return sum(self._score_names[name] for name in self._names(rules, score))

    def _names(self, rules: RuleSet, score: str) -> set[str]:
        return set(map(folded, self._language.names_of(rules, score)))

    def _fight_mentions(self, rules: RuleSet) -> int:
        return min(self._mentions(rules, rules.skill), self._mentions(rules, rules.health))

    def _rolls_agree(self, rules: RuleSet) -> bool:
        """Whether the book adds to its dice what the rules do. Only rolls of six-sided dice are read."""
        if not self._added_to_dice or rules.faces != _SIX_SIDED:
            return True
        return all(rules.scores[score].plus in self._added_to_dice for score in (rules.skill, rules.health))

    def _unknown_scores(self, rules: RuleSet) -> list[str]:
        known = {word for score in rules.scores for name in self._names(rules, score) for word in name.split()}
        others = Counter(
            name.title()
            for name in self._tested_names
            if folded(name) not in known and not re.fullmatch(self._language.rules.no_score, folded(name))
        )
        return [name for name, count in others.most_common(3) if count >= 2]
