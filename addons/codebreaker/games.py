"""The commands that are games: what each says before and after the play."""

from collections.abc import Sequence

import mastermind
from mastermind import Board

from . import display, prompts
from .coach import review, standard_for
from .guessers import Computer, GaveUp, Person, RealBoard, is_broken, play
from .notation import counted
from .progress import progress
from .prompts import Table
from .solver import Row


def _welcome(opening: str, table: Table) -> None:
    print(f"{opening} {table.notation.rules()}")
    print(f"I use {display.STRATEGY_NAMES[table.strategy]}.")


def play_and_review(secret: Sequence[str], table: Table) -> None:
    _welcome("Break my code:", table)
    print(f"Type {table.notation.ways_to_type}, or type hint for my best guess.")
    try:
        rows: Sequence[Row] = play(Person(table, secret, hints=True))
    except GaveUp as ending:
        rows = ending.rows
    if not rows:
        return
    with progress(lambda: "Reviewing"):
        verdicts = review(rows, table.board, table.strategy)
    averages = standard_for(table.board, table.strategy) == "optimal"
    print(f"\n{display.review_of(rows, verdicts, table.notation, averages)}")


def solve(secret: Sequence[str] | None, table: Table) -> None:
    _welcome("I will break your code:", table)
    if secret is None:
        print(f"Think of a code. {prompts.how_to_answer(table.notation)}")
    print()
    play(Computer(table, secret))


def assist(table: Table) -> None:
    _welcome("I will help you break a code:", table)
    print(prompts.how_to_type_rows(table.notation))
    play(RealBoard(table))


def match(rounds: int, table: Table) -> None:
    board, notation = table.board, table.notation
    _welcome(f"A match of {counted(rounds, 'round', 'rounds')}:", table)
    print("The code maker scores a point for each guess, and one more for an unbroken code.")
    yours = mine = 0
    for number in range(1, rounds + 1):
        print(f"\nRound {number} of {rounds}. Break my code, in {notation.ways_to_type}.")
        rows = play(Person(table, mastermind.generate_code(board), hints=False))
        mine += _makers_points(rows, board)
        print(f"Score: you {yours}, computer {mine}")
        print(f"\nNow I break yours. Think of a code.\n{prompts.how_to_answer(notation)}\n")
        yours += _makers_points(play(Computer(table)), board)
        print(f"Score: you {yours}, computer {mine}")
    print(f"\n{_outcome(yours, mine)} the match, {max(yours, mine)} to {min(yours, mine)}.")


def _makers_points(rows: Sequence[Row], board: Board) -> int:
    return len(rows) if is_broken(rows, board) else len(rows) + 1


def _outcome(yours: int, mine: int) -> str:
    if yours == mine:
        return "We draw"
    return "You win" if yours > mine else "The computer wins"
