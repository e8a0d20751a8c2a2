"""Two tiny mazes."""

CELLARS = """
[places]
gate = "Gate"
hall = "Hall"

[sections.1]
text = "A gate."
place = "gate"
choices = [
  { to = 2, text = "Go in.", way = "north" },
  { to = 7, text = "Lift the trapdoor.", way = "down", if = { has = "Key" }, reason = "The trapdoor is locked." },
]

[sections.2]
text = "A hall."
place = "hall"
choices = [{ to = 3, text = "Right.", way = "east" }, { to = 6, text = "Left.", way = "west" }]

[sections.3]
text = "A wet passage."
choices = [{ to = 4, way = "east" }]

[sections.4]
text = "A corner."
place = "corner"
choices = [{ to = 5, way = ["south", "west"] }, { to = 8, way = ["west", "south"] }]

[sections.5]
text = "The gate again."
place = "gate"
choices = [{ to = 2, way = "north" }]

[sections.6]
text = "A pit."
ending = "death"

[sections.7]
text = "A crypt, where a ring hums."
place = "crypt"
choices = [{ to = 2, text = "Rub the ring." }]

[sections.8]
text = "Back through the hall to the gate."
place = "gate"
choices = [{ to = 2, way = "north" }]
"""

IMPORTED = """
[sections.1]
text = "A fork."
choices = [{ to = 2, text = "East? Turn to 2" }, { to = 3, text = "North? Turn to 3" }]

[sections.2]
text = "A chest."
choices = [{ to = 4, text = "Open it? Turn to 4" }]

[sections.3]
text = "Daylight."
ending = "victory"

[sections.4]
text = "It is empty."
choices = [{ to = 5, text = "You go back West. Turn to 5." }]

[sections.5]
text = "The fork again."
choices = [{ to = 3, text = "Run North? Turn to 3" }, { to = 1, text = "Creep North? Turn to 1" }]
"""
