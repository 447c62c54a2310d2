"""Grade Hangman or Mastermind submissions."""

import re
from argparse import ArgumentTypeError
from functools import partial
from pathlib import Path

import hangman
import wordlists

from ..common.decoding import encoding_flag
from .hangman.rules import ORDINALS
from .mastermind.form import PALETTE_SIZES


def _words(text: str) -> tuple[str, ...]:
    words = tuple(text.upper().replace(",", " ").split())
    is_playable = all(re.fullmatch("[A-Z]{2,20}", word) and len(set(word)) > 1 for word in words)
    if not (0 < len(words) <= len(ORDINALS) and is_playable):
        raise ArgumentTypeError(f"give 1 to {len(ORDINALS)} words of 2 to 20 letters from A to Z")
    return words


def _colors(text: str) -> tuple[str, ...]:
    colors = text.replace(",", " ").split()
    palette = tuple(colors[0] if len(colors) == 1 else colors)
    if len(set(palette)) != len(palette) or len(palette) not in PALETTE_SIZES:
        raise ArgumentTypeError("give 4 to 8 different colors, such as red,green,blue,pink")
    return palette


def _seconds(text: str) -> float:
    if not 0 < float(text) <= 3600:
        raise ArgumentTypeError("must be over 0, and at most 3600")
    return float(text)


def parser() -> wordlists.FlagParser:
    parser = wordlists.FlagParser("assignment-grader", description=__doc__)
    add = parser.add_argument
    add_file = partial(add, type=Path, metavar="FILE.csv")
    add_folder = partial(add, type=Path, metavar="FOLDER")
    add("path", nargs="?", type=Path, help="a file, folder or class's zip (default: the game here)")
    add("--game", choices=("hangman", "mastermind"), default="hangman", help="default: hangman")
    add("--words", type=_words, default=hangman.SECRET_WORDS, help="Hangman's, such as CAT,DOG")
    add("--colors", type=_colors, help="Mastermind's, if they cannot be found: R,G,B,Y,O,P")
    add("--lenient", action="store_true", help="pass differences that are only formatting")
    add_file("--rubric", help="a weight for each rule; 0 waives it")
    add("--print-rubric", action="store_true", help="print the rules and weights, and stop")
    add("--timeout", type=_seconds, default=2.0, help="seconds before a game is stuck (default: 2)")
    add_folder("--transcripts", help="judge by your own .in and .out files")
    add("--check", action="store_true", help="print the letter; exit with 1 unless marks are full")
    add_file("--grades", help="write a table of the marks")
    add_file("--gradebook", help="make it an upload for this export from Canvas or Moodle")
    add("--regrade", nargs="*", metavar="NAME_OR_ID", help="replace its marks: all, or only these")
    add_file("--by-hand", help="your own marks: student, mark, comment")
    add("--encoding", type=encoding_flag, help="the gradebook's, such as cp1250")
    add("--assignment", metavar="TITLE", help="part of a Canvas column's title, or its number")
    add_folder("--feedback", help="write each student's letter; NAME.zip is ready to upload")
    add("--gradescope", type=Path, metavar="FILE", help="write one submission's results.json")
    return parser
