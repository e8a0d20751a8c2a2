"""A terminal player and referee for gamebooks."""
