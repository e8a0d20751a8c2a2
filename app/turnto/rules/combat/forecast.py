"""Following a fight to all its ends at once, with the arithmetic that fights its rounds. Nothing is sampled."""

from __future__ import annotations

from collections import Counter, defaultdict
from functools import cache
from itertools import product
from typing import Literal, NamedTuple

from turnto.book.base import UNBOUNDED, bounds, within
from turnto.book.script import Outcome, names_in
from turnto.rules import powers
from turnto.rules.combat.round import KILL, Exchange, Terms, bites, exchange, verdict
from turnto.rules.combat.systems import system_of
from turnto.rules.combat.terms import Cover, cover_now, every_modifier, health_at_stake, standing, terms_of
from turnto.rules.conditions import amount
from turnto.rules.context import Context
from turnto.state import Fight

# Far above any printed fight. It keeps a foe typed in with 9,999 health from freezing the screen.
_MOST_STANDINGS = 150_000
# How far to follow terms that change in every round.
_LONGEST_FIGHT = 100
_ROUND_NAMES = {"round", "rounds"}
Standing = tuple[int, int, Cover]
"""Foes still to fight, the health of the present one, and the hero's cover."""
Chances = list[float]
"""For each health that the hero may have, from 0 up."""
Results = dict[Exchange, float]


class End(NamedTuple):
    """One way for a fight to end. The figures are 0 unless the forecast was asked to tell ends apart by them."""

    outcome: Outcome | Literal["dead"]
    rounds: int = 0
    dealt: int = 0


def forecast(
    context: Context, fight: Fight, *, rounds_told: int = 0, tell_dealt: bool = False
) -> dict[End, Chances] | None:
    """For each end of the fight, the chances of the hero's health then. None if they cannot be worked out.

    Ends are told apart by their round up to `rounds_told`, and all later ones count as the round after that.
    """
    if any(modifier.reads() & context.rules.moving_values for modifier in every_modifier(context, fight)):
        return None
    varying = max(0, _last_special_round(context, fight) - fight.round, rounds_told - fight.round)
    doubles, counts = _covers_ahead(context, fight)
    standings = health_at_stake(context, fight) * sum(fight.health) * len(doubles) * len(counts)
    if standings * (1 + varying // 4) > _MOST_STANDINGS:
        return None
    return _Forecast(context, fight, tell_rounds=rounds_told > 0, tell_dealt=tell_dealt).ends(varying)


def _covers_ahead(context: Context, fight: Fight) -> tuple[range, range]:
    """The double's healths and the counts of wounds that may yet come, each in the order of its coming."""
    most = max((modifier.first_wounds or 0 for modifier in every_modifier(context, fight)), default=0)
    return range(fight.double, -1, -1), range(fight.counted_wounds, max(most, fight.counted_wounds) + 1)


def _last_special_round(context: Context, fight: Fight) -> int:
    """After this round, every round is fought on the same terms."""
    marks = [fight.encounter.stop_after or 0]
    if (power := powers.switched_on(context)) and power.once:
        marks.append(fight.round + 1)
    for modifier in every_modifier(context, fight):
        if modifier.rounds is not None:
            marks += [bound for bound in bounds(modifier.rounds) if bound < UNBOUNDED]
        amounts = [modifier.skill, *(other for _, _, other in modifier.comparisons())]
        if any(names_in(read) & _ROUND_NAMES for read in amounts):
            marks.append(fight.round + _LONGEST_FIGHT)
        for kills in range(len(fight.health)):
            then = context.assuming(kills=kills)
            marks += [amount(then, other) + 1 for _, name, other in modifier.comparisons() if name in _ROUND_NAMES]
    return max(marks)


class _Forecast:
    """Spreads the chance of the present standing over all the ways that the fight can end."""

    def __init__(self, context: Context, fight: Fight, *, tell_rounds: bool, tell_dealt: bool) -> None:
        self.context, self.fight = context, fight
        self.tell_rounds, self.tell_dealt = tell_rounds, tell_dealt
        self.order = [fight.target, *(place for place in standing(fight) if place != fight.target)]
        self.health = health_at_stake(context, fight)
        self.bands = _health_bands(context, self.health)
        self.ended: dict[End, Chances] = defaultdict(self._nothing)
        self.terms, self.exchanges = cache(self._terms), cache(self._exchanges)

    def _nothing(self) -> Chances:
        return [0.0] * (self.health + 1)

    def ends(self, varying_rounds: int) -> dict[End, Chances]:
        fight = self.fight
        going: dict[Standing, Chances] = defaultdict(self._nothing)
        going[len(self.order), fight.health[fight.target], cover_now(fight)][-1] = 1.0
        round_ = fight.round + 1
        for _ in range(varying_rounds):
            before, going = going, defaultdict(self._nothing)
            for now, chances in before.items():
                for band in self.bands:
                    results = self._after_opening(round_, now, band) or self.exchanges(
                        round_, now[0], band, _as_terms_see(now[2])
                    )
                    self._spread(now, chances, band, results, round_, going)
            round_ += 1
        if going:
            self._run_down(going, round_)
        return self.ended

    def _run_down(self, going: dict[Standing, Chances], round_: int) -> None:
        """With the terms fixed, a round that hurts no one only repeats, and all others lead to a lower standing."""
        covers = [Cover(*cover) for cover in product(*_covers_ahead(self.context, self.fight))]
        telling = cache(lambda foes, band, cover: _given_a_change(self.exchanges(round_, foes, band, cover)))
        for foes in range(len(self.order), 0, -1):
            for foe_health, cover in product(range(self.fight.health[self.order[-foes]], 0, -1), covers):
                now = foes, foe_health, cover
                if chances := going.pop(now, None):
                    for band in self.bands:
                        results = self._after_opening(round_, now, band) or telling(foes, band, _as_terms_see(cover))
                        _count_in_drains(chances, band, results, self.fight.encounter.stop_at_health)
                        self._spread(now, chances, band, results, round_, going)

    def _terms(self, round_: int, foes: int, band: range, cover: Cover) -> Terms:
        upright = self.order[-foes:]
        return terms_of(self.context, self.fight, round_, upright[0], sorted(upright), band.start, cover)

    def _exchanges(self, round_: int, foes: int, band: range, cover: Cover) -> Results:
        """What a round's blows can come to, with what the hero loses before them counted in his loss."""
        rules, encounter, terms = self.context.rules, self.fight.encounter, self.terms(round_, foes, band, cover)
        venomous = [face for face in rules.faces if encounter.venom is not None and within(face, encounter.venom)]
        results: Results = defaultdict(float)
        for blow, chance in system_of(rules).chances(rules, terms).items():
            fatal = len(venomous) / len(rules.faces) if bites(encounter, terms, blow) else 0
            for poisoned, share in ((False, 1 - fatal), (True, fatal)):
                if share:
                    result = exchange(encounter, terms, blow, poisoned=poisoned)
                    results[result._replace(hero_loss=result.hero_loss + terms.price)] += chance * share
        return results

    def _after_opening(self, round_: int, now: Standing, band: range) -> Results | None:
        """What a round can come to if a power's strike opens it. A foe who falls to that strikes no blow."""
        foes, foe_health, cover = now[0], now[1], _as_terms_see(now[2])
        terms = self.terms(round_, foes, band, cover)
        if not terms.opening:
            return None
        harms = Counter(map(terms.opening.harm_of, product(self.context.rules.faces, repeat=terms.opening.dice)))
        results: Results = defaultdict(float)
        for harm, ways in harms.items():
            blows = self.exchanges(round_, foes, band, cover) if harm < foe_health else {Exchange(0, terms.price): 1.0}
            for result, share in blows.items():
                foe_loss = min(result.foe_loss + harm, foe_health)
                results[result._replace(foe_loss=foe_loss)] += share * ways / harms.total()
        return results

    def _spread(
        self,
        now: Standing,
        chances: Chances,
        band: range,
        results: Results,
        round_: int,
        going: dict[Standing, Chances],
    ) -> None:
        """Fights one round from a standing, for each health in the band."""
        encounter, (foes, foe_health, cover) = self.fight.encounter, now
        felled = self.ended[End(verdict(encounter, round_, health=0, foe_health=foe_health) or "dead")]
        for result, share in results.items():
            foe_loss, hero_loss, stops, double_loss, counted = result
            covered = cover.after(result) if double_loss or counted else cover
            then = foes, foe_health - foe_loss, covered
            if foe_loss >= foe_health:
                then = foes - 1, self.fight.health[self.order[1 - foes]] if foes > 1 else 0, covered
            felled[0] += sum(chances[band.start : min(band.stop, hero_loss + 1)]) * share
            # The survivors are parted where the fight stops for a hero who is brought that low.
            low, high = max(band.start, hero_loss + 1), band.stop
            middle = min(max(low, hero_loss + encounter.stop_at_health + 1), high)
            for first, last in ((low, middle), (middle, high)):
                if first < last:
                    outcome = verdict(encounter, round_, health=first - hero_loss, foe_health=then[1], stops=stops)
                    after = self.ended[self._end(outcome, round_, now, foe_loss)] if outcome else going[then]
                    for left, chance in enumerate(chances[first:last], first - hero_loss):
                        if chance:
                            after[left] += chance * share

    def _end(self, outcome: Outcome | Literal["dead"], round_: int, now: Standing, last_loss: int) -> End:
        dealt = 0
        if self.tell_dealt:
            fight, (foes, foe_health, _) = self.fight, now
            reached = sum(fight.health[place] for place in self.order[: len(self.order) - foes + 1])
            dealt = fight.dealt + reached - foe_health + (foe_health if last_loss >= KILL else last_loss)
        return End(outcome, round_ if self.tell_rounds else 0, dealt)


def _as_terms_see(cover: Cover) -> Cover:
    """The terms ask only whether the double stands, so all its healths share them."""
    return cover._replace(double=1) if cover.double > 1 else cover


def _health_bands(context: Context, health: int) -> list[range]:
    """The hero's healths, parted where the terms of a round change with them. The highest come first."""
    power, top = powers.switched_on(context), health + 1
    least = min(powers.least_health(power), top) if power else top
    return [band for band in (range(least, top), range(least)) if band]


def _given_a_change(results: Results) -> Results:
    """The chances of the results in which something happens, given that something does."""
    telling = {result: share for result, share in results.items() if any(result)}
    total = sum(telling.values())
    return {result: share / total for result, share in telling.items()}


def _count_in_drains(chances: Chances, band: range, results: Results, stop_at: int) -> None:
    """Adds in the rounds that hurt the hero alone, which come back to the same standing unless they end the fight."""
    drains = [(result.hero_loss, share) for result, share in results.items() if result == Exchange(0, result.hero_loss)]
    for health in reversed(band):
        for loss, share in drains:
            if health - loss > stop_at:
                chances[health - loss] += chances[health] * share
