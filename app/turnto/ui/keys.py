"""The game's keys. The bindings, the help page and the command palette all come from this one list."""

from typing import NamedTuple

from textual.binding import Binding, BindingType


class Key(NamedTuple):
    shown: str
    keys: str
    """Textual's names for it. It is empty if the key is only listed here, and bound elsewhere."""
    action: str
    does: str


PLAYING = [
    Key("space", "space", "throw", "Read on; then roll, test, or fight a round"),
    Key("f", "f", "fight_on", "Fight on, until there is something to decide"),
    Key("v", "v", "evade", "Evade"),
    Key("t", "t", "next_foe", "Turn on another foe"),
    Key("r", "r", "next_power", "Rouse a power that has a price, such as Psi-surge, or let it rest"),
    Key("e", "e", "eat", "Eat"),
    Key("c", "c", "first_option", "Take the first option: a test of Luck, or a change that the text suggests"),
    Key("u", "u", "undo", "Undo"),
    Key("w", "w", "open('timeline')", "Rewind: the timeline of this game"),
    Key("m", "m", "open('map')", "Map of all that you have seen"),
    Key("C", "C", "open('plan')", "Compass plan of the places that you have seen"),
    Key("L", "L", "open('label')", "Label this place on the plan"),
    Key("x", "x", "open('footnotes')", "Footnotes, which may be spoilers"),
    Key("o", "o", "open('pdf')", "Open the book's PDF"),
    Key("tab", "tab", "open('chart')", "The whole action chart"),
    Key("z", "z", "zoom", "Give the text the whole screen"),
    Key("[", "left_square_bracket", "log(-1)", "Scroll the log back"),
    Key("]", "right_square_bracket", "log(1)", "Scroll the log on"),
]
COMPASS = {
    "north": Key("⇧↑", "shift+up,ctrl+up", "go('north')", "Go north: Shift or Ctrl, and the arrow"),
    "south": Key("⇧↓", "shift+down,ctrl+down", "go('south')", "Go south"),
    "east": Key("⇧→", "shift+right,ctrl+right", "go('east')", "Go east"),
    "west": Key("⇧←", "shift+left,ctrl+left", "go('west')", "Go west"),
    "up": Key("<", "less_than_sign", "go('up')", "Go up"),
    "down": Key(">", "greater_than_sign", "go('down')", "Go down"),
}
GOING = list(COMPASS.values())
GOING_KEYS = {name for key in GOING for name in key.keys.split(",")}
_ON_PAPER = Key("12 ⇧↑", "", "", "On paper: turn to 12, and draw the way north on the plan")
ANY_TIME = [
    Key("i", "i", "open('inventory')", "Inventory: use, wield, drop and swap"),
    Key("n", "n", "open('note')", "Write a note"),
    Key("j", "j", "open('journal')", "Journal: your notes, and a search of all that you have read"),
    Key("p", "p", "open('picture')", "Picture, or the book's map"),
    Key("y", "y", "open('story')", "The story so far, and the book's other pages"),
    Key("k", "k", "open('rules')", "The rules, and the Combat Results Table"),
    Key("N", "N", "open('name')", "Name your hero"),
    Key("P", "P", "open('export')", "Print: export the chart as a page"),
    Key("s", "s", "open('save')", "Save under a name"),
    Key("l", "l", "open('load')", "Load a saved game"),
    Key(",", "comma", "open('settings')", "Settings: theme, text width, odds, animation"),
    Key("^p or :", "ctrl+p,colon", "open('palette')", "Command palette: every action, and any line command"),
    Key("?", "question_mark,f1", "open('keys')", "All the keys"),
    Key("h", "h", "open('library')", "Home: back to the library"),
    Key("q", "q", "app.quit", "Save and quit"),
]
BY_HAND_AT_CREATION = [
    Key("a", "a", "open('add')", "Add an item"),
    Key("d", "d", "open('change')", "Take a wound, or change a score, your gold or your Meals"),
    Key("A", "A", "open('effect')", "Give a potion or other item an effect and doses"),
]
BY_HAND = [
    *BY_HAND_AT_CREATION,
    Key("b", "b", "open('enemy')", "Battle: add a foe"),
    Key("B", "B", "open('ignore')", "Ignore the losses of one round or more"),
    Key("M", "M", "open('meal')", "Say that a Meal is due"),
    Key("g", "g", "open('goto')", "Go to any section"),
]
READING = [
    Key("↑ ↓", "", "", "Move among the choices"),
    Key("enter", "", "", "Read on; then take the marked choice"),
    Key("0-9", "", "", "Type a section's number, then Enter"),
    Key("pgup pgdn", "", "", "Move through the text (← → too)"),
    Key("^c", "", "", "Copy the text that you have selected with the mouse"),
]
CREATING = [
    Key("enter", "", "", "Pick, or put back"),
    Key("r", "", "", "Pick the rest at random, and begin"),
    Key("b", "", "", "Begin"),
    Key("pgup pgdn", "", "", "Move through the text"),
]
IN_PALETTE = [
    Key("a-z", "", "", "Type some words of an action, or a whole line command such as ‘drop gold 5’"),
    Key("↑ ↓", "", "", "Move among the actions"),
    Key("enter", "", "", "Do the marked one"),
    Key("esc", "", "", "Close the palette"),
]
WHILE_CREATING = [("Making a hero", CREATING), ("At any time", ANY_TIME), ("By hand", BY_HAND_AT_CREATION)]
WHILE_PLAYING = [
    ("Playing", READING + PLAYING),
    ("By the compass", [*GOING, _ON_PAPER]),
    ("At any time", ANY_TIME),
    ("By hand", BY_HAND),
]
MOVES: list[BindingType] = [
    Binding("up", "move(-1)"),
    Binding("down", "move(1)"),
    Binding("pageup,left", "page(-1)"),
    Binding("pagedown,right", "page(1)"),
    Binding("enter", "choose"),
]


def bindings(*groups: list[Key]) -> list[BindingType]:
    return [Binding(key.keys, key.action, key.does, show=False) for group in groups for key in group]
