"""The combat systems, by the name that a rule set's `combat` gives."""

from turnto.book.ruleset import RuleSet
from turnto.rules.combat.opposed import OpposedDice
from turnto.rules.combat.system import CombatSystem
from turnto.rules.combat.table import ResultsTable

_SYSTEMS: dict[str, CombatSystem] = {"table": ResultsTable(), "opposed": OpposedDice()}


def system_of(rules: RuleSet) -> CombatSystem:
    return _SYSTEMS[rules.combat]
