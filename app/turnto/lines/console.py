"""One line in, one reply out: the game's commands, and those that only show something."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from turnto.book.prose import plain
from turnto.desktop import open_in_viewer
from turnto.errors import Refused
from turnto.lines.help import HELP
from turnto.rules import Action
from turnto.rules.action import VERB_WORDS, split_line, unknown_command, whole_number
from turnto.session import Session
from turnto.storage import settings
from turnto.view import journal, past, route, rulebook, story, wording
from turnto.view.game import after_a_break, game_view
from turnto.view.models import GameView


@dataclass
class Reply:
    lines: list[str] = field(default_factory=list)
    data: Any = None
    """What a showing command found, for scripts."""
    error: str | None = None
    acted: bool = False
    """Whether the game was asked to do something, as opposed to show something."""
    news: list[str] = field(default_factory=list)
    """What came of a save of the book's file since the last command."""


class Console:
    """Answers typed lines. Those that only show something are answered here, and the rest go to the session."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.settings, self._settings_warning = settings.load()
        self.finished = False
        self._showing: dict[str, Callable[[str], Reply]] = {
            "look": lambda _: Reply(),
            "chart": self._chart,
            "export": self._export,
            "help": lambda _: Reply(HELP.split("\n")),
            "story": lambda _: _prose(
                story.front_matter(self.session.context.book, whole=True) or "This book has no introduction."
            ),
            "recap": lambda _: _prose(past.recap(self.session)),
            "summary": lambda _: _prose(past.summary(self.session)),
            "footnotes": self._footnotes,
            "timeline": self._timeline,
            "map": self._map,
            "plan": self._plan,
            "journal": self._journal,
            "notes": self._journal,
            "search": self._search,
            "odds": self._odds,
            "rules": self._rules,
            "picture": self._picture,
            "pdf": self._pdf,
            "settings": self._settings,
            "quit": self._quit,
        }

    def opening(self, notices: list[str]) -> Reply:
        """The reply that comes before the first command."""
        session, opening_events = self.session, self.session.events
        if news := session.follow_book():
            session.events = [*opening_events, *news]
        lines = [*notices, self._settings_warning, story.book_notice(session.context.book)]
        lines += plain(past.recap(session)).split("\n") if after_a_break(session) else []
        lines += [*(event.text for event in session.events), session.warning, session.manuscript.fault]
        return Reply([line for line in lines if line], acted=True)

    def send(self, line: str) -> Reply:
        news = self._follow_book()
        return replace(self._answer(line), news=news)

    def _follow_book(self) -> list[str]:
        events = self.session.follow_book()
        if events is None:
            return []
        fault = self.session.manuscript.fault
        return [*(event.text for event in events), *([fault] if fault else [])] or [wording.BOOK_MENDED]

    def _answer(self, line: str) -> Reply:
        try:
            verb, argument = split_line(line)
            if verb in self._showing or not verb:
                return self._showing[verb or "look"](argument)
            if verb == "split" and len(argument.split()) == 1:
                return self._paragraphs(argument)
            if verb not in VERB_WORDS:
                raise unknown_command(verb, [*self._showing, *VERB_WORDS])
            lines = [event.text for event in self.session.do(Action.parse(line))]
            return Reply(lines + ([self.session.warning] if self.session.warning else []), acted=True)
        except Refused as refusal:
            return Reply(error=str(refusal))

    def view(self) -> GameView:
        return game_view(self.session, self.settings)

    def _chart(self, _: str) -> Reply:
        view = self.view()
        return Reply([f"Name: {view.chart.name}.", *wording.chart_lines(view.chart, view.pack)])

    def _export(self, _: str) -> Reply:
        from turnto.view.printout import export_chart

        path = export_chart(self.session)
        return Reply([f"Your chart is ready to print: {path}"], {"path": str(path)})

    def _footnotes(self, _: str) -> Reply:
        notes = [plain(note) for note in self.session.context.section.footnotes]
        return Reply(
            [f"{place}. {note}" for place, note in enumerate(notes, 1)] or ["This section has no footnote."], notes
        )

    def _timeline(self, _: str) -> Reply:
        arrivals = past.timeline(self.session)
        lines = [f"Step {one.step}, section {one.section} ({one.hero}): {one.words}" for one in arrivals]
        return Reply(lines or ["The story has not begun."], [asdict(arrival) for arrival in arrivals])

    def _map(self, _: str) -> Reply:
        stops = route.stops(self.session)
        return Reply(
            [stop.spoken() for stop in stops] or ["You have seen no section yet."], [asdict(stop) for stop in stops]
        )

    def _plan(self, _: str) -> Reply:
        from turnto.view.plan.model import plan_view
        from turnto.view.plan.wording import as_data, spoken

        plan = plan_view(self.session)
        return Reply(spoken(plan) or ["You have seen no place yet."], as_data(plan))

    def _journal(self, words: str) -> Reply:
        if words:
            return self._search(words)
        notes = [*self.session.earlier_notes, *self.session.notes]
        places = [f"{note.section} of {note.book}" if note.book else note.section for note in notes]
        lines = [f"Section {place}: {note.text}" for place, note in zip(places, notes, strict=True)]
        data = [note.model_dump(exclude_defaults=True) for note in notes]
        return Reply(lines or ["You have no notes. `note TEXT` writes one."], data)

    def _search(self, words: str) -> Reply:
        if not words:
            raise Refused("Say what to search for.")
        hits = journal.search(self.session, words)
        places = ["The story so far" if hit.section is None else f"Section {hit.section}" for hit in hits]
        lines = [
            f"{place}{', your note' if hit.is_note else ''}: {hit.before}{hit.found}{hit.after}"
            for place, hit in zip(places, hits, strict=True)
        ]
        return Reply(lines or ["Nothing that you have read has those words."], [asdict(hit) for hit in hits])

    def _odds(self, switch: str) -> Reply:
        if switch:
            return self._settings(f"odds {switch}")
        if not self.settings.odds:
            return Reply(["Odds are off. `odds on` turns them on."])
        view = self.view()
        odds = view.log.fighting.odds if view.log.fighting else None
        lines = [f"{wording.odds_words(odds)}."] if odds else []
        lines += [f"{wording.percent(outcome.chance)}: {outcome.label}." for outcome in view.roll_odds]
        data = {"fight": odds and odds._asdict(), "roll": roll_odds_json(view)}
        return Reply(lines or ["No fight or roll is waiting."], data)

    def _rules(self, _: str) -> Reply:
        table = rulebook.results_table(self.session.context)
        reply = _prose(rulebook.rules_text(self.session.context.rules))
        return Reply(reply.lines + (rulebook.table_lines(table) if table else []), table and asdict(table))

    def _picture(self, argument: str) -> Reply:
        session, words = self.session, argument.lower().split()
        page = story.book_map(session.context.book)
        map_pictures = page.pictures if page else ()
        pictures = map_pictures if "map" in words else story.pictures_at_hand(session.context)
        files = [(picture.caption or "A picture", session.loaded.asset(picture.file)) for picture in pictures]
        lines = [f"{caption}: {path or 'its file is not in the library.'}" for caption, path in files]
        lines += plain(page.text).split("\n") if page and page.text and "map" in words else []
        if "open" in words:
            path = next((path for _, path in files if path), None)
            if path is None:
                raise Refused("There is no picture to open.")
            open_in_viewer(path)
        data = [{"caption": caption, "path": path and str(path)} for caption, path in files]
        return Reply(lines or ["There is no picture here."], data)

    def _pdf(self, _: str) -> Reply:
        path, page = self.session.loaded.asset(self.session.context.book.source), self.session.context.section.page
        if path is None:
            raise Refused("This book did not come from a PDF.")
        open_in_viewer(path)
        where = f" This section is on page {page}." if page else ""
        return Reply([f"Opened {path}.{where}"], {"path": str(path), "page": page})

    def _settings(self, argument: str) -> Reply:
        warning = None
        if argument:
            name, _, value = argument.partition(" ")
            if name.lower() == "text":
                value = value.rpartition(" ")[2]
            self.settings = self.settings.changed(name, value)
            warning = settings.store(self.settings)
        now = self.settings
        odds, animation = ("on" if is_on else "off" for is_on in (now.odds, now.animation))
        line = f"theme {now.theme}, text_width {now.text_width}, odds {odds}, animation {animation}."
        return Reply([line, *([warning] if warning else [])], now._asdict())

    def _paragraphs(self, argument: str) -> Reply:
        book, lost = self.session.context.book, whole_number(argument, "The section")
        host = book.section_before(lost)
        if lost in book.sections or host not in book.sections:
            raise Refused("Name a section that is missing.")
        paragraphs = [plain(paragraph)[:100] for paragraph in book.sections[host].text.split("\n\n")]
        lines = [f"Section {lost} may be inside section {host}. Say `split {lost} N`, where N is its first paragraph:"]
        return Reply(lines + [f"{place}. {words}" for place, words in enumerate(paragraphs, 1)], paragraphs)

    def _quit(self, _: str) -> Reply:
        self.finished = True
        return Reply()


def roll_odds_json(view: GameView) -> list[dict[str, Any]]:
    return [{"label": one.label, "chance": one.chance, "opens": one.opens} for one in view.roll_odds]


def _prose(text: str) -> Reply:
    return Reply([line for line in plain(text).split("\n") if line])
