"""A fight as a scene: the hero facing a foe across the dice, the other foes, and the terms or the outcome."""

from typing import NamedTuple

from turnto.ui.panes.dice import Size, dice, side_by_side
from turnto.ui.panes.flashing import BEATS
from turnto.ui.panes.wounds import wounded_gauge
from turnto.ui.typeset import Line, Span, clip, spread, width_of, wrap
from turnto.view.models import Fighter, FightView
from turnto.words import counted

_OUTCOMES = {
    "won": ("VICTORY", "good"),
    "evaded": ("ESCAPED", "info"),
    "stopped": ("THE FIGHT STOPS", "accent"),
    "lost": ("DEFEAT", "bad"),
}
_MOST_OTHER_FOES: dict[Size, int] = {"small": 1, "medium": 2, "large": 7}
_GAP = 2
_WIDEST_CLASH = 24


class Scene(NamedTuple):
    fight: FightView
    width: int
    size: Size
    pips: bool
    with_dice: bool
    """False while a later throw, such as a test of luck, is on show."""
    beats_left: int

    def lines(self) -> list[Line]:
        fight = self.fight
        if self.size == "small":
            return [*self._roll_call([fight.hero, self._foe]), *self._last_lines()]
        facing = self._across_both_throws() if fight.foes_throw else self._across_one_die()
        others = self._roll_call([])
        if self.size == "large":
            return [[], *facing, *([*others, []] if others else []), *self._last_lines(), []]
        return [*facing, *others, *self._last_lines()]

    @property
    def _foe(self) -> Fighter:
        return self.fight.foes[self.fight.target]

    @property
    def _strikes(self) -> str:
        return "double strikes" if self.fight.shows_double else "you strike"

    def _across_one_die(self) -> list[Line]:
        die = self._dice(self.fight.hero, count=1)
        width = (self.width - width_of(die[0])) // 2 - _GAP
        sides = []
        for fighter in (self.fight.hero, self._foe):
            skill: Line = [(f"{self.fight.skill_name} ", "dim"), (str(fighter.skill), "")]
            side = [*self._side(fighter, width), clip(skill, width)]
            sides.append([[], *side] if self.size == "large" else side)
        return side_by_side([sides[0], die, sides[1]], _GAP)

    def _across_both_throws(self) -> list[Line]:
        hero, foe, width = self.fight.hero, self._foe, self.width // 2 - _GAP
        lines = side_by_side([self._side(hero, width), self._side(foe, width)], self.width - 2 * width)
        if not self.with_dice or (self.fight.outcome and not hero.dice):
            return lines
        left, right = self._dice(hero, count=2), self._dice(foe, count=2)
        between = min(_WIDEST_CLASH, self.width - 2 * width_of(left[0]))
        middle = [_centred(line, between) for line in self._clash()]
        throws = side_by_side([left, [[], *middle] if self.size == "large" else middle, right], 0)
        return lines + [_centred(line, self.width) for line in throws]

    def _clash(self) -> list[Line]:
        """What stands between the two throws: the totals, how they were made, and who struck whom."""
        hero, foe = self.fight.hero, self._foe
        if not (hero.dice and foe.dice):
            return [[], [("against", "dim")], []]
        if foe.lost and foe.dealt:
            arrow, words, roles = "◄━►", "both are hurt", "accent"
        elif foe.lost:
            arrow, words, roles = "━━►", self._strikes, "good"
        elif foe.dealt:
            arrow, words, roles = "◄━━", "double is struck" if self.fight.shows_double else "you are struck", "bad"
        else:
            arrow, words, roles = "─┼─", "no wound", "dim"
        sums = [f"{sum(one.dice)}+{one.total - sum(one.dice)}" for one in (hero, foe)]
        return [
            [(f"{sums[0]:>5}     {sums[1]:<5}", "dim")],
            [(f"{hero.total:>3}  ", "bold"), (arrow, f"{roles} bold"), (f"  {foe.total:<3}", "bold")],
            [(words, roles)],
        ]

    def _dice(self, fighter: Fighter, count: int) -> list[Line]:
        return dice(fighter.dice or [None] * count, self.size, pips=self.pips, lit=self._dice_are_lit)

    @property
    def _dice_are_lit(self) -> bool:
        return self.with_dice and self.beats_left > 1

    def _side(self, fighter: Fighter, width: int) -> list[Line]:
        """A fighter's name and loss, over a gauge."""
        name = (fighter.name, "bold") if fighter.health else (f"† {fighter.name}", "dim")
        figures = f" {_health(fighter):>{2 * len(str(fighter.initial_health)) + 1}}"
        bar = self._gauge(fighter, width - len(figures))
        return [spread([name], [self._loss(fighter)], width), [*bar, (figures, "")]]

    def _gauge(self, fighter: Fighter, width: int) -> Line:
        roles = None if fighter is self.fight.hero else "bad"
        return wounded_gauge(fighter.health, fighter.initial_health, fighter.lost, width, self.beats_left, roles)

    def _loss(self, fighter: Fighter) -> Span:
        return (f"-{fighter.lost}" if fighter.lost > 0 else "", "bad bold reverse" if self.beats_left else "bad bold")

    def _roll_call(self, first: list[Fighter]) -> list[Line]:
        """A line for each of `first` and for each other foe. Where there are too many, one line sums up the rest."""
        others = [foe for foe in self.fight.foes if foe is not self._foe]
        most, rest = _MOST_OTHER_FOES[self.size], []
        if len(others) > most:
            others.sort(key=lambda foe: (not foe.lost, not foe.dealt, not foe.health))
            others, rest = others[: most - 1], others[most - 1 :]
        fighters = first + others
        if not fighters:
            return []
        names = [clip(self._name(one), max(9, self.width // 4 + 2)) for one in fighters]
        figures: list[Line] = [[(_health(one), ""), (" ", ""), self._loss(one)] for one in fighters]
        deeds = [self._deed(one) for one in fighters]
        taken = sum(max(map(width_of, column)) + 1 for column in (names, figures))
        # Room is kept for the longest deed, so that the gauges do not jump when the dice appear.
        longest_deed = 8 if self.size == "small" else 22
        gauges = [self._gauge(one, max(3, min(20, self.width - taken - longest_deed))) for one in fighters]
        lines = side_by_side([names, gauges, figures, deeds], 1)
        return [clip(line, self.width) for line in ([*lines, _summary(rest)] if rest else lines)]

    def _name(self, fighter: Fighter) -> Line:
        if not fighter.health:
            return [(f"† {fighter.name}", "dim")]
        if fighter is self._foe:
            return [("» ", "accent"), (fighter.name, "bold")]
        return [(fighter.name, "bold" if fighter is self.fight.hero else "")]

    def _deed(self, fighter: Fighter) -> Line:
        """A fighter's throw in the last round, and what came of it."""
        thrown = dice(fighter.dice, "small", pips=self.pips, lit=self._dice_are_lit)[0] if fighter.dice else []
        if thrown and self.size != "small":
            thrown.append((f" {fighter.total} ", "dim"))
        if fighter is self.fight.hero or fighter is self._foe:
            return thrown
        if self.size == "small":
            return [(f"hits -{fighter.dealt}", "bad")] if fighter.dealt > 0 else thrown
        if fighter.dealt > 0:
            return [*thrown, (f"hits {'it' if self.fight.shows_double else 'you'} -{fighter.dealt}", "bad")]
        if fighter.lost:
            return [*thrown, (self._strikes, "good")]
        if not fighter.health or self.fight.outcome:
            return []
        return [*thrown, ("held off" if thrown or (self.fight.together and self.fight.foes_throw) else "waits", "dim")]

    def _last_lines(self) -> list[Line]:
        """The next round's ratio with its parts, or how the fight ended."""
        fight = self.fight
        if fight.outcome:
            return [self._banner(*_OUTCOMES[fight.outcome])]
        bonuses = [(f" {bonus:+} {why}".rstrip(), "good" if bonus > 0 else "bad") for why, bonus in fight.bonuses]
        against = [(f" against {fight.foe_skill}: ", "dim"), (fight.ratio_words, "bold")]
        # Beside the one die, each side has named the skill already.
        skill = f"{fight.skill_name} " if fight.foes_throw else ""
        relief = [("Now you fight. ", "accent bold")] if fight.shows_double and not fight.double else []
        lines = wrap([*relief, (skill, "dim"), (str(fight.base_skill), ""), *bonuses, *against], self.width)
        lines += [line for words in fight.ignored for line in wrap([(words, "info")], self.width)]
        return lines if self.size == "small" else [_centred(line, self.width) for line in lines]

    def _banner(self, word: str, colour: str) -> Line:
        """The outcome on a rule. In a flash its colour runs out from the middle."""
        words = f" {word} after {counted(self.fight.round, 'round')} " if self.fight.round else f" {word} "
        arm = max(0, self.width - len(words)) // 2
        unlit = arm * self.beats_left // (BEATS + 1)
        rule = [("━" * unlit, "rule"), ("━" * (arm - unlit), colour)]
        return [*rule, (words, f"{colour} bold reverse" if self.beats_left else f"{colour} bold"), *reversed(rule)]


def _health(fighter: Fighter) -> str:
    return f"{fighter.health}/{fighter.initial_health}"


def _summary(foes: list[Fighter]) -> Line:
    line = [(f"{len(foes)} more, {sum(1 for foe in foes if not foe.health) or 'none'} down", "dim")]
    if blows := [foe.dealt for foe in foes if foe.dealt > 0]:
        line.append((f": {len(blows)} hit you -{sum(blows)}", "bad"))
    return line


def _centred(line: Line, width: int) -> Line:
    line = clip(line, width)
    spare = width - width_of(line)
    return [(" " * (spare // 2), ""), *line, (" " * (spare - spare // 2), "")]
