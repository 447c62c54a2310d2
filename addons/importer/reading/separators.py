"""The table of what can stand between a word and its meaning."""

import re
from typing import NamedTuple

from .kinds import NOT_LATIN


class Separator(NamedTuple):
    name: str  # as --separator takes it
    regex: str
    delimiter: str = ""  # for those that make columns, with a spreadsheet's quoting
    aliases: tuple[str, ...] = ()  # --separator takes these too.
    is_weak: bool = False  # Ordinary text has it, so any other separator is likelier.
    is_on_request: bool = False  # It is not looked for.

    @property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(self.regex)


_CLASS = "n|v|v[it]|adj|adv|prep|conj|pron"
_LABEL = rf"/[^\s/][^/]{{0,40}}/|\[[^\[\]]{{1,40}}\]|\((?:{_CLASS})\.?\)|(?:{_CLASS})\."
_EQUALS = r"=>?|\s--?>\s|→"
_DASH = r"\s--?\s|\s\u2013|(?<=\w\w)[-\u2013]\s|\u2014+|(?<=\w)\s-(?=\w.* )"
_OTHER_ALPHABET = rf"(?<={NOT_LATIN})\s+(?=[A-Za-zÀ-ɏ])|(?<=[A-Za-zÀ-ɏ])\s+(?={NOT_LATIN})"

TABLE = [  # The likeliest comes first.
    Separator("tab", "\t", "\t", aliases=("\\t",)),
    Separator("bar", r"\|", "|", aliases=("pipe",)),
    Separator("semicolon", ";", ";"),
    Separator("comma", ",", ","),
    Separator("equals", _EQUALS, aliases=("=",)),
    Separator("colon", r":\s|\s:|(?<=[^\W\d]):(?=\w)|：", aliases=(":",)),
    Separator("dash", _DASH, aliases=("-",)),
    Separator("brackets", r"\s\((?=.{0,999}\)\.?$)", aliases=("(", "()"), is_weak=True),
    Separator("label", rf"\s+(?=(?:{_LABEL})\W*\s\S)", is_weak=True),
    Separator("gap", r"(?<=\S)  ", is_weak=True),
    Separator("alphabet", _OTHER_ALPHABET, is_weak=True),
    Separator("hyphen", r"(?<=\S)-", is_on_request=True),
    Separator("space", " ", " ", is_on_request=True),
    Separator("none", "(?!)", is_on_request=True),
]
NAMED = {each.name: each for each in TABLE}
NONE, TAB, BAR, SPACE = NAMED["none"], NAMED["tab"], NAMED["bar"], NAMED["space"]
_ALIASES = {alias: each for each in TABLE for alias in (each.delimiter, *each.aliases) if alias}

# These cut a line even where the other lines have another separator.
CUTS_ANY_LINE = re.compile(rf"\t|{_EQUALS}|\s:\s|\s--?\s|\s\u2013\s?|\u2014+")
# Among plain words, a run of lines with one of these gets a closer look.
HINTS_AT_PAIR = re.compile(rf"[\t|;,:：(\u2013\u2014]|{_EQUALS}| -|- |\S  +\S")
# A word with one of these, or with half a pair of brackets, may have been cut wrongly.
_STRAY_DASH = r"\u2014|(?<![,;])\s[-\u2013]|\w[-\u2013]\s"  # but not that of "Brot, -e"
DOUBTS_WORD = re.compile(rf"[\t|：]|{_EQUALS}|:\s|\s:|{_STRAY_DASH}|\([^)]*$|^[^(]*\)")


def literal(text: str) -> Separator:
    delimiter = text if len(text) == 1 and text not in '"\r\n' else ""
    return Separator(text, re.escape(text), delimiter)


def named(text: str) -> Separator:
    """The separator for a name or a symbol. Any other text separates just as it is."""
    alias = _ALIASES.get(text.lower()) or _ALIASES.get(text.strip())
    return alias or NAMED.get(text.lower()) or literal(text)
