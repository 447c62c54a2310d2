"""All that is on the screen, and how much room it takes. Lengths are in units of one hole."""

from typing import NamedTuple

from mastermind import Board

from .advice import Advice
from .game import Game

Target = tuple[str, int]  # what can be clicked: ("color", 2), ("hole", 0), ("Check", 0) and so on
NOWHERE: Target = "", 0

MARGIN, NUMBERS, SIDE, FIRST_ROW = 0.35, 0.8, 4.6, 1.8
_NOTES = 5.6  # the room for the longest remark on a row
_ABOVE_AND_BELOW_ROWS = FIRST_ROW + 0.15 + MARGIN
_ROWS_AS_TALL_AS_SIDE, _ROWS_ALWAYS_SHOWN = 10, 12


class View(NamedTuple):
    game: Game
    advice: Advice = Advice()
    earlier_games: tuple[Game, ...] = ()
    wants_hint: bool = False
    shows_count: bool = True
    chosen: Board | None = None  # while a board is being chosen
    top: int = 0  # the first row in view
    pointed_at: Target = NOWHERE

    @property
    def finished_games(self) -> tuple[Game, ...]:
        return (*self.earlier_games, self.game) if self.game.over else self.earlier_games


class Layout(NamedTuple):
    unit: int  # in pixels
    rows: int  # in view
    width: float
    height: float


def notes_left(board: Board) -> float:
    return MARGIN + NUMBERS + board.pegs + 0.55 + 0.36 * ((board.pegs + 1) // 2)


def _height_for(rows: int) -> float:
    return _ABOVE_AND_BELOW_ROWS + max(rows, _ROWS_AS_TALL_AS_SIDE)


def least_size(board: Board) -> tuple[float, float]:
    width = notes_left(board) + _NOTES + SIDE + 2 * MARGIN + 0.1
    return width, _height_for(min(board.attempts, _ROWS_ALWAYS_SHOWN))


def layout_for(board: Board, pixels_across: int, pixels_down: int) -> Layout:
    """As large as fits, and then with as many rows as fit."""
    width, height = least_size(board)
    unit = max(8, int(min(pixels_across / width, pixels_down / height)))
    room = int(pixels_down / unit - _ABOVE_AND_BELOW_ROWS)
    rows = min(board.attempts, max(room, _ROWS_ALWAYS_SHOWN))
    return Layout(unit, rows, width, _height_for(rows))
