"""Which keys the game's key bar shows, and what Space does."""

from turnto.rules import Verb
from turnto.ui.panes.keybar import Hint
from turnto.view.models import GameView, Row
from turnto.view.rows import FIGHT, ROLL


def throw_row(view: GameView) -> Row | None:
    """The round or the roll that Space makes. A game of chance that costs gold takes Enter instead."""
    throws = (row for row in view.offers if row.action in (FIGHT, ROLL) and not row.reason)
    return next((row for row in throws if row.place == "prompt" or view.by_hand), None)


def hints(view: GameView, *, reading: bool = False) -> list[Hint]:
    """The keys that matter now, the most pressing first. While `reading`, those of the waiting rows are left out."""
    verbs = [(row.action.verb, row.place) for row in view.offers if row.action and not row.reason]
    possible, due = {verb for verb, _ in verbs}, {verb for verb, place in verbs if place != "item"}
    by_hand = view.by_hand and not view.story.ending
    acting = [
        ("space", "fight", Verb.FIGHT in possible),
        ("f", "fight on", Verb.FIGHT in possible),
        ("r", "power", Verb.FIGHT in possible and Verb.POWER in possible),
        ("c", "test", Verb.TEST in due),
        ("v", "evade", Verb.EVADE in possible),
        ("t", "other foe", Verb.TARGET in possible),
        ("space", "roll", Verb.FIGHT not in possible and throw_row(view) is not None),
        ("e", "eat", Verb.EAT in (possible if by_hand else due)),
        ("c", "apply", by_hand and Verb.CHOOSE in possible and Verb.TEST not in due),
        ("a", "item", by_hand),
        ("d", "wound", by_hand),
        ("b", "foe", by_hand),
    ]
    general = [
        ("C", "plan", any(row.direction for row in view.offers)),
        ("p", "picture", view.story.has_pictures),
        ("i", "items", True),
        ("tab", "chart", True),
        ("z", "zoom", True),
        ("u", "undo", view.can_go_back),
        ("o", f"PDF p.{view.story.pdf_page}", bool(view.story.pdf_page)),
        ("m", "map", True),
        ("n", "note", True),
        ("j", "journal", True),
        ("w", "rewind", view.can_go_back),
        ("k", "rules", True),
        ("^p", "commands", True),
        ("?", "keys", True),
        ("q", "quit", True),
    ]
    first = [("space", "read on", True)] if reading else acting
    return [(key, label) for key, label, shown in (*first, *general) if shown]
