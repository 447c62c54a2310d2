"""The table of what can stand between a word and its meaning."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ..model import Row


class Separator(NamedTuple):
    """The last three fields are for a separator that ordinary words can hold. Each is a regular
    expression that takes the place of `regex` for one purpose, and "" means never.
    """

    name: str  # as --separator takes it
    regex: str
    delimiter: str = ""  # for those that make columns, with a spreadsheet's quoting
    aliases: tuple[str, ...] = ()  # --separator takes these too.
    is_weak: bool = False  # Ordinary text has it, so any other separator is likelier.
    is_on_request: bool = False  # It is not looked for.
    cuts_any_line: str | None = None  # even where the other lines have another separator
    hints_at_pair: str | None = None  # Among plain words, such lines get a closer look.
    doubts_word: str | None = None  # A word that holds it may have been cut wrongly.

    @property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(self.regex)


_LATIN, _OTHER = "[A-Za-zÀ-ɏ]", "[\u0370-\u1dff\u3040-\ud7a3]"
_CLASS = "n|v|v[it]|adj|adv|prep|conj|pron"
_LABEL = rf"/[^\s/][^/]{{0,40}}/|\[[^\[\]]{{1,40}}\]|\((?:{_CLASS})\.?\)|(?:{_CLASS})\."

TABLE = [  # The likeliest comes first.
    Separator("tab", "\t", "\t", aliases=("\\t",)),
    Separator("bar", r"\|", "|", aliases=("pipe",), cuts_any_line=""),
    Separator("semicolon", ";", ";", cuts_any_line="", doubts_word=""),
    Separator("comma", ",", ",", cuts_any_line="", doubts_word=""),
    Separator("equals", r"=>?|\s--?>\s|→", aliases=("=",)),
    Separator(
        "colon",
        r":\s|\s:|(?<=[^\W\d]):(?=\w)|：",
        aliases=(":",),
        cuts_any_line=r"\s:\s",
        hints_at_pair="[:：]",
        doubts_word=r":\s|\s:|：",
    ),
    Separator(
        "dash",
        r"\s--?\s|\s\u2013|(?<=\w\w)[-\u2013]\s|\u2014+|(?<=\w)\s-(?=\w.* )",
        aliases=("-",),
        cuts_any_line=r"\s--?\s|\s\u2013\s?|\u2014+",
        hints_at_pair=r"[\u2013\u2014]| -|- ",
        doubts_word=r"\u2014|(?<![,;])\s[-\u2013]|\w[-\u2013]\s",  # but not "Brot, -e"
    ),
    Separator(
        "brackets",
        r"\s\((?=.{0,999}\)\.?$)",
        aliases=("(", "()"),
        is_weak=True,
        hints_at_pair=r"\(",
        doubts_word=r"\([^)]*$|^[^(]*\)",  # half of a pair
    ),
    Separator("label", rf"\s+(?=(?:{_LABEL})\W*\s\S)", is_weak=True),
    Separator("gap", r"(?<=\S)  ", is_weak=True, hints_at_pair=r"\S  +\S"),
    Separator(
        "alphabet", rf"(?<={_OTHER})\s+(?={_LATIN})|(?<={_LATIN})\s+(?={_OTHER})", is_weak=True
    ),
    Separator("hyphen", r"(?<=\S)-", is_on_request=True),
    Separator("space", " ", " ", is_on_request=True),
    Separator("none", "(?!)", is_on_request=True),
]
NAMED = {each.name: each for each in TABLE}
NONE, TAB, BAR, SPACE = NAMED["none"], NAMED["tab"], NAMED["bar"], NAMED["space"]
_ALIASES = {alias: each for each in TABLE for alias in (each.delimiter, *each.aliases) if alias}


def _any_of(regexes: Iterable[str | None]) -> re.Pattern[str]:
    """Join one column of the table. Where a row leaves it out, a strong separator is itself."""
    parts = []
    for separator, regex in zip(TABLE, regexes, strict=True):
        if regex is None and not (separator.is_weak or separator.is_on_request):
            parts.append(separator.regex)
        elif regex:
            parts.append(regex)
    return re.compile("|".join(parts))


CUTS_ANY_LINE = _any_of(each.cuts_any_line for each in TABLE)
HINTS_AT_PAIR = _any_of(each.hints_at_pair for each in TABLE)
DOUBTS_WORD = _any_of(each.doubts_word for each in TABLE)


def literal(text: str) -> Separator:
    delimiter = text if len(text) == 1 and text not in '"\r\n' else ""
    return Separator(text, re.escape(text), delimiter)


def named(text: str) -> Separator:
    """The separator for a name or a symbol. Any other text separates just as it is."""
    alias = _ALIASES.get(text.lower()) or _ALIASES.get(text.strip())
    return alias or NAMED.get(text.lower()) or literal(text)


def has_columns(row: Row) -> bool:
    """False for a line that was cut once, into a word and its meaning."""
    separator = NAMED.get(row.separator)
    return bool(row.table or (separator.delimiter if separator else len(row.separator) == 1))
