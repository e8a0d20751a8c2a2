"""`turnto solve`: a route through a book by its real rules, with the dice chosen as needed."""

from turnto.authoring.solve.search import Search, Solution, solve
from turnto.authoring.solve.starts import Start, beginnings, newcomers

__all__ = ["Search", "Solution", "Start", "beginnings", "newcomers", "solve"]
