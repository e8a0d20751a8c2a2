"""The command line's grammar."""

from argparse import ArgumentParser, ArgumentTypeError

from turnto import __version__


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text} is not a whole number above 0")
    return int(text)


def parser(first: str = "") -> ArgumentParser:
    """`first` is the first argument. If it starts a game, the other commands are left out, which is quicker."""
    top = ArgumentParser(
        prog="turnto", description="Play gamebooks in the terminal. With no command, opens the library."
    )
    top.add_argument("--version", action="version", version=f"turnto {__version__}")
    top.add_argument("--plain", action="store_true", dest="plain_library", help="list the library as plain text")
    commands = top.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str, *, reports: bool = False) -> ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        sub.add_argument(
            "--json", action="store_true", help="print JSON" if reports else "one JSON object for each reply"
        )
        return sub

    book_help = "a book's file, or its id in the library (a unique part is enough)"
    rules_help = "a rule set's id (lone-wolf, proteus, fighting-fantasy, ...) or its file"
    play = command("play", "start a game")
    play.add_argument("book", metavar="BOOK", help=book_help)
    play.add_argument("--rules", help=f"for a printed book: {rules_help}")
    play.add_argument("--hero", metavar="NAME", help="a hero of the roster, as he entered BOOK or left the book before")
    resume = command("resume", "go on with a saved game")
    resume.add_argument("save", metavar="SAVE", nargs="?", help="a save's name or file; the default is the latest game")
    resume.add_argument("--recover", action="store_true", help="go on from a damaged autosave's last good state")
    paper = command("paper", "keep the chart, dice and fights for a printed copy")
    paper.add_argument("rules", metavar="RULES", help=rules_help)
    for game in (play, resume, paper):
        game.add_argument("--plain", action="store_true", help="lines of plain text instead of the full screen")
        game.add_argument("--no-save", action="store_true", help="no autosave")
        game.add_argument("--seed", type=int, metavar="N", help="the same seed and commands give the same new game")
        game.add_argument("--quick", action="store_true", help="roll a ready hero and begin")
    for game in (play, paper):
        game.add_argument("--own-dice", action="store_true", help="ask for every throw")
        game.add_argument("--one-life", action="store_true", help="no undo, retry, rewind or reload")
    if first in commands.choices:
        return top

    add = command("add", "put books into the library", reports=True)
    add.add_argument("paths", metavar="PATH", nargs="+", help="a book or a rule file, or a folder or zip of them")
    add.add_argument("--rules", help=f"for a printed book: {rules_help}")
    add.add_argument("--replace", action="store_true", help="replace the library's copy even if you have edited it")
    get = command("get", "download Lone Wolf books from Project Aon", reports=True)
    get.add_argument("books", metavar="BOOK", nargs="+", help="a number such as 1, or a span such as 1-5")
    get.add_argument("--from", dest="root", metavar="URL", help="a mirror with the same layout")
    get.add_argument("--accept-licence", "--accept-license", action="store_true", help="accept Project Aon's licence")
    command("books", "list the library", reports=True)
    command("saves", "list the saves", reports=True)
    heroes = command("heroes", "list the heroes", reports=True)
    heroes.add_argument("--delete", metavar="NAME", help="delete the hero of that whole name, and his saves")
    command("check", "list a book's faults", reports=True).add_argument("book", metavar="BOOK", help=book_help)
    draft = commands.add_parser("draft", help="print the start of a rule file for a printed book")
    draft.add_argument("book", metavar="BOOK", help=book_help)
    draft.add_argument("--rules", help=rules_help)
    commands.add_parser("schema", help="print the book format's JSON Schema, for editors")
    simulate = command("simulate", "play a book many times at random", reports=True)
    simulate.add_argument("book", metavar="BOOK", help=book_help)
    simulate.add_argument("--games", type=_positive, default=1000, metavar="N", help="how many; the default is 1000")
    simulate.add_argument("--seed", type=int, default=1, metavar="N", help="the first game's seed")
    simulate.add_argument(
        "--hero",
        choices=("rolled", "weak", "strong"),
        default="rolled",
        help="weak throws lowest; strong throws highest, and has every discipline",
    )
    solve = command("solve", "find a way to win a book, choosing the dice", reports=True)
    solve.add_argument("book", metavar="BOOK", help=book_help)
    solve.add_argument("--to", type=_positive, metavar="N", help="find a way to section N instead")
    solve.add_argument("--hero", metavar="NAME", help="for that hero of the roster, and not for a newcomer")
    export = commands.add_parser("export", help="write a book as a web page, an e-book or a graph")
    export.add_argument("book", metavar="BOOK", help=book_help)
    export.add_argument("file", metavar="FILE", help="what to write: a name that ends in .html, .epub or .dot")
    export.add_argument("--shuffle", type=int, metavar="SEED", help="renumber the sections; one seed, one order")
    return top
