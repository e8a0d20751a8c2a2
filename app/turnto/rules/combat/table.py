"""Lone Wolf's combat: one throw is looked up under the ratio, and both sides lose what the table says."""

from turnto.book.ruleset import Column, RuleSet
from turnto.rules.combat.round import KILL, Blow, Strike, Terms


class ResultsTable:
    ratio_name = "ratio"
    usual_dice = 1
    foes_throw = False
    holds_foes_off = False
    evading_takes_a_round = True
    tests_any_score = False

    def dice_needed(self, terms: Terms) -> tuple[int, str]:
        return 1, ""

    def blow(self, rules: RuleSet, terms: Terms, faces: list[int]) -> Blow:
        [pick] = faces
        foe_loss, hero_loss = rules.column(terms.ratio).losses[pick - rules.faces[0]]
        return Blow(KILL if foe_loss == "K" else foe_loss, KILL if hero_loss == "K" else hero_loss, pick)

    def strikes(self, rules: RuleSet, terms: Terms, faces: list[int]) -> list[Strike]:
        blow = self.blow(rules, terms, faces)
        return [Strike(faces, blow.foe_loss), Strike([], blow.hero_loss)]

    def chances(self, rules: RuleSet, terms: Terms) -> dict[Blow, float]:
        return {self.blow(rules, terms, [pick]): 1 / len(rules.faces) for pick in rules.faces}

    def tell(self, terms: Terms, faces: list[int]) -> str:
        return f"picked {faces[0]}"

    def report(self, round_: int, thrown: str, losses: str, remarks: list[str]) -> tuple[str, str]:
        return f"Round {round_}, {thrown}: {losses}", "; ".join(remarks)

    def results_table(self, rules: RuleSet) -> tuple[Column, ...]:
        return rules.table
