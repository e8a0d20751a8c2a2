"""`python -m tests.screenshots`: redraws docs/pictures/ from the bundled books. It needs the font DejaVu Sans Mono."""

import asyncio
import os
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw, ImageFont

from turnto import session as sessions
from turnto.rules import Action
from turnto.ui.app import Turnto

HERE = Path(__file__).parent
PICTURES = HERE.parent / "docs" / "pictures"
CELL = (12, 23)
QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
BEES, SILVER = "telling-the-bees", "the-widows-silver"


@cache
def font(bold, italic):
    face = ("Bold" if bold else "") + ("Oblique" if italic else "")
    return ImageFont.truetype(f"DejaVuSansMono-{face}.ttf" if face else "DejaVuSansMono.ttf", 20)


def photograph(app, name):
    width, height = CELL
    image = Image.new("RGB", (app.size.width * width, app.size.height * height))
    draw = ImageDraw.Draw(image)
    for row, strip in enumerate(app.screen._compositor.render_strips()):
        cells = [(character, segment.style) for segment in strip for character in segment.text]
        for column, (character, style) in enumerate(cells):
            inks = [tuple(ink.get_truecolor()) if ink else (0, 0, 0) for ink in (style.color, style.bgcolor)]
            front, back = reversed(inks) if style.reverse else inks
            x, y = column * width, row * height
            draw.rectangle((x, y, x + width, y + height), back)
            if character not in QUADRANTS:
                draw.text((x, y - 1), character, front, font(style.bold, style.italic))
            for corner in range(4):
                if character in QUADRANTS and QUADRANTS.index(character) >> corner & 1:
                    left, top = x + corner % 2 * 6, y + corner // 2 * 12
                    draw.rectangle((left, top, left + 5, top + 11), front)
    image.quantize(128, Image.Quantize.FASTOCTREE).save(PICTURES / f"{name}.png", optimize=True)


def game(book, walkthrough=None, until="", *more):
    session = sessions.start(sessions.open_book(book)[0], sessions.GameOptions(seed=1))
    if walkthrough:
        commands = (HERE / "walkthroughs" / f"{book}-{walkthrough}.txt").read_text(encoding="utf-8").splitlines()
        for command in (*commands[: commands.index(until) + 1], *more):
            session.do(Action.parse(command))
    return session


async def shoot(name, session, *keys, size=(80, 24)):
    app = Turnto(session)
    async with app.run_test(size=size) as pilot:
        await pilot.press(*keys)
        await pilot.pause(1)
        photograph(app, name)


async def main():
    def fighting():
        return game(BEES, "heir", "turn 123", "fight")

    def on_the_road():
        return game(BEES, "heir", "turn 111", "note The finch knows something about the palace")

    await shoot("wide", game(SILVER, "men-home", "turn 62", "fight", "fight"), size=(184, 42))
    game(BEES, "keeper", "turn 111", "name Ash Finch")
    game(BEES, "heir", "turn 160", "name Wren")
    await shoot("roster", None, "h")
    await shoot("creation", game(BEES), "enter", "down", "down", "enter")
    await shoot("fight", fighting())
    await shoot("rules", fighting(), "k")
    await shoot("odds", game(BEES, "heir", "turn 85"), "pagedown")
    for name, keys in (("map", "m"), ("rewind", "w"), ("inventory", "i"), ("journal", "jpalace")):
        await shoot(name, on_the_road(), *keys)
    await shoot("plan", game(SILVER, "men-home", "turn 181", "note Count the steps"), "C", size=(110, 28))
    await shoot("picture", game(SILVER), "b", "p", size=(100, 30))
    await shoot("summary", game(BEES, "heir", "turn 160"), "down", "enter")
    await shoot("chart", on_the_road(), "tab")
    await shoot("library", None, "down")
    await shoot("settings", None, ",", "left")


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ["TURNTO_HOME"] = home
        asyncio.run(main())
