"""Decide which mark each row of a gradebook gets, and say what was done. All pure."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from wordlists import listed, plural

from ..marks import GradingError
from ..submissions.downloads import Student
from .grade import Grade
from .gradebook import Gradebook, Place, as_number, words_of


class Mark(NamedTuple):
    """Each mark is a cell's text, and "" if there is none."""

    place: Place
    grades: Sequence[Grade]  # the work with this row's ID. Only one piece can be marked.
    before: str
    today: str
    after: str

    @property
    def is_todays(self) -> bool:
        return _are_equal(self.after, self.today)


def _are_equal(mark: str, other: str) -> bool:
    return mark == other or (as_number(mark) is not None and as_number(mark) == as_number(other))


def ids_named(book: Gradebook, students: Sequence[Student], names: Sequence[str]) -> set[str]:
    """The rows that --regrade names. With no names, it is all of them."""
    ids = set() if names else set(book.places)
    for name in names:
        wanted = sorted(words_of(name))  # "Lee, Ann" is Ann Lee.
        team = {each.id for each in students if each.team and sorted(words_of(each.team)) == wanted}
        found = {id_ for id_, row in book.places.items() if sorted(words_of(row.name)) == wanted}
        found |= {each.id for each in students if each.name == name} & book.places.keys()
        if name in book.places:
            found, team = {name}, set()
        if not (found or team):
            raise GradingError(f'--regrade: nobody in the gradebook has the name or ID "{name}"')
        if len(found) > 1:
            raise GradingError(f'--regrade: "{name}" can be {listed(sorted(found))}. Give the ID')
        ids |= found | team
    return ids


class Upload:
    """The export with today's marks. One that is already there is kept, unless it is regraded."""

    def __init__(self, book: Gradebook, grades: Sequence[Grade], regraded: Collection[str]) -> None:
        self._book, self._grades = book, grades
        self._marks = [self._mark(id_, id_ in regraded) for id_ in book.places]
        doubtful = [x for x in self._marks if not x.is_todays or len(x.grades) > 1]
        students = [grade.student for mark in doubtful for grade in mark.grades]
        self._teams_held_back = sorted({student.team for student in students} - {""})
        self._ids_held_back = {student.id for student in students}

    def _mark(self, id_: str, may_replace: bool) -> Mark:
        place = self._book.places[id_]
        grades = [grade for grade in self._grades if grade.student.id == id_]
        is_graded = len(grades) == 1 and not grades[0].needs_a_person
        today = self._book.as_cell(grades[0].out_of(self._book.most)) if is_graded else ""
        before = self._book.mark_at(place)
        is_replaced = may_replace and today and as_number(before) is not None
        after = today if not before or (is_replaced and not _are_equal(before, today)) else before
        return Mark(place, grades, before, today, after)

    def table(self) -> bytes:
        return self._book.filled({x.place: x.after for x in self._marks if x.after != x.before})

    def allows_letter(self, student: Student) -> bool:
        """A letter must never give another mark than the upload has. A team shares one letter."""
        return student.id not in self._ids_held_back and student.team not in self._teams_held_back

    def to_mark_by_hand(self) -> list[Grade]:
        marked = [grade.student.id for mark in self._marks if mark.after for grade in mark.grades]
        return [x for x in self._grades if x.needs_a_person and x.student.id not in marked]

    def report(self) -> Iterator[str]:
        filled = [mark for mark in self._marks if mark.after and not mark.before]
        yield f"Filled in {plural(len(filled), 'mark')} for {self._book.site}."
        if changed := [mark for mark in self._marks if mark.before not in ("", mark.after)]:
            yield "Regraded:"
            yield from (f"  {x.place.label}: was {x.before}, now {x.after}" for x in changed)
        yield from self._about_kept_marks()
        empty = [mark for mark in self._marks if not mark.after]
        groups = {
            "Left empty, as nothing was handed in": [x for x in empty if not x.grades],
            "Left empty, as not graded": [x for x in empty if len(x.grades) == 1],
            "Left empty, with no letter, as several submissions have the ID": [
                mark for mark in empty if len(mark.grades) > 1
            ],
        }
        for reason, marks in groups.items():
            if marks:
                yield f"{reason}: {'; '.join(mark.place.label for mark in marks)}"
        if strays := [grade for grade in self._grades if grade.student.id not in self._book.places]:
            yield "Handed in, but has no row, so enter the mark by hand:"
            for grade in strays:
                mark = self._book.as_cell(grade.out_of(self._book.most))
                yield f"  {grade.label}: {'not graded' if grade.needs_a_person else mark}"

    def _about_kept_marks(self) -> Iterator[str]:
        kept = [mark for mark in self._marks if mark.grades and not mark.is_todays]
        if kept:
            yield "These keep the mark that was there, and get no letter:"
        for mark in kept:
            yield f"  {mark.place.label}: kept {mark.after}, today {mark.today or 'not graded'}"
        if self._teams_held_back:
            yield f"  A team shares its letter, so none goes to {listed(self._teams_held_back)}."
        if any(mark.today and as_number(mark.after) is not None for mark in kept):
            yield "  To take today's marks, add --regrade, or --regrade with some names or IDs."
