"""Proteus's and Fighting Fantasy's combat: each side adds two dice to its skill, and the greater total wounds."""

from collections import Counter, defaultdict
from itertools import product

from turnto.book.ruleset import Column, RuleSet
from turnto.book.script import Foe
from turnto.rules.combat.round import Blow, Strike, Terms
from turnto.rules.dice import spelt


class OpposedDice:
    """The dice come in pairs: the foe's, the hero's, and then those of each foe who is held off."""

    ratio_name = "edge"
    usual_dice = 2
    foes_throw = True
    holds_foes_off = True
    evading_takes_a_round = False
    tests_any_score = True

    def dice_needed(self, terms: Terms) -> tuple[int, str]:
        throwers = [terms.foe.name, terms.fighter, *(foe.name for foe in terms.held_off)]
        return 2 * len(throwers), ", ".join(f"two for {name}" for name in throwers)

    def blow(self, rules: RuleSet, terms: Terms, faces: list[int]) -> Blow:
        hero, *foes = self.strikes(rules, terms, faces)
        return Blow(hero.wound, sum(foe.wound for foe in foes))

    def strikes(self, rules: RuleSet, terms: Terms, faces: list[int]) -> list[Strike]:
        foe_dice, hero_dice, *others = _pairs(faces)
        dealt, taken, _ = _duel(rules, terms, sum(foe_dice), sum(hero_dice))
        held_off = (
            Strike(dice, _wound_from(rules, foe, sum(dice), terms.skill + sum(hero_dice)))
            for foe, dice in zip(terms.held_off, others, strict=True)
        )
        return [Strike(hero_dice, dealt), Strike(foe_dice, taken), *held_off]

    def chances(self, rules: RuleSet, terms: Terms) -> dict[Blow, float]:
        ways = Counter(map(sum, product(rules.faces, repeat=2)))
        totals = {total: count / ways.total() for total, count in ways.items()}
        chances: dict[Blow, float] = defaultdict(float)
        for hero_dice, hero_chance in totals.items():
            so_far: dict[Blow, float] = defaultdict(float)
            for foe_dice, chance in totals.items():
                so_far[_duel(rules, terms, foe_dice, hero_dice)] += hero_chance * chance
            for foe in terms.held_off:
                before, so_far = so_far, defaultdict(float)
                for (blow, chance), (foe_dice, its_chance) in product(before.items(), totals.items()):
                    wound = _wound_from(rules, foe, foe_dice, terms.skill + hero_dice)
                    so_far[Blow(blow.foe_loss, blow.hero_loss + wound)] += chance * its_chance
            for blow, chance in so_far.items():
                chances[blow] += chance
        return chances

    def tell(self, terms: Terms, faces: list[int]) -> str:
        foe_dice, hero_dice, *others = _pairs(faces)
        duel = f"{terms.fighter} {_sum_told(hero_dice, terms.skill)} against {_sum_told(foe_dice, terms.foe.skill)}"
        held_off = (
            f"{foe.name} {_sum_told(dice, foe.skill)}" for foe, dice in zip(terms.held_off, others, strict=True)
        )
        return ", ".join([duel, *held_off])

    def report(self, round_: int, thrown: str, losses: str, remarks: list[str]) -> tuple[str, str]:
        # The dice take long to tell, so the result goes first.
        return f"Round {round_}: {losses}", "; ".join([thrown, *remarks])

    def results_table(self, rules: RuleSet) -> tuple[Column, ...]:
        return ()


def _pairs(faces: list[int]) -> list[list[int]]:
    return [faces[place : place + 2] for place in range(0, len(faces), 2)]


def _sum_told(dice: list[int], skill: int) -> str:
    return f"{spelt(dice)}+{skill}={sum(dice) + skill}"


def _duel(rules: RuleSet, terms: Terms, foe_dice: int, hero_dice: int) -> Blow:
    """The hero against the foe being fought."""
    hero_total = terms.skill + hero_dice
    dealt = rules.wound if hero_total > terms.foe.skill + foe_dice else 0
    return Blow(dealt, _wound_from(rules, terms.foe, foe_dice, hero_total))


def _wound_from(rules: RuleSet, foe: Foe, foe_dice: int, hero_total: int) -> int:
    if foe.skill + foe_dice <= hero_total:
        return 0
    return rules.wound if foe.damage is None else foe.damage
