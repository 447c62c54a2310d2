"""What stands between a word and its meaning: how to find it, and how to split at it."""

import csv
import re
from collections.abc import Sequence
from typing import NamedTuple

from wordlists import unquoted


class Separator(NamedTuple):
    name: str  # as --separator takes it
    pattern: re.Pattern[str]
    delimiter: str = ""  # for those that make columns, with a spreadsheet's quoting


def _make(name: str, pattern: str, delimiter: str = "") -> Separator:
    return Separator(name, re.compile(pattern), delimiter)


TAB = _make("tab", "\t", "\t")
BAR = _make("bar", r"\|", "|")
SEMICOLON = _make("semicolon", ";", ";")
COMMA = _make("comma", ",", ",")
EQUALS = _make("equals", r"=>?|\s--?>\s|→")
COLON = _make("colon", r":\s|\s:|(?<=[^\W\d]):(?=\w)")
DASH = _make("dash", r"\s[-\u2013]\s|\s--\s|\u2014")
BRACKETS = _make("brackets", r"\s\((?=.{0,999}\)\.?$)")
GAP = _make("gap", r"(?<=\S)  ")
SPACE = _make("space", " ", " ")
NONE = _make("none", "(?!)")

_GUESSABLE = TAB, BAR, SEMICOLON, COMMA, EQUALS, COLON, DASH, BRACKETS, GAP
_NEVER_IN_A_WORD = TAB, EQUALS, _make("colon", r"\s:\s"), DASH, BRACKETS
NAMED = {separator.name: separator for separator in (*_GUESSABLE, SPACE, NONE)}
_SYMBOLS = {
    **{separator.delimiter: separator for separator in NAMED.values() if separator.delimiter},
    "\\t": TAB,
    "=": EQUALS,
    ":": COLON,
    "-": DASH,
    "(": BRACKETS,
    "()": BRACKETS,
}

# A quoted cell, a remark in brackets and an HTML entity can hold a separator's character.
_ENCLOSED = re.compile(r'"[^"]*"|(?<=\()[^()]*(?=\))|&#?\w{2,8};')
_MOST_LINES_IN_A_CELL = 30


def named(text: str) -> Separator:
    """The separator for a name or a symbol. Any other text separates just as it is."""
    known = NAMED.get(text.lower()) or _SYMBOLS.get(text) or _SYMBOLS.get(text.strip())
    return known or _make(
        text, re.escape(text), text if len(text) == 1 and text not in '"\r\n' else ""
    )


def detect(lines: Sequence[str]) -> tuple[Separator, list[Separator]]:
    """The likeliest separator of some sample lines, and any others that could be meant."""
    masked = [_ENCLOSED.sub("x", line[:1000]) for line in lines]
    places = {
        separator: [found.start() for line in masked if (found := separator.pattern.search(line))]
        for separator in _GUESSABLE
    }
    in_prose = 2 * sum(line.count(", ") for line in masked) > sum(
        line.count(",") for line in masked
    )

    def likelihood(separator: Separator) -> tuple[bool, bool, bool, int]:
        """A tab always wins. Else the first in the line does, as the rest are in the meaning."""
        weak = separator in (BRACKETS, GAP) or (separator is COMMA and in_prose)
        most_lines = len(places[separator]) >= 0.8 * max(map(len, places.values()))
        firsts = sorted(places[separator])
        return separator is TAB, most_lines and not weak, most_lines, -firsts[len(firsts) // 2]

    common = [each for each in _GUESSABLE if places[each] and 2 * len(places[each]) >= len(lines)]
    common.sort(key=likelihood, reverse=True)
    if common:
        return common[0], [] if common[0] is TAB else common[1:]
    for separator in _NEVER_IN_A_WORD:  # Only some of the words have a meaning.
        if any(map(separator.pattern.search, masked)):
            return NAMED[separator.name], [NONE]
    return NONE, [each for each in (BAR, SEMICOLON, COMMA, COLON) if places[each]]


def split_pair(line: str, separator: Separator, *, or_any: bool) -> list[str]:
    """A word and its meaning. With `or_any`, a line may use another separator than the rest."""
    for each in (separator, *_NEVER_IN_A_WORD) if or_any else (separator,):
        if found := each.pattern.search(line):
            word, meaning = line[: found.start()], line[found.end() :]
            return [word, meaning.rpartition(")")[0] if each is BRACKETS else meaning]
    return [line]


def split_record(lines: Sequence[str], start: int, delimiter: str) -> tuple[list[str], int]:
    """The cells of the record at a line, and the number of lines that it takes."""
    line = lines[start]
    if '"' not in line:
        return line.split(delimiter), 1
    following = (f"{text}\n" for text in lines[start : start + _MOST_LINES_IN_A_CELL])
    reader = csv.reader(
        following, delimiter=delimiter, skipinitialspace=delimiter != " ", strict=True
    )
    try:
        return [cell.replace("\n", " ") for cell in next(reader)], reader.line_num
    except csv.Error:  # Quizlet, for one, quotes nothing, so these quotes are just text.
        return [unquoted(cell.strip()) for cell in line.split(delimiter)], 1
