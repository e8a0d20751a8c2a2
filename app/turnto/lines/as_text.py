"""A reply as plain lines that read well aloud: no drawing, no escape codes, and nothing said twice."""

from turnto.book.prose import plain
from turnto.lines.console import Console, Reply
from turnto.rules import Offered
from turnto.view import chart, past, story
from turnto.words import counted


class Narrator:
    def __init__(self, console: Console) -> None:
        self.console = console
        self._place: object = None
        self._offers: list[str] = []

    def tell(self, reply: Reply) -> str:
        if reply.error:
            return reply.error
        if not reply.acted and (reply.lines or self.console.finished):
            return "\n".join(reply.lines)
        session = self.console.session
        game = session.game
        arrival = f"Section {game.visit.section}."
        place = game.book, game.visit.section, bool(game.creation)
        afresh = not reply.acted or place != self._place or arrival in reply.lines
        cut = reply.lines.index(arrival) if arrival in reply.lines else len(reply.lines) * (not game.creation)
        before, after = reply.lines[:cut], [line for line in reply.lines[cut:] if line != arrival]
        offers = self._offer_lines()
        parts = [before, self._page() if afresh else [], after, self._standing()]
        parts.append(offers if afresh or offers != self._offers else [])
        self._place, self._offers = place, offers
        return "\n\n".join("\n".join(part) for part in parts if part) or "Done."

    def _page(self) -> list[str]:
        context = self.console.session.context
        if context.game.creation:
            return [f"{context.book.title}. `help` lists the commands.", "", plain(story.front_matter(context.book))]
        section = context.section
        lines = [f"Section {context.game.visit.section}.", "", plain(story.section_text(context))]
        lines += ["", f"Referee: {section.notice}"] * bool(section.notice)
        return lines + ["", f"{counted(len(section.footnotes), 'footnote')}: say `footnotes`."] * bool(
            section.footnotes
        )

    def _standing(self) -> list[str]:
        session = self.console.session
        context, game = session.context, session.game
        if game.creation:
            by_hand = "Enter what the book gives you with `add ITEM`, `set gold N` and `learn X`, and then `start`."
            return chart.chart_lines(context) + [by_hand] * (context.book.by_hand and game.creation.rolled)
        if game.ending:
            again = "`retry` goes back to your last choice with fresh dice. `undo`, `rewind N` and `restart` work too."
            return [plain(past.summary(session))] + ["", again] * (game.status == "dead" and not game.one_life)
        outcomes = self.console.roll_odds()
        lines = chart.fight_lines(context, self.console.fight_odds())
        if context.fighting or (session.previous and session.previous.hero.scores != game.hero.scores):
            lines.insert(0, chart.chart_lines(context)[0])
        odds = "; ".join(f"{chart.percent(outcome.chance)} {outcome.label}" for outcome in outcomes)
        return lines + [f"Odds: {odds}."] * bool(odds)

    def _offer_lines(self) -> list[str]:
        session = self.console.session
        shown = [offered for offered in session.actions() if offered.place != "item"]
        return [] if session.game.status == "dead" else [self._offer(offered) for offered in shown]

    def _offer(self, offered: Offered) -> str:
        session = self.console.session
        line = f"{offered.command}{' N' * bool(offered.input)}: {offered.label}"
        if offered.input:
            line = f"{line.rstrip('.')}, from {offered.input[0]} to {offered.input[1]}"
        if offered.place == "setup" and (rule := session.context.rules.disciplines.get(offered.subject)):
            line = f"{offered.command}: {rule.about}"
        if offered.place == "choice" and (session.game.visit.section, offered.action.number) in session.memory.tried:
            line += " (Tried before.)"
        return f"{line} (Shut. {offered.reason})" if offered.reason else line
