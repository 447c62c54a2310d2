"""What the marker reads: a line for each student, and then what to act on. All pure."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from statistics import median

from wordlists import listed, plural

from ...common.widths import folded
from ..marks import NotGraded
from ..submissions.downloads import Download
from .faults import UNSEEN, faults_of
from .grade import Grade
from .letter import WIDTH, printable, quoted
from .tables import failed_rules

_MOST_FAULTS = 5
_MOST_REASONS = 6  # Beyond that, those who need a person are only named.
# The least share of the full mark in each band
_BANDS = {"full": 1, "90-99%": 0.9, "75-89%": 0.75, "50-74%": 0.5, "under 50%": 0}


def paragraph(lines: Iterable[str]) -> list[str]:
    """After an empty line, and folded to the screen. With no lines, it is nothing."""
    shown = [part for line in lines for part in folded(printable(line), WIDTH, indent="    ")]
    return ["", *shown] if shown else []


def score(grade: Grade, is_for_student: bool = False) -> str:
    """The marker's line gives 0 for work with no program in it, but the student is not told so."""
    has_mark = grade.passed is not None and not (is_for_student and grade.needs_a_person)
    marks = f"passed {grade.passed:g} of {grade.total:g}" if has_mark else "not graded"
    return printable(f"{grade.label}: {marks}")


def summary(grade: Grade) -> Iterator[str]:
    """Scripts read the first line, so it is never folded."""
    parts = [score(grade), grade.trouble]
    if grade.failures and not grade.passed:
        parts.append("failed every rule")
    elif grade.failures:
        parts.append(f"failed {failed_rules(grade)}")
    yield printable("; ".join(filter(None, parts)))
    if grade.rivals:
        yield printable(f"  Played {grade.file}, and not {listed(grade.rivals, 5)}.")
    if isinstance(grade.result, NotGraded):
        for label, text in grade.result.sample:
            yield from quoted(f"  {label + ':':<12}", text.split("\n"))


def opening(download: Download) -> Iterator[str]:
    """What kind of download it is, and whatever in it does not fit."""
    kind = (
        f"A {download.site} download" if download.site else "Files and folders named for students"
    )
    yield f"{kind}: {plural(len(download.students), 'student')}."
    yield from download.notices
    if download.left_out:
        yield f"Left out: {listed(download.left_out)}."


def closing(grades: Sequence[Grade], by_hand: Sequence[Grade]) -> Iterator[str]:
    graded = [grade for grade in grades if not grade.needs_a_person]
    if graded:
        yield from _spread(graded)
    sentences = [{fault.sentence for fault in faults_of(grade)} - {UNSEEN} for grade in graded]
    counts = Counter(sentence for of_one in sentences for sentence in sorted(of_one))
    if counts:
        yield "The commonest faults, with the number of students:"
    for sentence, count in counts.most_common(_MOST_FAULTS):
        yield f"{count:>5}  {sentence.replace('Your', 'The').replace('your', 'the')}"
    if late := [grade.label for grade in grades if grade.student.late == "yes"]:
        yield f"Late, with no penalty taken: {listed(late)}."
    if len(by_hand) > _MOST_REASONS:
        yield f"To mark by hand: {', '.join(grade.label for grade in by_hand)}."
    elif by_hand:
        yield "To mark by hand:"
        yield from (f"  {grade.label}: {grade.trouble.partition(': ')[0]}" for grade in by_hand)


def _spread(grades: Sequence[Grade]) -> Iterator[str]:
    """In the site's points, if a gradebook gives them."""
    most = grades[0].student.most or grades[0].total
    marks = [grade.out_of(most) for grade in grades]
    middle = round(median(marks), 2)
    spread = f"lowest {min(marks):g}, median {middle:g}, highest {max(marks):g}"
    yield f"Today's marks, out of {most:g}: {spread}"
    bands = Counter(next(x for x in _BANDS if mark >= round(_BANDS[x] * most, 2)) for mark in marks)
    yield "  " + "   ".join(f"{band}: {bands[band]}" for band in _BANDS)
