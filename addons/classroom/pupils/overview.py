"""The class at a glance: how many of each list's words each pupil knows. All pure."""

from collections.abc import Iterable, Iterator, Sequence

from ...common.exports import as_text, csv_bytes
from ..terminal.table import Table, joined
from .figures import Standing, bar

HEADING = "Words known, with the pupils furthest behind first", "A - means not started."
_BAR_LENGTH = 6


class Overview:
    """Lists that nobody has started are left out."""

    def __init__(self, pupils: Iterable[str], lists: Iterable[Standing]) -> None:
        self.lists = [each for each in lists if each.pupils]
        self._total = sum(len(each.words) for each in self.lists)
        self._in_all = {x: sum(each.known_by(x) for each in self.lists) for x in pupils}
        self.pupils = sorted(self._in_all, key=self._in_all.__getitem__)

    def table(self, names: Sequence[str], block: str) -> Table:
        """`names` are the pupils' as they are to be shown, and `block` is a piece of a bar."""
        in_all = [_fraction(self._in_all[pupil], self._total) for pupil in self.pupils]
        columns = [[x.name, *(_cell(x, pupil, block) for pupil in self.pupils)] for x in self.lists]
        return Table(joined([["Pupil", *names], ["All", *in_all]]), columns)

    def sentences(self) -> Iterator[str]:
        """For a screen reader."""
        for pupil in self.pupils:
            counts = (
                f"{x.name} {x.known_by(pupil)} of {len(x.words)}"
                if pupil in x.pupils
                else f"{x.name} not started"
                for x in self.lists
            )
            yield f"{pupil}: {self._in_all[pupil]} of {self._total} in all. {', '.join(counts)}."

    def as_csv(self) -> bytes:
        """A spreadsheet would take 1/6 for a date, so the totals are in the header."""
        titles = (f"{each.name} (of {len(each.words)})" for each in self.lists)
        rows: list[list[object]] = [["pupil", f"all (of {self._total})", *titles]]
        for pupil in self.pupils:
            counts = (each.known_by(pupil) if pupil in each.pupils else "" for each in self.lists)
            rows.append([as_text(pupil), self._in_all[pupil], *counts])
        return csv_bytes(rows)


def _fraction(count: int, total: int) -> str:
    return f"{count:>{len(str(total))}}/{total}"


def _cell(standing: Standing, pupil: str, block: str) -> str:
    known, total = standing.known_by(pupil), len(standing.words)
    if pupil not in standing.pupils:
        return "-".rjust(len(str(total)))
    return f"{_fraction(known, total)} {bar(known, total, block, _BAR_LENGTH)}"
