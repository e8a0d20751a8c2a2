"""What a combat system must say. The rest of the referee asks this, and never which system it is."""

from typing import Protocol

from turnto.book.ruleset import Column, RuleSet
from turnto.rules.combat.round import Blow, Strike, Terms


class CombatSystem(Protocol):
    ratio_name: str
    """What the hero's skill less the foe's is called."""
    usual_dice: int
    """How many dice a roll has when the book does not say."""
    foes_throw: bool
    """Whether each foe has dice of its own in a round."""
    holds_foes_off: bool
    """Whether foes can come together, so that the hero fights one and holds off the rest."""
    evading_takes_a_round: bool
    """If not, it costs the rule set's `escape_cost`."""
    tests_any_score: bool
    """Whether the player may test a score that has no test of its own."""

    def dice_needed(self, terms: Terms) -> tuple[int, str]:
        """How many dice a round takes, and whose they are if that needs saying."""

    def blow(self, rules: RuleSet, terms: Terms, faces: list[int]) -> Blow:
        """What those faces do."""

    def strikes(self, rules: RuleSet, terms: Terms, faces: list[int]) -> list[Strike]:
        """The blow by who struck it: the hero, the foe being fought, and then each who is held off."""

    def chances(self, rules: RuleSet, terms: Terms) -> dict[Blow, float]:
        """Every blow that the dice can give, with its chance."""

    def tell(self, terms: Terms, faces: list[int]) -> str:
        """The throw in words."""

    def report(self, round_: int, thrown: str, losses: str, remarks: list[str]) -> tuple[str, str]:
        """A round's line in the log, and what follows it in brackets."""

    def results_table(self, rules: RuleSet) -> tuple[Column, ...]:
        """The table that the player may look up. Empty if there is none."""
