"""The one game loop, and the three who can sit at it: you, the computer, or a real board."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from mastermind import Board, get_feedback

from . import display, prompts
from .notation import counted
from .progress import progress
from .prompts import Table, show_board
from .solver import Code, Row, next_guess, position_after, possible_codes

_CRACKED = "Congratulations! You have cracked the code!"


class GaveUp(prompts.Quit):
    def __init__(self, rows: Sequence[Row]) -> None:
        self.rows = rows


class Guesser(ABC):
    sees_board_every_turn = True

    def __init__(self, table: Table) -> None:
        self.table, self.board, self.notation = table, table.board, table.notation

    @abstractmethod
    def take_turn(self, rows: Sequence[Row]) -> Row | None:
        """A guess with its answer. None means undo."""

    @abstractmethod
    def ending(self, rows: Sequence[Row]) -> str: ...

    def settle_contradiction(self, rows: list[Row]) -> list[Row]:
        corrected, _ = prompts.settle_contradiction(rows, self.table)
        return corrected

    def _best_guess(self, rows: Sequence[Row]) -> Code:
        with progress(lambda: "Thinking"):
            return next_guess(rows, self.board, self.table.strategy)

    def _give_hint(self, rows: Sequence[Row]) -> Code:
        guess = self._best_guess(rows)
        print(f"Best guess: {self.notation.spelled(guess)}")
        return guess

    def _scored(self, guess: Sequence[str], secret: Sequence[str]) -> Row:
        black, white = get_feedback(guess, secret)
        print(self.notation.result(black, white))
        return Row(guess, black, white)


def play(guesser: Guesser) -> list[Row]:
    board = guesser.board
    rows: list[Row] = []
    while len(rows) < board.attempts and not is_broken(rows, board):
        row = guesser.take_turn(rows)
        rows = [*rows, row] if row else prompts.undone(rows)
        while not position_after(rows, board).codes:
            rows = _until_broken(guesser.settle_contradiction(rows), board)
        if rows and guesser.sees_board_every_turn:
            show_board(rows, guesser.table)
    print(guesser.ending(rows))
    return rows


def is_broken(rows: Sequence[Row], board: Board) -> bool:
    return any(row.black == board.pegs for row in rows)


def _until_broken(rows: list[Row], board: Board) -> list[Row]:
    """A correction can show that an earlier guess had already won."""
    wins = [number for number, row in enumerate(rows, start=1) if row.black == board.pegs]
    return rows[: min(wins, default=len(rows))]


class Person(Guesser):
    """You break the computer's code."""

    def __init__(self, table: Table, secret: Sequence[str], hints: bool) -> None:
        super().__init__(table)
        self.secret, self.hints = secret, hints

    def take_turn(self, rows: Sequence[Row]) -> Row:
        left = position_after(rows, self.board).codes.bit_count()
        print(f"\n{counted(left, 'code is', 'codes are')} still possible.")
        try:
            return self._scored(self._take_guess(rows), self.secret)
        except prompts.Quit:
            print(self._revealed())
            raise GaveUp(rows) from None

    def _take_guess(self, rows: Sequence[Row]) -> Sequence[str]:
        notation = self.notation
        prompt = f"Attempt {len(rows) + 1} of {self.board.attempts}: "
        takes = f"Type a guess in {notation.ways_to_type}, such as {notation.example_code()}"
        takes += ", or hint." if self.hints else "."
        while True:
            line = prompts.ask(prompt, takes, ["hint"])
            if line != "hint":
                try:
                    return notation.parse_code(line)
                except ValueError as problem:
                    print(problem)
            elif self.hints:
                self._give_hint(rows)
            else:
                print("There are no hints in a match.")

    def _revealed(self) -> str:
        return f"The code was: {self.notation.spelled(self.secret)}"

    def ending(self, rows: Sequence[Row]) -> str:
        if is_broken(rows, self.board):
            return _CRACKED
        return f"You are out of attempts. {self._revealed()}"


class Computer(Guesser):
    """The computer breaks your code. Once it is told the code, it answers its own guesses."""

    sees_board_every_turn = False

    def __init__(self, table: Table, secret: Sequence[str] | None = None) -> None:
        super().__init__(table)
        self.secret = secret

    def take_turn(self, rows: Sequence[Row]) -> Row | None:
        guess = self._best_guess(rows)
        print(f"Guess {len(rows) + 1}: {self.notation.spelled(guess)}")
        if self.secret:
            return self._scored(guess, self.secret)
        answer = prompts.take_answer(guess, self.notation)
        return Row(guess, *answer) if answer else None

    def settle_contradiction(self, rows: list[Row]) -> list[Row]:
        corrected, self.secret = prompts.settle_contradiction(rows, self.table)
        return corrected

    def ending(self, rows: Sequence[Row]) -> str:
        outcome = "I am out of attempts. Your code is unbroken."
        if is_broken(rows, self.board):
            guesses = counted(len(rows), "guess", "guesses")
            outcome = f"I broke it in {guesses}: {self.notation.spelled(rows[-1].guess)}"
        return f"{display.board_of(rows, self.notation)}\n{outcome}"


class RealBoard(Guesser):
    """You play on a real board, and type its rows to get hints."""

    def take_turn(self, rows: Sequence[Row]) -> Row | None:
        print(f"\n{self._codes_left(rows)}")
        return prompts.take_row(len(rows) + 1, self._give_hint(rows), self.notation)

    def _codes_left(self, rows: Sequence[Row]) -> str:
        return display.codes_left(possible_codes(rows, self.board), self.notation)

    def ending(self, rows: Sequence[Row]) -> str:
        if is_broken(rows, self.board):
            return _CRACKED
        return f"You are out of attempts. {self._codes_left(rows)}"
