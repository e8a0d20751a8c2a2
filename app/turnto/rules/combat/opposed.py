"""Proteus's and Fighting Fantasy's combat: each side adds two dice to its skill, and the greater total wounds."""

from collections import Counter, defaultdict
from functools import lru_cache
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
        dealt, taken, _ = _duel(rules.wound, terms.foe, sum(foe_dice), terms.skill + sum(hero_dice))
        held_off = (
            Strike(dice, _wound_from(rules.wound, foe, sum(dice), terms.skill + sum(hero_dice)))
            for foe, dice in zip(terms.held_off, others, strict=True)
        )
        return [Strike(hero_dice, dealt), Strike(foe_dice, taken), *held_off]

    def chances(self, rules: RuleSet, terms: Terms) -> dict[Blow, float]:
        return _chances(rules.faces, rules.wound, terms.skill, terms.foe, tuple(terms.held_off))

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


@lru_cache(maxsize=256)
def _chances(faces: range, wound: int, skill: int, foe: Foe, held_off: tuple[Foe, ...]) -> dict[Blow, float]:
    """Kept, as the odds ask for the same ones after every round."""
    ways = Counter(map(sum, product(faces, repeat=2)))
    totals = {total: count / ways.total() for total, count in ways.items()}
    chances: dict[Blow, float] = defaultdict(float)
    for hero_dice, hero_chance in totals.items():
        so_far: dict[Blow, float] = defaultdict(float)
        for foe_dice, chance in totals.items():
            so_far[_duel(wound, foe, foe_dice, skill + hero_dice)] += hero_chance * chance
        for other in held_off:
            before, so_far = so_far, defaultdict(float)
            for (blow, chance), (foe_dice, its_chance) in product(before.items(), totals.items()):
                loss = _wound_from(wound, other, foe_dice, skill + hero_dice)
                so_far[Blow(blow.foe_loss, blow.hero_loss + loss)] += chance * its_chance
        for blow, chance in so_far.items():
            chances[blow] += chance
    return chances


def _pairs(faces: list[int]) -> list[list[int]]:
    return [faces[place : place + 2] for place in range(0, len(faces), 2)]


def _sum_told(dice: list[int], skill: int) -> str:
    return f"{spelt(dice)}+{skill}={sum(dice) + skill}"


def _duel(wound: int, foe: Foe, foe_dice: int, hero_total: int) -> Blow:
    """The hero against the foe being fought."""
    dealt = wound if hero_total > foe.skill + foe_dice else 0
    return Blow(dealt, _wound_from(wound, foe, foe_dice, hero_total))


def _wound_from(wound: int, foe: Foe, foe_dice: int, hero_total: int) -> int:
    if foe.skill + foe_dice <= hero_total:
        return 0
    return wound if foe.damage is None else foe.damage
