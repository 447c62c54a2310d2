"""Count what was left out and what is doubted, with one line for each reason. All pure."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from wordlists import MAX_ENTRY_LENGTH, plural

from ..common.widths import width
from .model import LEFT_OUT, Item, Remark, quoted
from .notices import COLUMNS, unread_sheets
from .reading.choices import Choices
from .reading.steps import Reading

# What is left out for these reasons is most likely no word, so it comes after the rest.
_IS_NO_WORD = re.compile(
    r"head(er|ing)|title|numbers the row|names the lists|comment|front matter|cover"
    r"|repeats an entry($|, which)"
)
_PLURALS = {
    r"^is an? (header row|heading|comment|error value|formula)": r"are \1s",
    "^is ": "are ",
    "^has ": "have ",
    r"^(\w+)s ": r"\1 ",
    "its hint": "their hints",
}


class Loss(NamedTuple):
    """All that was left out for one reason."""

    reason: str
    noun: str  # "column" or "sheet", and "" for lines
    parts: Sequence[Sequence[str]]  # the cells of each line, column or sheet

    @property
    def may_be_words(self) -> bool:
        return not _IS_NO_WORD.search(self.reason)

    def line(self) -> str:
        start = f"Left out: {_counted(len(self.parts), self.noun, self.reason)}"
        if self.noun:  # The first cell of a column is often its header.
            cells = max(self.parts, key=len)
            if all(map(str.isdecimal, cells)):
                return start
            start += f", with {plural(sum(map(len, self.parts)), 'cell')}"
            return with_examples(start, cells[1:] or cells, is_all=False)
        examples = [cells[0] for cells in self.parts]
        examples.sort(key=lambda text: len(text) > MAX_ENTRY_LENGTH)  # Short ones may be words.
        return with_examples(start, examples)


def _counted(count: int, noun: str, reason: str) -> str:
    """From "it is over the limit of 20 characters", make "3 are over 20 characters"."""
    phrase = re.sub(r"^it |the limit of | \(--.*|\. .*|, wh(ich|ere) .*", "", reason)
    if count > 1:
        for one, many in _PLURALS.items():
            phrase = re.sub(one, many, phrase)
    return f"{plural(count, noun) if noun else count} {phrase}"


def with_examples(start: str, examples: Sequence[str], is_all: bool = True) -> str:
    """As many examples as fit on the line, and at least one."""
    examples, lead = [*dict.fromkeys(examples)], ", such as "
    room = COLUMNS - width(start + lead) - 2
    room = room if room > MAX_ENTRY_LENGTH + 4 else COLUMNS - 4  # Then it has the next line.
    shown = [quoted(examples[0], room)] if examples else []
    for example in examples[1:]:
        if width(start + lead + ", ".join([*shown, quoted(example, 60)])) > COLUMNS:
            break
        shown.append(quoted(example, 60))
    if is_all and len(shown) == len(examples):
        lead = ": "
    return start + lead + ", ".join(shown) if shown else start


def losses(choices: Choices, reading: Reading) -> list[Loss]:
    """What may be words comes first, and of that the most."""
    results = choices.results(reading)
    parts: dict[tuple[str, str], list[Sequence[str]]] = defaultdict(list)
    for result in results:
        for remark in _joined_columns(result.remarks):
            parts[remark.reason, "column" if remark.column else ""].append(remark.cells)
    for sheet in unread_sheets(choices, results):
        cells = [cell for row in sheet.rows for cell in row.filled]
        parts[sheet.passed_over or "it is not read", "sheet"].append(cells)
    found = [Loss(reason, noun, cells) for (reason, noun), cells in parts.items()]
    found.sort(key=lambda loss: sum(map(len, loss.parts)), reverse=True)
    return [x for x in found if x.may_be_words] + [x for x in found if not x.may_be_words]


def _joined_columns(remarks: Sequence[Remark]) -> Iterator[Remark]:
    """A column that runs through several blocks counts once."""
    columns: dict[tuple[str, str], list[str]] = defaultdict(list)
    for remark in remarks:
        if remark.column:
            columns[remark.column, remark.reason] += remark.cells
        elif remark.deed == LEFT_OUT:
            yield remark
    yield from (Remark(LEFT_OUT, 0, cells, why, name) for (name, why), cells in columns.items())


def doubt_line(label: str, reason: str, items: Sequence[Item]) -> str:
    words = [item.entry.text for item in items]
    return with_examples(f"{label}: {_counted(len(items), '', reason)}", words)


def without_hints(items: Mapping[int, Item]) -> list[str]:
    """Too many to be odd, but a heading may still be among them."""
    bare = [item.entry.text for item in items.values() if not (item.entry.hint or item.doubt)]
    if not bare or not any(item.entry.hint for item in items.values()):
        return []
    return [with_examples(f"  {_counted(len(bare), '', 'it has no hint')}", bare)]
