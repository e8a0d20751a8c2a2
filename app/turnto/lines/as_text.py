"""A reply as plain lines that read well aloud: no drawing, no escape codes, and nothing said twice."""

from turnto.book.prose import plain
from turnto.lines.console import Console, Reply
from turnto.view import paper, past, wording
from turnto.view.models import GameView, Row
from turnto.words import counted

_OUTFIT_BY_HAND = (
    "Make the kit what the book gives you with `add ITEM`, `remove ITEM`, `set meals N` and `set gold N`, then `start`."
)
_DISCIPLINES_BY_HAND = "`learn X` enters a discipline."
_ON_PAPER = (
    "turn N: Turn to section N. `turn N north` also records the way.",
    "eat: Eat a Meal",
    "enemy, add, change, note: A foe, an item, a wound or a gain, a note. `help` has the rest.",
)
_WAYS_BACK = "`retry` goes back to your last choice with fresh dice. `undo`, `rewind N` and `restart` work too."


class Narrator:
    """Tells each reply. It remembers what it has told, and repeats a section or its offers only when asked."""

    def __init__(self, console: Console) -> None:
        self.console = console
        self._place: object = None
        self._offers: list[str] = []

    def tell(self, reply: Reply) -> str:
        if not reply.news:
            return self._answer(reply)
        if not self.console.session.manuscript.fault:
            self._place = None
        return "\n".join([*reply.news, "", self._answer(reply)])

    def _answer(self, reply: Reply) -> str:
        if reply.error:
            return reply.error
        if not reply.acted and (reply.lines or self.console.finished):
            return "\n".join(reply.lines)
        view = self.console.view()
        creating = view.status == "creating"
        place = view.story.book, view.story.section, creating
        # The section's text goes where the line of its arrival is, between what led to it and what happened there.
        arrival = f"Section {view.story.section}."
        cut = 0 if creating else len(reply.lines)
        if arrival in reply.lines:
            cut = reply.lines.index(arrival)
        before, after = reply.lines[:cut], [line for line in reply.lines[cut:] if line != arrival]
        afresh = not reply.acted or place != self._place or arrival in reply.lines
        offers = [_offer_line(row) for row in view.offers if row.place != "item" and view.status != "dead"]
        if paper.TURN in view.story.rows:
            offers = [*_ON_PAPER, *offers]
        parts = [before, _page(view) if afresh else [], after, self._standing(view)]
        if afresh or offers != self._offers:
            parts.append(offers)
        self._place, self._offers = place, offers
        return "\n\n".join("\n".join(part) for part in parts if part) or "Done."

    def _standing(self, view: GameView) -> list[str]:
        """How things stand: the new hero, the summary of an ending, or the scores, the fight and the odds."""
        session = self.console.session
        if creation := session.game.creation:
            lines = wording.chart_lines(view.chart, view.pack)
            if session.context.book.by_hand and creation.rolled:
                lines.append(_OUTFIT_BY_HAND)
                if session.context.rules.disciplines:
                    lines.append(_DISCIPLINES_BY_HAND)
            return lines
        if view.story.ending:
            summary = plain(past.summary(session))
            advice = [_WAYS_BACK] if view.status == "dead" and view.can_go_back else []
            if any(row.opens == "goto" for row in view.story.rows):
                advice.append("If this is no ending, `goto N` plays on.")
            return [summary, "", *advice] if advice else [summary]
        lines = []
        if view.log.fighting or view.chart.changed:
            lines.append(wording.scores_line(view.chart))
        if view.log.fighting:
            lines += wording.fight_lines(view.log.fighting)
        if view.exit_odds:
            exits = "; ".join(f"{wording.percent(chance)} to {section}" for section, chance in view.exit_odds)
            lines.append(f"Ways out: {exits}.")
        if view.roll_odds:
            odds = "; ".join(f"{wording.percent(outcome.chance)} {outcome.label}" for outcome in view.roll_odds)
            lines.append(f"Odds: {odds}.")
        return lines


def _page(view: GameView) -> list[str]:
    story = view.story
    if view.status == "creating":
        title = f"{story.title}. `help` lists the commands."
        return [title, "", plain(story.text)] if story.text else [title]
    lines = [f"Section {story.section}.", "", plain(story.text)]
    if story.notes:
        lines += ["", *(f"Your note: {note}" for note in story.notes)]
    if story.notice:
        lines += ["", f"Referee: {story.notice}"]
    if story.footnotes:
        lines += ["", f"{counted(story.footnotes, 'footnote')}: say `footnotes`."]
    return lines


def _offer_line(row: Row) -> str:
    if row.input:
        line = f"{row.action} N: {row.label.rstrip('.')}, from {row.input[0]} to {row.input[1]}"
    else:
        line = f"{row.action}: {row.label if row.about is None else row.about}"
    if row.direction and row.direction not in row.label.lower():
        line += f" ({row.direction.capitalize()}.)"
    if row.hint:
        line += f" (Seems to need {wording.hint_words(row)}.)"
    if row.tried:
        line += " (Tried before.)"
    return f"{line} (Shut. {row.reason})" if row.reason else line
