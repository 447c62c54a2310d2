"""The three games: you break a code, the computer breaks yours, or you take turns."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import mastermind
from mastermind import Board, Feedback, get_feedback

from . import display
from .coach import review, rows_against, suspect_rows
from .progress import progress
from .solver import Code, Row, next_guess, position_after


class Table(NamedTuple):
    """What stays the same through a sitting."""

    board: Board
    strategy: str
    color: bool


def parse_answer(text: str, guess: Sequence[str], board: Board) -> Feedback:
    """Read "1 2", "1,2", "1b 2w" or "bww". A ValueError says what is wrong."""
    letters = re.sub(r"[\s,]", "", text.lower())
    if counts := re.fullmatch(r"(\d)(?:b|black)?(\d)(?:w|white)?", letters):
        black, white = int(counts[1]), int(counts[2])
    elif re.fullmatch("[bw]+|0|none", letters):
        black, white = letters.count("b"), letters.count("w")
    else:
        raise ValueError("Type the black and white counts, such as 1 2, bww or 0 0.")
    if not position_after([Row(guess, black, white)], board).codes:
        raise ValueError(f"No code can give {black} black, {white} white to this guess.")
    return black, white


def _ask(prompt: str) -> str:
    return input(prompt).replace("\ufeff", "").strip().lower()


def _is_broken(rows: Sequence[Row], board: Board) -> bool:
    return any(row.black == board.pegs for row in rows)


def _show_board(rows: Sequence[Row], table: Table) -> None:
    print(display.board_of(rows, table.board, table.color))


def _think(rows: Sequence[Row], table: Table) -> Code:
    with progress(lambda: "Thinking"):
        return next_guess(rows, table.board, table.strategy)


def _welcome(opening: str, table: Table) -> None:
    board = table.board
    attempts = display.counted(board.attempts, "attempt", "attempts")
    repeats = "Colors may repeat." if board.repeats else "No color repeats in a code."
    print(f"{opening} {board.pegs} pegs, {attempts}. {repeats}")
    print(display.legend(board, table.color))
    print("Black is a right color in the right place; white is one in the wrong place.")
    print(f"I use {display.STRATEGY_NAMES[table.strategy]}.")


# You break the code


def play(secret: Sequence[str], table: Table) -> None:
    _welcome("Break my code:", table)
    print("Type names, initials or digits, or type hint for my best guess.")
    rows = _person_breaks(secret, table, hints=True)
    with progress(lambda: "Reviewing"):
        verdicts = review(rows, table.board)
    print(f"\n{display.review_of(rows, verdicts, table.board, table.color)}")


def _person_breaks(secret: Sequence[str], table: Table, hints: bool) -> list[Row]:
    board = table.board
    rows: list[Row] = []
    while len(rows) < board.attempts and not _is_broken(rows, board):
        left = position_after(rows, board).codes.bit_count()
        print(f"\n{display.counted(left, 'code is', 'codes are')} still possible.")
        guess = _take_guess(rows, table, hints)
        rows.append(Row(guess, *get_feedback(guess, secret)))
        print(mastermind.format_result(rows[-1].black, rows[-1].white))
        _show_board(rows, table)
    if _is_broken(rows, board):
        print("Congratulations! You have cracked the code!")
    else:
        print(f"You are out of attempts. The code was: {display.spelled(secret, table.color)}")
    return rows


def _take_guess(rows: Sequence[Row], table: Table, hints: bool) -> Sequence[str]:
    while True:
        line = _ask(f"Attempt {len(rows) + 1} of {table.board.attempts}: ")
        if line != "hint":
            try:
                return mastermind.parse_code(line, table.board)
            except ValueError as problem:
                print(problem)
        elif hints:
            print(f"Best guess: {display.spelled(_think(rows, table), table.color)}")
        else:
            print("There are no hints in a match.")


# The computer breaks the code

_HOW_TO_ANSWER = "Answer with black and white counts (1 2, bww or 0 0), or undo."


def solve(secret: Sequence[str] | None, table: Table) -> None:
    _welcome("I will break your code:", table)
    if secret is None:
        print(f"Think of a code. {_HOW_TO_ANSWER}")
    _computer_breaks(secret, table)


def _computer_breaks(secret: Sequence[str] | None, table: Table) -> list[Row]:
    board = table.board
    rows: list[Row] = []
    print()
    while len(rows) < board.attempts and not _is_broken(rows, board):
        guess = _think(rows, table)
        print(f"Guess {len(rows) + 1}: {display.spelled(guess, table.color)}")
        if secret:
            rows.append(Row(guess, *get_feedback(guess, secret)))
            print(mastermind.format_result(rows[-1].black, rows[-1].white))
        elif answer := _take_answer(guess, board):
            rows.append(Row(guess, *answer))
        else:
            print(f"I took back row {len(rows)}." if rows else "There is nothing to undo.")
            rows = rows[:-1]
        while not position_after(rows, board).codes:
            rows, secret = _settle_contradiction(rows, table)
    _show_board(rows, table)
    if _is_broken(rows, board):
        guesses = display.counted(len(rows), "guess", "guesses")
        print(f"I broke it in {guesses}: {display.spelled(rows[-1].guess, table.color)}")
    else:
        print("I am out of attempts. Your code is unbroken.")
    return rows


def _take_answer(guess: Sequence[str], board: Board) -> Feedback | None:
    """None means undo."""
    while (line := _ask("Black and white: ")) != "undo":
        try:
            return parse_answer(line, guess, board)
        except ValueError as problem:
            print(problem)
    return None


def _settle_contradiction(rows: list[Row], table: Table) -> tuple[list[Row], Sequence[str] | None]:
    """The rows with something put right, and the code if the player has told it."""
    board = table.board
    suspects = [str(index + 1) for index in suspect_rows(rows, board)]
    print("These answers contradict each other: no code gives them all.")
    _show_board(rows, table)
    blame = f"The mistake could be in row {' or '.join(suspects)}."
    print(blame if suspects else "More than one answer is wrong.")
    while (line := _ask("Type a row's number to correct it, your code, or undo: ")) != "undo":
        if line in map(str, range(1, len(rows) + 1)):
            index = int(line) - 1
            guess = rows[index].guess
            print(f"Guess {line}: {display.spelled(guess, table.color)}")
            if answer := _take_answer(guess, board):
                return _until_broken(
                    [*rows[:index], Row(guess, *answer), *rows[index + 1 :]], board
                ), None
            continue
        try:
            secret = mastermind.parse_secret(line, board)
        except ValueError as problem:
            print(f"There is no row {line}." if len(line) == 1 and line.isdigit() else problem)
        else:
            return _until_broken(_corrected(rows, secret), board), secret
    return rows[:-1], None


def _corrected(rows: list[Row], secret: Sequence[str]) -> list[Row]:
    right = [Row(row.guess, *get_feedback(row.guess, secret)) for row in rows]
    for index in rows_against(secret, rows):
        print(
            f"Row {index + 1} was wrong: you said {rows[index].black} black, {rows[index].white} "
            f"white, but it is {right[index].black} black, {right[index].white} white."
        )
    print("I will go on from the right answers, without looking at your code.")
    return right


def _until_broken(rows: list[Row], board: Board) -> list[Row]:
    """A correction can show that an earlier guess had already won."""
    wins = [number for number, row in enumerate(rows, start=1) if row.black == board.pegs]
    return rows[: min(wins, default=len(rows))]


# You take turns


def match(rounds: int, table: Table) -> None:
    _welcome(f"A match of {display.counted(rounds, 'round', 'rounds')}:", table)
    print("The code maker scores a point for each guess, and one more for an unbroken code.")
    yours = mine = 0
    for number in range(1, rounds + 1):
        print(f"\nRound {number} of {rounds}. Break my code, in names, initials or digits.")
        rows = _person_breaks(mastermind.generate_code(table.board), table, hints=False)
        mine += _makers_points(rows, table.board)
        print(f"Score: you {yours}, computer {mine}")
        print(f"\nNow I break yours. Think of a code.\n{_HOW_TO_ANSWER}")
        yours += _makers_points(_computer_breaks(None, table), table.board)
        print(f"Score: you {yours}, computer {mine}")
    result = "You win" if yours > mine else "The computer wins" if mine > yours else "We draw"
    print(f"\n{result} the match, {max(yours, mine)} to {min(yours, mine)}.")


def _makers_points(rows: Sequence[Row], board: Board) -> int:
    return len(rows) + (not _is_broken(rows, board))
