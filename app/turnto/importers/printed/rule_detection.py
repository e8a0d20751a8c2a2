"""Telling from a book's own words which rule set it is played by."""

import re
from collections import Counter

from turnto.book.loading import load_rules
from turnto.book.ruleset import RuleSet
from turnto.importers.printed.foes import names_of
from turnto.importers.printed.ocr import AMOUNT, number_of
from turnto.words import listed

_FAMILIES = (
    ("fighting-fantasy",),
    ("proteus", "proteus-1", "proteus-10", "proteus-12", "proteus-14"),
    ("lone-wolf",),
)
_NAME = r"(combat skill|[a-z]{3,12})"
# A word is taken for a score only where it is used as one, so "your strength fails" tells nothing.
_AS_A_SCORE = re.compile(
    rf"\b(?:(?:test your|initial|points? (?:of|from your|to your)|(?:lose|gain|add|deduct) \w{{1,5}}(?! point))"
    rf" {_NAME}\b"
    rf"|{_NAME}(?= (?:scores?|points?|rating)\b|:? ?[0-9]))",
    re.I,
)
_TABLE_HEADER = re.compile(r"\b(SKILL|DEXTERITY|Skill|Dexterity) (STAMINA|STRENGTH|Stamina|Strength)\b")
_ROLL = re.compile(
    rf"\b(?:roll|throw) (?:one|two|a|1|2) (?:six-sided )?di(?:ce|e)\b[^.]{{0,30}}\.? ?"
    rf"(?:and |then )?add (?!a )({AMOUNT})",
    re.I,
)
_OTHER_SCORE = re.compile(r"\b(?:[Tt]est your|[Ii]nitial) ([A-Z][A-Za-z]{2,12})\b")
_SAMPLE = 120_000


def detect_rules(intro: str, text: str) -> tuple[RuleSet, str]:
    """The nearest rule set, and a notice for the player unless it fits. `text` is the whole book."""
    text = text[:_SAMPLE]
    pairs = (*_AS_A_SCORE.findall(text), *_TABLE_HEADER.findall(text))
    uses = Counter(name.lower() for pair in pairs for name in pair if name)

    def used(rules: RuleSet, score: str) -> int:
        return sum(uses[name.lower()] for name in names_of(rules, score))

    def fight_evidence(rules: RuleSet) -> tuple[int, int]:
        return min(used(rules, rules.skill), used(rules, rules.health)), sum(
            used(rules, score) for score in rules.scores
        )

    family = max(_FAMILIES, key=lambda ids: fight_evidence(load_rules(ids[0])))
    added = {number_of(amount) for amount in _ROLL.findall(intro[:_SAMPLE])}

    def rolls_agree(rules: RuleSet) -> bool:
        return (
            not added
            or rules.combat == "table"
            or all(rules.scores[score].plus in added for score in (rules.skill, rules.health))
        )

    def fit(rules: RuleSet) -> tuple[int, bool, bool]:
        thirds = [score for score in rules.scores if score not in (rules.skill, rules.health)]
        # Only a book that prints its rules can show that it has no third score.
        return sum(used(rules, score) for score in thirds), rolls_agree(rules), bool(thirds) != bool(added)

    rules = max(map(load_rules, family), key=fit)
    known = {name.lower() for score in rules.scores for name in names_of(rules, score)} | {"combat"}
    others = Counter(name.title() for name in _OTHER_SCORE.findall(text) if name.lower() not in known)
    unknown = [name for name, count in others.most_common(3) if count >= 2 and name not in ("Score", "Scores")]
    advice = "`--rules` names another rule set, or a file of your own."
    if not fight_evidence(rules)[0] and sum(bool(used(rules, score)) for score in rules.scores) < 2:
        return rules, f"This book's rules were not recognised, so it is played by the nearest: {rules.title}. {advice}"
    if not rolls_agree(rules):
        return rules, f"This book rolls its scores in another way than the nearest rules, {rules.title}. {advice}"
    if unknown:
        return rules, f"This book also uses {listed(unknown)}, which the nearest rules, {rules.title}, lack. {advice}"
    return rules, ""
