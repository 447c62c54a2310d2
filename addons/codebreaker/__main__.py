"""The command line of the Mastermind coach and opponent."""

import argparse
import contextlib
import os
import random
import sys
from collections.abc import Sequence

import mastermind
from mastermind import Board, FlagParser, whole_number

from . import analysis, games, prompts
from .named_colors import NamedColors, color_names
from .notation import Colors, Digits, Notation
from .solver import (
    MAX_CODES,
    MAX_CODES_FOR_OPTIMAL,
    STRATEGIES,
    BullsAndCows,
    SolverError,
    check_board,
    default_strategy,
    shape_of,
)

_COMMANDS = {
    "play": "break the computer's code, with hints and a review (the default)",
    "solve": "let the computer break your code",
    "assist": "get help with a game on a real board",
    "match": "take turns with the computer, and keep score",
    "analyze": "play every code with a strategy, and print the statistics",
}
_LEVELS = dict(zip(("easy", "normal", "expert"), STRATEGIES, strict=True))


def _parser_for(command: str) -> FlagParser:
    overview = "\n".join(f"  {name:<9}{meaning}" for name, meaning in _COMMANDS.items())
    parser = FlagParser(
        f"codebreaker {command}", f"commands, each with its own --help:\n{overview}"
    )
    parser.set_defaults(secret=None, seed=None, level=None, strategy=None)
    add = parser.add_argument
    if command in ("play", "solve"):
        add("--secret", metavar="CODE", help="the code to be broken, such as rgby")
    if command in ("play", "match"):
        add("--seed", type=int, metavar="N", help="pick the same codes every time")
    if command == "match":
        add("--rounds", type=whole_number(1), default=3, metavar="N", help="rounds (default: 3)")
        add("--level", choices=_LEVELS, help="the simple, knuth or optimal strategy")
    else:
        add("--strategy", choices=STRATEGIES, help="(default: optimal on 4x6, or else knuth)")
    if command == "analyze":
        add("--max-guesses", type=whole_number(1), metavar="N", help="a limit on every game")
        add("--games", action="store_true", help="print only each secret and its guesses")
    mastermind.add_board_flags(parser)
    add(
        "--color-names",
        type=color_names,
        metavar="NAMES",
        help="your own colors, such as red,blue,black,white",
    )
    add("--bulls-and-cows", action="store_true", help="different digits, 10 of them by default")
    parser.set_defaults(colors=None)
    return parser


def _parse(argv: Sequence[str]) -> tuple[str, FlagParser, argparse.Namespace]:
    command = next((word for word in argv if word in _COMMANDS), "play")
    parser = _parser_for(command)
    flags, unknown = parser.parse_known_args([word for word in argv if word != command])
    if unknown and command not in argv and not unknown[0].startswith("-"):
        parser.error(f"{unknown[0]!r} is not a command: they are {', '.join(_COMMANDS)}")
    if unknown:
        parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    return command, parser, flags


def _notation(parser: FlagParser, flags: argparse.Namespace) -> Notation:
    names = flags.color_names
    if names and flags.bulls_and_cows:
        parser.error("--color-names cannot go with --bulls-and-cows, which is played in digits")
    if names and flags.colors not in (None, len(names)):
        parser.error(f"--color-names has {len(names)} names, but --colors is {flags.colors}")
    if flags.bulls_and_cows:
        digits = flags.colors or BullsAndCows().colors
        return Digits(BullsAndCows(flags.pegs, digits, flags.attempts))
    flags.colors = len(names) if names else flags.colors or Board().colors
    board = mastermind.read_board_flags(parser, flags)
    return NamedColors(board, names, _use_color()) if names else Colors(board, _use_color())


def _strategy(parser: FlagParser, flags: argparse.Namespace, board: Board) -> str:
    strategy: str = flags.strategy or _LEVELS.get(flags.level) or default_strategy(board)
    try:
        check_board(board, strategy)
    except SolverError as problem:
        if flags.level == "expert" and MAX_CODES_FOR_OPTIMAL < shape_of(board).size <= MAX_CODES:
            parser.error(f"{problem}: try --level normal")
        parser.error(str(problem))
    return strategy


def _use_color() -> bool:
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    if sys.platform == "win32":
        os.system("")  # Running any command leaves the console following escape codes.
    return "idlelib" not in sys.modules  # IDLE claims to be a terminal.


def _run(argv: Sequence[str]) -> None:
    command, parser, flags = _parse(argv)
    notation = _notation(parser, flags)
    strategy = _strategy(parser, flags, notation.board)
    if command == "analyze":
        analysis.analyze(notation, strategy, flags.max_guesses, flags.games)
        return

    if flags.seed is not None:
        random.seed(flags.seed)
    try:
        secret = None if flags.secret is None else notation.parse_secret(flags.secret)
    except ValueError as problem:
        parser.error(f"argument --secret: {problem}")
    table = prompts.Table(notation, strategy)
    with contextlib.suppress(prompts.Quit):
        if command == "play":
            games.play_and_review(secret or mastermind.generate_code(table.board), table)
        elif command == "solve":
            games.solve(secret, table)
        elif command == "assist":
            games.assist(table)
        else:
            games.match(flags.rounds, table)


def main(argv: Sequence[str] | None = None) -> None:
    with mastermind.tolerant_streams():
        _run(sys.argv[1:] if argv is None else argv)


if __name__ == "__main__":
    main()
