"""What the window says. All pure."""

from mastermind import Board

from ..codebreaker import Verdict
from ..codebreaker.coach import gap_matters
from ..codebreaker.solver import default_strategy
from .boards import Score
from .game import Game
from .view import View


def _counted(number: int, one: str, many: str) -> str:
    return f"{number:,} {one if number == 1 else many}"


def _is_judged_on_average(board: Board) -> bool:
    return default_strategy(board) == "optimal"


def headline(game: Game) -> str:
    if game.won:
        return f"Cracked in {_counted(len(game.rows), 'guess', 'guesses')}!"
    if game.over:
        return "You gave up" if game.gave_up else "Out of attempts"
    return f"Attempt {len(game.rows) + 1} of {game.board.attempts}"


def status(view: View) -> str:
    game, advice, board = view.game, view.advice, view.game.board
    if game.is_warned and (row := game.earlier_row()) is not None:
        return f"You played this in row {row + 1}. Check again to play it anyway."
    if advice.is_too_large:
        size = f"{board.pegs} pegs in {board.colors} colors make {board.colors**board.pegs:,} codes"
        return f"No hints here: {size}, too many for the solver."
    if game.over:
        return _about_review(view)
    if view.wants_hint or (view.shows_count and len(advice.counts) <= len(game.rows)):
        return "Thinking…"
    count = ""
    if view.shows_count:
        count = f"{_counted(advice.counts[-1], 'code is', 'codes are')} still possible.\n"
    return count + ("Ctrl-Z brings your row back." if any(game.before_hint) else "")


def _about_review(view: View) -> str:
    verdicts = view.advice.verdicts
    if not verdicts:
        return "Reviewing…"
    if not any(has_better(view.game, row, verdict) for row, verdict in enumerate(verdicts)):
        return "The solver has no clearly better guess for any row."
    if _is_judged_on_average(view.game.board):
        return "Small pegs show a guess that does better on average."
    return "Small pegs show a guess that leaves fewer codes possible after its worst answer."


def has_better(game: Game, row: int, verdict: Verdict) -> bool:
    """A winning guess and a hint are never compared with the best guess."""
    is_win = game.rows[row].black == game.board.pegs
    matters = gap_matters(verdict, _is_judged_on_average(game.board))
    return matters and not is_win and not game.is_hinted(row)


def codes_left(count: int) -> str:
    return f"{_counted(count, 'code', 'codes')} left"


def praise(game: Game, row: int, verdict: Verdict) -> str:
    if game.rows[row].black == game.board.pegs:
        return "That is the code"
    return f"{'About as' if verdict.cost > verdict.best_cost else 'As'} good as the best guess"


def advantage(verdict: Verdict, board: Board) -> str:
    if _is_judged_on_average(board):
        return f"It wins {verdict.cost - verdict.best_cost:.2f} guesses sooner"
    best = _counted(int(verdict.best_cost), "code", "codes")
    return f"At worst it leaves {best}, yours {verdict.cost:,.0f}"


def description(board: Board) -> str:
    return f"{board.pegs} pegs, {board.colors} colors, {_counted(board.attempts, 'row', 'rows')}"


def score_lines(unaided: Score, with_hints: Score) -> list[str]:
    lines = []
    if unaided.games:
        average = f", averaging {unaided.guesses / unaided.wins:.1f}" if unaided.wins else ""
        lines.append(f"Won {unaided.wins} of {unaided.games}{average}")
    if with_hints.games:
        lines.append(f"With hints, won {with_hints.wins} of {with_hints.games}")
    return lines or ["No games finished yet"]
