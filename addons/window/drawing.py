"""Draw the whole picture, and the board in it."""

from collections.abc import Sequence

from mastermind import Board

from ..codebreaker import Row, Verdict
from . import panels, words
from .pen import BLACK, CURSOR, FAINT, GOOD, HOLE, LIT, PANEL, TEXT, TRAY, WARM, WHITE, Pen
from .view import FIRST_ROW, MARGIN, NUMBERS, SIDE, Layout, View, notes_left

_SMALL_PEG = 0.36


def paint(pen: Pen, view: View, layout: Layout) -> None:
    pen.start(layout, view.pointed_at)
    right, bottom = layout.width - SIDE - 2 * MARGIN - 0.1, layout.height - MARGIN
    pen.box(PANEL, MARGIN, MARGIN, right, bottom)
    panels.side(pen, view, layout.width - SIDE - MARGIN, bottom)
    if view.chosen:
        pen.targets.clear()  # The game waits meanwhile.
        panels.chooser(pen, view, view.chosen, MARGIN + 0.4, right - 0.4)
    else:
        _board(pen, view, layout.rows, right)


def _board(pen: Pen, view: View, shown: int, right: float) -> None:
    game, board = view.game, view.game.board
    left, y = MARGIN + NUMBERS, MARGIN + 0.7
    pen.box(HOLE, left - 0.1, y - 0.52, left + board.pegs + 0.1, y + 0.52)
    for hole, color in enumerate(game.secret):
        if game.over:
            pen.peg(color, left + hole + 0.5, y)
        else:
            pen.circle(LIT, left + hole + 0.5, y, 0.8)
            pen.text("?", left + hole + 0.5, y, 0.36, FAINT, "center", bold=True)
    repeats = "Colors may repeat" if board.repeats else "No color repeats"
    pen.text("The code" if game.over else repeats, notes_left(board), y, 0.25)
    for place in range(shown):
        _row(pen, view, view.top + place, FIRST_ROW + place + 0.5, right)
    if board.attempts > shown:
        length = max(0.6, shown * shown / board.attempts)
        start = FIRST_ROW + (shown - length) * view.top / (board.attempts - shown)
        pen.box(HOLE, right - 0.24, FIRST_ROW, right - 0.1, FIRST_ROW + shown)
        pen.box(FAINT, right - 0.24, start, right - 0.1, start + length)
        pen.target(("scroll", 0), right - 0.4, FIRST_ROW, right + 0.1, FIRST_ROW + shown)


def _row(pen: Pen, view: View, number: int, y: float, right: float) -> None:
    game, pegs, left = view.game, view.game.board.pegs, MARGIN + NUMBERS
    is_made, is_current = number < len(game.rows), number == len(game.rows) and not game.over
    colors: Sequence[str] = (
        game.rows[number].guess if is_made else game.draft if is_current else [""] * pegs
    )
    if is_current:
        pen.box(LIT, MARGIN + 0.12, y - 0.5, right - 0.34, y + 0.5)
    pen.text(str(number + 1), left - 0.36, y, 0.25, TEXT if is_current else FAINT, "center")
    for hole, color in enumerate(colors):
        x = left + hole + 0.5
        if is_current and hole == game.cursor:
            pen.circle(CURSOR, x, y, 0.94 if color else 0.56, 0)
        pen.peg(color, x, y)
        if is_current or (is_made and not game.over):
            target = ("hole", hole) if is_current else ("old peg", number * pegs + hole)
            pen.target(target, x - 0.5, y - 0.5, x + 0.5, y + 0.5)
    _key_pegs(pen, game.rows[number] if is_made else None, pegs, left + pegs + 0.42, y)
    if is_made:
        _notes(pen, view, number, y)
    elif is_current and game.is_hinted(number):
        pen.text("This is a hint", notes_left(game.board), y, 0.24, CURSOR)


def _key_pegs(pen: Pen, row: Row | None, pegs: int, left: float, y: float) -> None:
    """They stand on a gray tray, where black shows as well as white does."""
    across = (pegs + 1) // 2
    colors = [BLACK] * row.black + [WHITE] * row.white if row else []
    if row:
        pen.box(TRAY, left - 0.24, y - 0.42, left + 0.36 * across - 0.12, y + 0.42)
    for key in range(pegs):
        place = left + 0.36 * (key % across), y - 0.18 + 0.36 * (key // across)
        if key < len(colors):
            pen.circle(colors[key], *place, 0.3, 0.6)
        else:
            pen.circle("#5b657b" if row else HOLE, *place, 0.12, 0)


def _notes(pen: Pen, view: View, number: int, y: float) -> None:
    game, counts, x = view.game, view.advice.counts, notes_left(view.game.board)
    row, verdicts = game.rows[number], view.advice.verdicts
    has_count = view.shows_count and number + 1 < len(counts) and row.black < game.board.pegs
    if verdicts and words.has_better(game, number, verdicts[number]):
        _better_guess(pen, verdicts[number], game.board, x, y)
        return
    note = f"{row.black} black, {row.white} white"
    if has_count:
        note += f" · {words.codes_left(counts[number + 1])}"
    if game.is_hinted(number):
        remark, color = "This was a hint", CURSOR
    else:
        remark, color = words.praise(game, number, verdicts[number]) if verdicts else "", GOOD
    pen.text(note, x, y - 0.2 if remark else y, 0.24)
    pen.text(remark, x, y + 0.2, 0.24, color)


def _better_guess(pen: Pen, verdict: Verdict, board: Board, left: float, y: float) -> None:
    pen.text("Better:", left, y - 0.2, 0.24, WARM)
    for place, color in enumerate(verdict.best_guess):
        pen.peg(color, left + 1.15 + place * _SMALL_PEG, y - 0.2, 0.95 * _SMALL_PEG)
    pen.text(words.advantage(verdict, board), left, y + 0.2, 0.24, WARM)
