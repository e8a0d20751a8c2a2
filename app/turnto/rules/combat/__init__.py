"""Fights. Each combat system is one module behind `system.CombatSystem`, and `systems` picks a rule set's."""
