import asyncio
import gc
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest
from textual._context import active_app
from textual.errors import NoWidget
from textual.events import Key

from turnto import session as sessions
from turnto.rules import Action
from turnto.storage import library
from turnto.ui.app import Turnto

ROAD = """
intro = "Long ago the road was cut."
blurb = "A short walk."
next = "sequel"
pages = [{ title = "Map of the road", text = "It runs north.", pictures = [{ file = "map.png" }] }]

[hero]
kit = [{ give = ["Axe", "Healing Potion"] }]
picks = 1
equipment = [{ items = "Shield" }, { items = ["Meal", "Meal"] }]

[sections.1]
text = "A *fork* in the road, by a grey stone."
footnotes = ["The stone is hollow."]
pictures = [{ file = "map.png", caption = "The fork" }]
choices = [
  { to = 2, text = "Face the toll-man." },
  { to = 30, text = "Visit the pedlar." },
  { to = 4, text = "Step off the cliff." },
  { to = 5, text = "Follow the prints.", if = { discipline = "Tracking" } },
  { to = 6, text = "Leap the ditch." },
]

[sections.2]
text = "He wants a fight."
do = [{ fight = { foes = [{ name = "Toll-man", skill = 15, health = 20 }], evade_after = 1 } }]
choices = [{ to = 9, text = "Walk on." }, { to = 1, text = "Run back.", after = "evaded" }]

[sections.30]
text = "Her tray is heaped."
do = [{ offer = ["Sword", "Mace"] }, { shop = { sells = { Rope = 2 } } }]
choices = [{ to = 1, text = "Go back." }, { to = 7, text = "Try her lock." }]

[sections.4]
text = "It is a long way down."
ending = "death"

[sections.5]
text = "They lead home."
choices = [{ to = 9 }]

[sections.6]
text = "It is wide."
do = [{ roll = true }]
choices = [{ to = 4, text = "Short.", if = { roll = "0-2" } }, { to = 9, text = "Over.", if = { roll = "3-9" } }]

[sections.7]
text = "Three wheels."
do = [{ ask = { max = 99 } }]
choices = [{ to = 9, answer = true }, { to = 1, text = "Give up.", if = { answered = "wrong" } }]

[sections.9]
text = "Home."
ending = "victory"
"""


class Driver:
    """A running app: keys in, and the words on show out."""

    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)

    async def enter(self, *answers):
        """Types each answer, and Enter after it."""
        for answer in answers:
            await self.pilot.press(*answer)
            await self.press("enter")

    async def type_ahead(self, *keys, until):
        """Sends the keys in one burst, as a paste or a quick typist does, and waits for their effect."""
        for key in keys:
            self.app.post_message(Key("space" if key == " " else key, key if len(key) == 1 else None))
        for _ in range(200):
            if until():
                return await self.pilot.pause()
            await self.pilot.pause(0.05)
        raise AssertionError(f"The keys did not have their effect:\n{self.text}")

    async def click_on(self, words):
        for region in self._text_regions():
            for y, line in enumerate(self._lines(region), region.y):
                if words in line:
                    await self.pilot.click(offset=(region.x + line.index(words), y))
                    return await self.pilot.pause()
        raise AssertionError(f"{words!r} is not on the screen:\n{self.text}")

    async def work(self):
        """Waits for the job behind a progress bar."""
        await self.pilot.pause()
        for job in [worker for worker in self.app.workers if worker.group == "progress"]:
            await job.wait()
        await self.pilot.pause()
        await self.pilot.pause()

    @property
    def session(self):
        return self.app.session

    @property
    def game(self):
        return self.session.game

    @property
    def section(self):
        return self.game.visit.section

    @property
    def view(self):
        """The game's view, as the panes were last given it."""
        return self.app.screen_stack[1].controller.view

    @property
    def screen(self):
        return type(self.app.screen).__name__

    def pane(self, name):
        """What is on show inside one widget."""
        return "\n".join(self._lines(self.app.screen.query_one(f"#{name}").scrollable_content_region))

    @property
    def text(self):
        """The top screen's words, with titles, and with wrapped lines joined."""
        lines = [line.strip("╭╮╰╯─") for line in self._lines(*self._text_regions())]
        return " ".join(" ".join(lines).split())

    @property
    def marked(self):
        return next((line for line in self._lines(*self._text_regions()) if "▶" in line), "")

    def _lines(self, *regions):
        """What the terminal shows in those regions. Textual has no public way to read it."""
        strips = self.app.screen._compositor.render_strips()
        return [strips[y].crop(one.x, one.right).text.rstrip() for one in regions for y in one.line_range]

    def _text_regions(self):
        """The visible part of each widget that draws text, and of each border, which may hold a title."""
        for widget in self.app.screen.query("*"):
            try:
                clip = self.app.screen.find_widget(widget).visible_region
            except NoWidget:
                continue
            whole = widget.region
            parts = [] if widget.children else [widget.scrollable_content_region]
            if widget.styles.border:
                parts = [whole._replace(height=1), *parts, whole._replace(y=whole.bottom - 1, height=1)]
            yield from (part.intersection(clip) for part in parts if part.overlaps(clip))


async def until_idle(*_):
    """Returns once the app has handled every message, finished its searches and painted the result."""
    app, loop = active_app.get(), asyncio.get_running_loop()
    while True:
        await asyncio.sleep(0)
        if loop._ready:
            continue
        if app.screen_stack:
            app.screen._on_timer_update()
        if loop._ready:
            continue
        if not (app.is_running and (app._keys._settling or app._resize_timer)):
            return
        await asyncio.sleep(0.001)


@pytest.fixture(autouse=True)
def no_idle_waits(monkeypatch):
    """Pilot guesses that the app is idle by sleeping and watching the CPU. Asking the event loop is quick and sure."""
    monkeypatch.setattr("textual.app.wait_for_idle", until_idle)
    monkeypatch.setattr("textual.pilot.wait_for_idle", until_idle)


@pytest.fixture(autouse=True)
def few_collections():
    """A running app makes many objects, and the collector would scan all that the test run has loaded for each few."""
    usual = gc.get_threshold()
    # The app resets a high first threshold, so the later ones are raised.
    gc.set_threshold(2000, 100, 100)
    yield
    gc.set_threshold(*usual)


@pytest.fixture
def clock(monkeypatch):
    """Each key comes `step` seconds after the last."""
    clock = SimpleNamespace(now=0, step=5)

    def tick():
        clock.now += clock.step
        return clock.now

    monkeypatch.setattr("turnto.ui.held_key.monotonic", tick)
    return clock


@pytest.fixture
def road(write_book, tmp_path):
    from PIL import Image

    picture = Image.new("RGB", (80, 40), "red")
    picture.paste("blue", (40, 0, 80, 40))
    picture.save(tmp_path / "map.png")
    return write_book(ROAD, name="road")


@pytest.fixture
def running():
    @asynccontextmanager
    async def run(session=None, size=(80, 24), **more):
        app = Turnto(session, **more)
        async with app.run_test(size=size) as pilot:
            await pilot.pause()
            yield Driver(app, pilot)

    return run


@pytest.fixture
def playing(road, running):
    """The app in the road book, with a hero of 15 and 25 who has an Axe and a Healing Potion, after some commands."""

    def run(*commands, size=(80, 24), book=road, **ways):
        copy = library.paper(book) if isinstance(book, str) else sessions.open_book(str(book))[0]
        session = sessions.start(copy, sessions.GameOptions(seed=1, quick=True, **ways))
        hero = session.game.hero
        tidy = [f"forget {name}" for name in hero.disciplines]
        tidy += [f"remove {name}" for name in hero.items if name not in ("Axe", "Healing Potion", "Backpack")]
        if "endurance" in hero.scores:
            tidy += ["set combat_skill 15 15", "set endurance 25 25"]
        for command in (*tidy, *commands):
            session.do(Action.parse(command))
        return running(session, size)

    return run
