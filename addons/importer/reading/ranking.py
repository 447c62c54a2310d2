"""Which separator some lines use."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import median_high

from wordlists import MAX_ENTRY_LENGTH

from .kinds import has_marker, share, without_marker
from .separators import NAMED, NONE, SPACE, TAB, TABLE, Separator, literal

LONGEST_PAIR = 2000  # Further on in a line, no separator is looked for.
_UNLISTED = re.compile(r"(?<=[\w)])(?: ?([^\w\s.!?*'\"(),])\1+ ?| [/~>*+•] |[~@^#])(?=\w)")
_QUOTED_CELL = re.compile(r'(?m)(?:^|(?<=[,;\t|])) ?"[^"]*(?:""[^"]*)*"')
_BRACKETED = re.compile(r"(?<=\()[^()]*(?=\))")


def best(lines: Sequence[str]) -> Separator:
    """The likeliest of those that at least half of the lines have."""
    sample = "\n".join(line[:LONGEST_PAIR] for line in lines)
    unquoted = _QUOTED_CELL.sub("x", sample).split("\n")
    texts = [outside_brackets(without_marker(line).strip(" ")) for line in unquoted]
    coverage = _coverage(texts, unquoted)
    found = [separator for separator in coverage if coverage[separator] >= 0.5]
    if not found:
        return SPACE if texts == unquoted and _are_rows_of_words(texts) else NONE
    most = max(coverage.values())
    separator = max(found, key=lambda each: _merits(each, texts, coverage[each] / most))
    if all(map(has_marker, unquoted)) and _is_weak(separator, texts):
        return separator._replace(delimiter="")  # "1. cat, a small pet" is no row of a table.
    return separator


def _unlisted(texts: Sequence[str]) -> list[Separator]:
    """The commonest mark that is not in the table, such as ::, if two or more lines have it."""
    marks = Counter(mark[0].strip() for text in texts if (mark := _UNLISTED.search(text)))
    return [literal(mark) for mark, count in marks.most_common(1) if count > 1]


def _coverage(texts: Sequence[str], with_markers: Sequence[str]) -> dict[Separator, float]:
    """The share of the lines that has each separator."""
    candidates = _unlisted(texts) + [each for each in TABLE if not each.is_on_request]
    coverage = {each: share(texts, each.pattern.search) for each in candidates}
    if share(with_markers, re.compile(r"\d+\t.*\t").match) >= 0.5:  # The number is a column.
        coverage[TAB] = share(with_markers, TAB.pattern.search)
    return coverage


def _merits(separator: Separator, texts: Sequence[str], coverage: float) -> tuple[int, ...]:
    """What speaks for a separator. Each fact outweighs all of those after it."""
    rows = [separator.pattern.split(text) for text in texts if separator.pattern.search(text)]
    is_strong = not _is_weak(separator, texts)
    makes_columns = bool(separator.delimiter) and is_strong
    if makes_columns:  # Then the words can be in any of them.
        lengths = [min((len(cell) for cell in row if cell), default=0) for row in rows]
    else:
        lengths = [len(row[0]) for row in rows]
    has_short_words = share(lengths, lambda length: length <= MAX_ENTRY_LENGTH + 5) >= 0.25
    is_tab, is_common, is_unlisted = separator is TAB, coverage >= 0.8, separator.name not in NAMED
    earliness = 0 if makes_columns else -median_high(lengths)
    return has_short_words, is_tab, is_common, is_strong, makes_columns, is_unlisted, earliness


def _are_rows_of_words(texts: Sequence[str]) -> bool:
    """Each line has too many words to be a phrase, and most do not end as a sentence does."""
    if len(texts) == 1:
        return len(texts[0].split()) > 2
    are_long = all(len(text.split()) > 5 for text in texts)
    return are_long and share(texts, lambda text: text.endswith(".")) <= 0.5


def _is_weak(separator: Separator, lines: Sequence[str]) -> bool:
    if separator.name in ("comma", "semicolon"):
        return is_prose(lines, NAMED[separator.name].delimiter)
    return separator.is_weak


def is_prose(lines: Sequence[str], mark: str) -> bool:
    """People type a space after a comma or a semicolon. Spreadsheets do not."""
    text = _QUOTED_CELL.sub("x", "\n".join(lines))
    return f"{mark} " in text and not re.search(rf"{mark}[^\s{mark}]", text)


def outside_brackets(line: str) -> str:
    """The line, at the same length, with what stands in brackets blanked."""
    return _BRACKETED.sub(lambda found: "x" * len(found[0]), line)
