"""Textual's own widgets, lightly subclassed, for every screen but the game's painted panes."""
