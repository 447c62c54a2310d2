"""A Mastermind solver, coach and opponent. The names here are public; the modules are not."""

from .coach import Verdict, review, suspect_rows
from .solver import BullsAndCows, Row, SolverError, next_guess, play_every_code, possible_codes

__all__ = [
    "BullsAndCows",
    "Row",
    "SolverError",
    "Verdict",
    "next_guess",
    "play_every_code",
    "possible_codes",
    "review",
    "suspect_rows",
]
