"""`turnto solve`: a route through a book by its real rules, with the dice chosen as needed."""

from turnto.authoring.solve.solving import Solution, solve

__all__ = ["Solution", "solve"]
