"""The three strategies, as pure functions of a board and the rows played on it."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from mastermind import STANDARD_BOARD, Board

from .bitsets import Bitset, lowest, members
from .knuth import knuth_guess
from .optimal import search_for
from .space import Played, Space, space_of

Code = tuple[str, ...]  # color names

STRATEGIES = "simple", "knuth", "optimal"
MAX_CODES = 32_768
MAX_CODES_FOR_OPTIMAL = 3_125


class SolverError(ValueError):
    """There is no answer to give, and the message says why."""


class Row(NamedTuple):
    guess: Sequence[str]
    black: int
    white: int


class Position(NamedTuple):
    """Rows of a game in the solver's terms, where a code is a number."""

    space: Space
    codes: Bitset  # those that are still possible
    played: Played

    def after(self, guess: int, black: int, white: int) -> "Position":
        by_reply = dict(zip(self.space.replies, self.space.by_reply(guess), strict=True))
        codes = self.codes & by_reply.get((black, white), 0)
        return Position(self.space, codes, (*self.played, guess))


def default_strategy(board: Board) -> str:
    return "optimal" if board == Board(attempts=board.attempts) else "knuth"


def check_board(board: Board, strategy: str = "knuth") -> None:
    if strategy not in STRATEGIES:
        raise SolverError(f"the strategies are {', '.join(STRATEGIES)}, not {strategy!r}")
    size = board.colors**board.pegs  # With no repeats in the code, guesses may still have them.
    limit = MAX_CODES_FOR_OPTIMAL if strategy == "optimal" else MAX_CODES
    if size > limit:
        raise SolverError(
            f"{board.pegs} pegs in {board.colors} colors make {size:,} codes, "
            f"and the limit for the {strategy} strategy is {limit:,}"
        )


@cache
def all_codes(board: Board) -> list[Code]:
    return list(product(board.palette, repeat=board.pegs))


def number_of(code: Sequence[str], board: Board) -> int:
    if len(code) != board.pegs or not set(code) <= set(board.palette):
        raise SolverError(f"{code!r} is not {board.pegs} of this board's color names")
    return space_of(board.pegs, board.colors).number(tuple(map(board.palette.index, code)))


def position_after(rows: Sequence[Row], board: Board) -> Position:
    check_board(board)
    space = space_of(board.pegs, board.colors)
    position = Position(space, space.everything if board.repeats else space.without_repeats(), ())
    for guess, black, white in rows:
        position = position.after(number_of(guess, board), black, white)
    return position


def choose(position: Position, strategy: str, max_guesses: int | None = None) -> int:
    space, codes, played = position
    if not codes:
        raise SolverError("no code gives all of these answers")
    if strategy == "simple":
        return lowest(codes)
    if strategy == "knuth":
        return knuth_guess(space, codes, played)
    limit = None if max_guesses is None else max(0, max_guesses - len(played))
    guess = search_for(space, limit).best_guess(codes, played)
    if guess is None:
        raise SolverError(f"it is impossible to break every code in at most {max_guesses} guesses")
    return guess


def possible_codes(rows: Sequence[Row], board: Board = STANDARD_BOARD) -> list[Code]:
    """The codes that would give every one of the rows, lowest first."""
    return [all_codes(board)[code] for code in members(position_after(rows, board).codes)]


def next_guess(
    rows: Sequence[Row], board: Board = STANDARD_BOARD, strategy: str | None = None
) -> Code:
    """The strategy's guess. The default is optimal on the standard board, and knuth on others."""
    strategy = strategy or default_strategy(board)
    check_board(board, strategy)
    return all_codes(board)[choose(position_after(rows, board), strategy)]


def play_every_code(
    board: Board = STANDARD_BOARD, strategy: str | None = None, max_guesses: int | None = None
) -> Iterator[tuple[Code, ...]]:
    """The guesses of each game, ending with its secret. `max_guesses` binds optimal alone."""
    strategy = strategy or default_strategy(board)
    check_board(board, strategy)
    names = all_codes(board)
    # Games that have had the same answers so far share a position, and so its work.
    waiting = [position_after([], board)]
    while waiting:
        space, codes, played = position = waiting.pop()
        if codes.bit_count() == 1:
            yield tuple([names[guess] for guess in (*played, lowest(codes))])
            continue
        guess = choose(position, strategy, max_guesses)
        played = (*played, guess)
        if codes >> guess & 1:
            yield tuple([names[guess] for guess in played])
        waiting += [Position(space, part, played) for part in space.parts(codes, guess)]
