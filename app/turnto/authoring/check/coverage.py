"""Finding sections whose text mentions a score, an item or the like for which the rule file has no rule."""

import re
from collections.abc import Iterator

from turnto.authoring.check.fault import Fault
from turnto.authoring.check.names import values_in
from turnto.book.model import Book, Item, Section, conditions_in
from turnto.book.prose import plain
from turnto.book.rulefile import RuleFile, SectionRules
from turnto.book.ruleset import RuleSet
from turnto.book.script import Step
from turnto.words import base_name

_ITEM_VERBS = {"give", "offer", "shop", "lose", "lose_all", "give_up", "reclaim", "wield", "enchant"}
_ITEM_VALUES = {"weapons", "backpack_items", "special_items", "special_weapons", "free_slots"}


def faults(book: Book, rules: RuleSet, rule_file: RuleFile) -> Iterator[Fault]:
    items = rules.items | book.items
    patterns = _patterns(items, rules)
    for number, section in book.sections.items():
        if section.by_hand:
            yield Fault(number, "Its links or foes are not those in the rule file, so it is played by hand.", False)
            continue
        words = _words(section, rules)
        covered = {*rule_file.sections.get(number, SectionRules()).flavour, *_topics_covered(section, rules, items)}
        for topic, pattern in patterns.items():
            missed = [found[0] for found in pattern.finditer(words) if found[0] and found[0] not in covered]
            if missed and topic not in covered:
                mend = f'Add its rule, or `flavour = ["{topic}"]` if it only sounds like one.'
                yield Fault(number, f"It speaks of {topic} (‘{missed[0]}’), and the rule file does not. {mend}", False)
    for number in sorted(rule_file.sections.keys() - book.sections.keys()):
        yield Fault(number, "The rule file has rules for it, but this edition has no such section.", False)


def _patterns(known: dict[str, Item], rules: RuleSet) -> dict[str, re.Pattern[str]]:
    """For each topic, a pattern for the words that mention it."""
    things = [name for name, item in known.items() if item.kind != "state" and not item.food]
    items = "|".join(re.escape(base_name(name)) for name in things)
    patterns = {
        "scores": "|".join(rules.name_of(score) for score in rules.scores),
        # A capital in mid-sentence is how the books mark a thing that counts.
        "items": rf"(?<=[a-z\d,] )(?:Special Item|(?<!Kai )Weapon|{items})s?\b",
        "gold": rf"\b(?:{'|'.join(['Gold (?:Crown|Piece)s?', 'Crowns', *map(str.title, rules.coins)])})\b",
        "meals": r"\bMeals?\b",
        "disciplines": rf"\b(?:{'|'.join(rules.disciplines)})\b",
        "ranks": rf"\b(?:Kai rank|[Rr]ank of (?:Kai )?(?:{'|'.join(rules.ranks)}))\b",
        "rolls": r"Random Number",
    }
    return {topic: re.compile(pattern) for topic, pattern in patterns.items()}


def _words(section: Section, rules: RuleSet) -> str:
    text = "\n".join(
        [plain(section.text), *map(plain, section.footnotes), *(choice.text for choice in section.choices)]
    )
    # A foe's figures, or the heading of a table of them, state no rule.
    skill, health = (re.escape(rules.name_of(score)) for score in (rules.skill, rules.health))
    return re.sub(rf"{skill}(?::? \d+\s+[A-Za-z]+:? \d+|\s+{health}\b)", "", text)


def _topics_covered(section: Section, rules: RuleSet, items: dict[str, Item]) -> Iterator[str]:
    """The topics that the section's rules deal with, and by name each discipline that they use."""
    values = set(values_in(section))
    for step in section.steps():
        values |= {*(step.change or step.set or ()), *step.scores, *(step.lose_all or ())}
        yield from _topics_of_step(step, rules, items)
    for test in conditions_in(section):
        yield from map(base_name, test.discipline)
        if test.has or test.lacks or test.wielding or test.weapon_kind or test.has_weapon or test.fought_with:
            yield from ("items", "meals")
        if test.circle:
            yield from (
                name for circle in test.circle if circle in rules.circles for name in rules.circles[circle].needs
            )
        if test.rank:
            yield "ranks"
    if values & {*rules.scores, "wounds", "dealt"}:
        yield "scores"
    if values & {"gold", "money", *rules.coins} or any(choice.pay for choice in section.choices):
        yield "gold"
    if values & {"discipline_count", "rank_number"}:
        yield "ranks"
    if values & {*_ITEM_VALUES, *rules.ammunition}:
        yield "items"
    if "meals" in values:
        yield "meals"


def _topics_of_step(step: Step, rules: RuleSet, items: dict[str, Item]) -> Iterator[str]:
    if step.verb in _ITEM_VERBS:
        yield from ("items", "meals")
    if step.bet or step.pay or step.shop or step.reclaim or (step.offer and step.offer.gold):
        yield "gold"
    if step.bet and step.bet.coin in rules.scores:
        yield "scores"
    if step.roll:
        yield "rolls"
        for bonus in rules.roll_bonuses.get(step.roll.kind or "", ()):
            yield from map(base_name, bonus.if_.discipline if bonus.if_ else ())
    if step.meal:
        yield from ("meals", "scores", "Backpack")
        yield from (name for name, rule in rules.disciplines.items() if rule.feeds)
    if fight := step.fight:
        yield from (name for modifier in fight.modifiers for name in (*modifier.immune, *modifier.with_power))
        if any(modifier.immune or modifier.power for modifier in fight.modifiers):
            # The text names the powers that still work, too.
            yield from (power.discipline for power in rules.powers.values())
        if any(modifier.barred or modifier.lent for modifier in fight.modifiers):
            yield "items"
        if (
            fight.modifiers
            or fight.double
            or fight.stop_on_wound
            or fight.stop_at_foe_health
            or fight.stop_at_health
            or not fight.lethal
        ):
            yield "scores"
        if fight.venom is not None or fight.stop_on_pick is not None:
            yield "rolls"
    given = [items[name] for name in step.gives if name in items]
    if any(item.use or item.skill or item.health or item.boost or item.each_section for item in given):
        yield "scores"
