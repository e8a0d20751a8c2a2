"""A choice's hint is matched loosely with what the hero carries."""

import pytest

from turnto import session as sessions
from turnto.rules import Action
from turnto.rules.hints import items_for


@pytest.mark.parametrize(
    ("hint", "found"),
    [
        ("Brass Key", ["brass keys"]),
        ("Silver Key", []),
        ("Rope", ["Coil of Rope"]),
        ("Potion of Flying", ["Flying Potion"]),
        ("Potion of Luck", []),
        ("Torch or epee", ["Torches", "Épée"]),
    ],
)
def test_names_match_in_any_order_case_and_number(write_book, hint, found):
    loaded, _ = sessions.open_book(str(write_book('[sections.2]\nending = "victory"', "fighting-fantasy")))
    session = sessions.start_named(loaded, sessions.GameOptions(seed=1, quick=True, autosave=False), None)
    for name in ("brass keys", "Coil of Rope", "Flying Potion", "Torches", "Épée"):
        session.do(Action.parse(f"add {name}"))
    assert items_for(session.context, hint) == found
