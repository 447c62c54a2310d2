"""The questions that the games share. Each of them understands help and quit."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from mastermind import Board, Feedback, get_feedback

from . import display
from .coach import rows_against, suspect_rows
from .notation import Notation
from .solver import Row

_Parsed = TypeVar("_Parsed")


class Table(NamedTuple):
    """What stays the same through a sitting."""

    notation: Notation
    strategy: str

    @property
    def board(self) -> Board:
        return self.notation.board


class Quit(Exception):
    """The player has typed quit."""


def ask(prompt: str, takes: str, commands: Sequence[str] = ()) -> str:
    """`takes` is the help for this prompt, and `commands` are the ones that it can act on."""
    while True:
        line = input(prompt).replace("\ufeff", "").strip().lower()
        if line in ("quit", "exit", "q"):
            raise Quit
        if line in commands or line not in ("help", "?", "h", "hint", "undo"):
            return line
        print(f"{takes} Type quit to stop.")


def show_board(rows: Sequence[Row], table: Table) -> None:
    print(display.board_of(rows, table.notation))


def how_to_answer(notation: Notation) -> str:
    return f"Answer with {notation.answer_kind} ({notation.answer_examples}), or undo."


def take_answer(guess: Sequence[str], notation: Notation) -> Feedback | None:
    prompt = f"{' and '.join(notation.reply_names)}: ".capitalize()
    return _take(prompt, how_to_answer(notation), lambda line: notation.parse_answer(line, guess))


def how_to_type_rows(notation: Notation) -> str:
    return (
        f"Type each row of your board, such as {notation.example_row()}, or undo.\n"
        "If you played my best guess, type only its answer, such as 1 0."
    )


def take_row(number: int, suggestion: Sequence[str], notation: Notation) -> Row | None:
    takes = how_to_type_rows(notation)
    return _take(f"Row {number}: ", takes, lambda line: notation.parse_row(line, suggestion))


def _take(prompt: str, takes: str, parse: Callable[[str], _Parsed]) -> _Parsed | None:
    """Ask until a line can be parsed. None means undo."""
    while (line := ask(prompt, takes, ["undo"])) != "undo":
        try:
            return parse(line)
        except ValueError as problem:
            print(problem)
    return None


def undone(rows: list[Row]) -> list[Row]:
    print(f"I took back row {len(rows)}." if rows else "There is nothing to undo.")
    return rows[:-1]


def settle_contradiction(rows: list[Row], table: Table) -> tuple[list[Row], Sequence[str] | None]:
    """The rows with something put right, and the code if the player has told it."""
    notation = table.notation
    suspects = [str(index + 1) for index in suspect_rows(rows, table.board)]
    print("These answers contradict each other: no code gives them all.")
    show_board(rows, table)
    blame = f"The mistake could be in row {' or '.join(suspects)}."
    print(blame if suspects else "More than one answer is wrong.")
    prompt = "Type a row's number to correct it, your code, or undo: "
    takes = f"To change an answer, first type its row's number, from 1 to {len(rows)}."
    while (line := ask(prompt, takes, ["undo"])) != "undo":
        if line in map(str, range(1, len(rows) + 1)):
            index = int(line) - 1
            guess = rows[index].guess
            print(f"Guess {line}: {notation.spelled(guess)}")
            if answer := take_answer(guess, notation):
                return [*rows[:index], Row(guess, *answer), *rows[index + 1 :]], None
            continue
        try:
            secret = notation.parse_secret(line)
        except ValueError as problem:
            if len(line) == 1 and line.isdigit():
                print(f"There is no row {line}.")
            else:
                print(takes if notation.counts_in(line) or not line else problem)
        else:
            return _corrected(rows, secret, notation), secret
    return rows[:-1], None


def _corrected(rows: list[Row], secret: Sequence[str], notation: Notation) -> list[Row]:
    right = [Row(row.guess, *get_feedback(row.guess, secret)) for row in rows]
    for index in rows_against(secret, rows):
        said = notation.describe(rows[index].black, rows[index].white)
        true = notation.describe(right[index].black, right[index].white)
        print(f"Row {index + 1} was wrong: you said {said}, but it is {true}.")
    print("I will go on from the right answers, without looking at your code.")
    return right
