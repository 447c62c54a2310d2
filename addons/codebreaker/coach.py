"""Judge the rows of a game: how good each guess was, and which answer may be wrong."""

from collections.abc import Sequence
from typing import NamedTuple

from mastermind import STANDARD_BOARD, Board, get_feedback

from .search.optimal import search_for
from .solver import (
    Code,
    Position,
    Row,
    all_codes,
    check_board,
    choose,
    default_strategy,
    number_of,
    position_after,
)

# A player cannot feel a gap of this many guesses, or of less than this share of the codes.
_SLIGHT_GUESSES, _SLIGHT_SHARE = 0.06, 0.01


class Verdict(NamedTuple):
    """On the standard board or with the optimal strategy, a cost is the average of the guesses from
    this row on, under best play. Otherwise it is the most codes that the guess can leave."""

    codes_before: int
    codes_after: int
    cost: float
    best_guess: Code
    best_cost: float
    ruled_out_by: int | None  # the index of the first row that showed the guess was not the code


def gap_matters(verdict: Verdict, averages: bool) -> bool:
    """Whether the best guess is worth calling better."""
    gap = verdict.cost - verdict.best_cost
    if averages:
        return round(gap, 2) > _SLIGHT_GUESSES
    return gap / verdict.codes_before >= _SLIGHT_SHARE


def standard_for(board: Board, strategy: str | None) -> str:
    """The strategy that a review compares with. It is never the simple one."""
    return strategy if strategy == "optimal" else default_strategy(board)


def review(
    rows: Sequence[Row], board: Board = STANDARD_BOARD, strategy: str | None = None
) -> list[Verdict]:
    strategy, verdicts = standard_for(board, strategy), []
    check_board(board, strategy)
    cost = _average_guesses if strategy == "optimal" else _most_codes_left
    before = position_after([], board)
    for index, (code, black, white) in enumerate(rows):
        guess, best = number_of(code, board), choose(before, strategy)
        after = before.after(guess, black, white)
        verdicts.append(
            Verdict(
                before.codes.bit_count(),
                after.codes.bit_count(),
                cost(before, guess),
                all_codes(board)[best],
                cost(before, best),
                min(rows_against(code, rows[:index]), default=None),
            )
        )
        before = after
    return verdicts


def _average_guesses(position: Position, guess: int) -> float:
    space, codes, played = position
    return search_for(space, None).total_after(codes, played, guess) / codes.bit_count()


def _most_codes_left(position: Position, guess: int) -> float:
    return max(map(int.bit_count, position.space.parts(position.codes, guess)), default=0)


def rows_against(code: Sequence[str], rows: Sequence[Row]) -> list[int]:
    """The indexes of the rows to which a code would have answered otherwise."""
    return [
        index
        for index, (guess, black, white) in enumerate(rows)
        if get_feedback(guess, code) != (black, white)
    ]


def suspect_rows(rows: Sequence[Row], board: Board = STANDARD_BOARD) -> list[int]:
    """For answers that contradict each other, the indexes of those that alone could be to blame."""
    if position_after(rows, board).codes:
        return []
    return [
        index
        for index in range(len(rows))
        if position_after([*rows[:index], *rows[index + 1 :]], board).codes
    ]
