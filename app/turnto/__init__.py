"""A terminal player and referee for gamebooks."""

__version__ = "1.0.0"
