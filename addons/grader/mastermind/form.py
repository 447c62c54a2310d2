"""The ways in which a Mastermind program may take its guesses."""

import ast
import contextlib
import re
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

from mastermind import PALETTE

from ..running.program import Program, Typed

Code = tuple[int, ...]  # places in the program's palette
Palette = tuple[str, ...]

PALETTE_SIZES = range(4, 9)
_USUAL_PALETTES = PALETTE[:6], tuple("123456"), tuple("012345"), tuple("0123456789")
_COLOR_NAME = rf"(?i)\b({'|'.join(PALETTE)}|pink|brown|violet|indigo|gr[ae]y|black|white)\b(?! peg)"
_SETTINGS = {"attempts|tries|guesses|turns": "10", "length|long|pegs|digits": "4", "colou?rs": "6"}
_MOST_PALETTES, _MOST_OPENINGS = 5, 6


class Form(NamedTuple):
    colors: Palette
    separator: str  # "\n" if each peg is asked for by itself
    opening: Typed = ()  # answers to whatever is asked before the game

    def spelled(self, code: Code) -> str:
        return self.separator.join(self.colors[peg] for peg in code)

    def told(self, code: Code) -> str:
        """A guess on one line, even if each peg has a line of its own."""
        return self.spelled(code).replace("\n", " / ")

    def typed(self, guesses: Sequence[Code]) -> Typed:
        lines = [line for guess in guesses for line in self.spelled(guess).split("\n")]
        return (*self.opening, *lines)

    def pattern(self, code: Code) -> str:
        """Matches the code however it is printed: RGBY, ['R', 'G', 'B', 'Y'] or red green ..."""
        pegs = [re.escape(self.colors[peg][0]) + "[a-z]*" for peg in code]
        return r"(?i)\b" + r"[^\w\n]*".join(pegs)


def are_colors(palette: Palette) -> bool:
    """Names of colors, their initials, or digits."""
    return all(re.fullmatch(rf"{_COLOR_NAME}|[RGBYOPWKCMVI\d]", color) for color in palette)


def _in_source(folder: Path) -> Iterator[Sequence[str]]:
    for path in sorted(folder.glob("*.py"))[:20]:
        with contextlib.suppress(SyntaxError, ValueError, RecursionError, OSError):
            for node in ast.walk(ast.parse(path.read_bytes())):
                items = getattr(node, "elts", None) or getattr(node, "keys", None) or []
                yield [str(item.value) for item in items if isinstance(item, ast.Constant)]
                if isinstance(node, ast.Constant) and re.fullmatch("[A-Z]+", str(node.value)):
                    yield str(node.value)


def _on_screen(text: str) -> Iterator[Sequence[str]]:
    for low, high in re.findall(r"\b([01]) ?(?:-|to|and) ?([4-9])\b", text):
        yield [str(digit) for digit in range(int(low), int(high) + 1)]
    for line in [*text.split("\n")[:40], text]:
        yield re.findall(_COLOR_NAME, line)
        yield re.findall(r"(?<![\w'’])[A-Z](?!\w)", line)
        if line.count(",") > 2:
            yield re.findall(r"[^\W_]+", line.rpartition(":")[2])


def palettes_of(screen: str, folder: Path) -> list[Palette]:
    """Lists of colors that the program holds or shows, and then the usual ones."""
    found = [tuple(dict.fromkeys(each)) for each in [*_in_source(folder), *_on_screen(screen)]]
    usable = [each for each in found if 4 <= len(each) <= 10 and all(map(str.isalnum, each))]
    likeliest = sorted(dict.fromkeys(usable), key=lambda each: len(each) != 6)[:_MOST_PALETTES]
    # Longest first, since a part of the palette would do for some codes and not for others.
    return [*sorted(likeliest, key=len, reverse=True), *_USUAL_PALETTES]


def forms_of(palettes: Sequence[Palette], opening: Typed) -> list[Form]:
    spellings: list[Palette] = []
    for palette in palettes:
        for colors in palette, tuple(color[0] for color in palette):
            spellings += [colors, tuple(map(str.lower, colors)), tuple(map(str.upper, colors))]
    distinct = [colors for colors in dict.fromkeys(spellings) if len(set(colors)) == len(colors)]
    return [Form(*each, opening) for each in product(distinct, (" ", "", ",", ", ", "-", "\n"))]


def _answers_offered(screen: str) -> list[str]:
    question = screen.strip().rpartition("\n")[2].lower()
    settings = [number for words, number in _SETTINGS.items() if re.search(words, question)]
    # A menu's lines that speak of the standard game come first.
    standard = re.findall(r"(?im)^.*\b(?:10|normal|medium|classic|standard)\b.*$", screen)
    choices = re.findall(r"(?i)\b(?:\w|yes|no|play|start)\b", " ".join([*standard, screen[-400:]]))
    words = re.findall(r"\w+(?= or |/)", question)
    offered = [*choices[:10], *words]  # A menu may show S, and take only s.
    return [*dict.fromkeys([*settings, *offered, *map(str.lower, offered), "y", "1", ""])]


def openings_of(program: Program, seed: int) -> Iterator[Typed]:
    """The shortest way to each question, since any of them may be the one that takes a guess."""
    waiting: list[Typed] = [()]
    reached: set[tuple[str, ...]] = set()
    while waiting and len(reached) < _MOST_OPENINGS:
        opening = waiting.pop(0)
        # Two answers can lead to the same question, and part only at the one after it.
        (played,) = program.play([(*opening, "1")], seed)
        ahead = tuple(played.questions[len(opening) :])
        if ahead and ahead not in reached:
            reached.add(ahead)
            yield opening
            offered = _answers_offered(played.screens[len(opening)])
            waiting += [(*opening, answer) for answer in offered]
