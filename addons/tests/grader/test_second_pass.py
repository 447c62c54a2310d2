"""A class is graded again: no edit is lost, and no letter disagrees with the upload."""

import csv
import errno
import itertools
import os
import re
import zipfile
from pathlib import Path
from typing import NamedTuple

import pytest

from addons.grader.__main__ import main
from addons.grader.hangman import judge

from .solutions import FLAT, TOTAL

BROKEN = "print('unfinished'"
NAMES = "Ann Lee", "Bo Day", "Cy Kay"


class Site(NamedTuple):
    header: str
    row: str
    file: str


SITES = {
    "Canvas": Site(
        "Student,ID,Section,Hangman (7)\nPoints Possible,,,25.00\n",
        '"{last}, {first}",{id},A,{mark}\n',
        "{last}{first}_{id}_{id}{attempt}_{file}",
    ),
    "Moodle": Site(
        "Identifier,Full name,Status,Grade,Maximum Grade\n",
        "Participant {id},{first} {last},Submitted,{mark},25.00\n",
        "{first} {last}_{id}_assignsubmission_file/{file}",
    ),
}


class Course:
    """Stands in for the site, in the working folder."""

    def __init__(self, site, capsys):
        self.site, self.capsys = site, capsys
        self.export("", "", "")
        for name, file, source in zip(NAMES, ["a.py", "a.py", "a.pdf"], [BROKEN, FLAT, ""]):
            self.hand_in(name, file, source)

    def _fields(self, name):
        first, last = name.split()
        return {"first": first, "last": last, "id": 501 + NAMES.index(name)}

    def hand_in(self, name, file, source, attempt=1):
        path = Path(
            "class", self.site.file.format(**self._fields(name), attempt=attempt, file=file)
        )
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(source)

    def export(self, *marks):
        rows = [self.site.row.format(**self._fields(x), mark=y) for x, y in zip(NAMES, marks)]
        Path("export.csv").write_text(self.site.header + "".join(rows))

    def grade(self, *flags, feedback="feedback.zip"):
        outputs = "--grades=upload.csv", f"--feedback={feedback}"
        main(["class", "--gradebook=export.csv", *outputs, *flags])
        return " ".join(self.capsys.readouterr().out.split())

    def marks(self, name="upload.csv"):
        rows = [*csv.reader(Path(name).read_text("utf-8-sig").splitlines())]
        return [row[3] for row in rows[-3:]]

    def letters(self):
        """What the first line of each letter says of the mark, by the name in it."""
        with zipfile.ZipFile("feedback.zip") as archive:
            firsts = [archive.read(x).decode().partition("\n")[0] for x in archive.namelist()]
        return dict(line.removeprefix("Feedback for ").partition(": ")[::2] for line in firsts)


@pytest.fixture(params=SITES)
def course(request, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(judge, "random_games", lambda _: [])  # for speed
    return Course(SITES[request.param], capsys)


def everything():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_a_whole_week(course):
    report = course.grade()
    assert course.marks() == ["0.00", "25.00", ""]
    assert course.letters() == {"Ann Lee": "0 of 25", "Bo Day": "25 of 25", "Cy Kay": ""}
    assert re.search("To mark by hand: (Cy Kay|KayCy)", report)

    # One is marked by hand in the upload, which goes to the site. Then Ann resubmits.
    text = Path("upload.csv").read_text("utf-8-sig")
    Path("upload.csv").write_text(re.sub("(Cy.*(A|Submitted)),", r"\1,18", text))
    course.export("0.00", "25.00", "18.00")
    course.hand_in("Ann Lee", "a.py", FLAT.replace("You win!", "You win"), attempt=2)
    report = course.grade()
    today = f"{25 * (TOTAL - 1) / TOTAL:.2f}"
    assert course.marks() == ["0.00", "25.00", "18.00"]
    assert course.letters() == {"Bo Day": "25 of 25"}
    assert re.findall(r": (kept \S+ today [\d.]+|kept \S+ today not graded)", report) == [
        f"kept 0.00, today {today}",
        "kept 18.00, today not graded",
    ]
    assert ("add --regrade" in report, "To mark by hand" in report) == (True, False)
    assert "as feedback.kept-1.zip, upload.kept-1.csv." in report
    assert course.marks("upload.kept-1.csv")[2] == "18"

    # The rubric changes, and everybody is regraded.
    Path("rubric.csv").write_text(f"win_message,{TOTAL - 1}")
    report = course.grade("--rubric=rubric.csv", "--regrade")
    assert course.marks() == ["12.50", "25.00", "18.00"]
    assert course.letters() == {"Ann Lee": "12.5 of 25", "Bo Day": "25 of 25"}
    assert re.findall(r"was \S+ now \S+", report) == ["was 0.00, now 12.50"]

    before = everything()
    assert "kept-" not in course.grade("--rubric=rubric.csv", "--regrade")
    assert everything() == before


@pytest.mark.parametrize(
    ("names", "marks"),
    [
        ([], ["0.00", "25.00", "3"]),
        (["501"], ["0.00", "2", "3"]),
        (["day, BO"], ["1", "25.00", "3"]),
        (["Ann Lee", "503"], ["0.00", "2", "3"]),
    ],
)
def test_a_regrade_replaces_only_the_marks_that_it_names(course, names, marks):
    course.export("1", "2", "3")
    course.grade("--regrade", *names)
    assert course.marks() == marks


@pytest.mark.parametrize("course", ["Canvas"], indirect=True)
def test_a_cell_that_is_no_number_is_never_regraded_but_n_a_is_no_mark(course):
    course.export("EX", "N/A", "N/A")
    assert "kept EX, today 0.00" in course.grade("--regrade")
    assert course.marks() == ["EX", "25.00", "N/A"]
    assert "Ann Lee" not in course.letters()


def test_a_regrade_of_somebody_unknown_is_refused(course, capsys):
    with pytest.raises(SystemExit):
        course.grade("--regrade", "Ann")
    assert 'has the name or ID "Ann"' in capsys.readouterr().err
    assert not Path("upload.csv").exists()


def test_an_edited_letter_is_kept_and_one_with_another_mark_is_taken_away(course):
    course.grade(feedback="class/letters")
    ann, bo = (next(Path("class/letters").glob(f"*{name}*")) for name in ("Ann", "Bo"))
    bo.write_text(f"Well done!\n\n{bo.read_text()}", "utf-16")
    course.export("7", "", "")
    report = course.grade(feedback="class/letters")
    assert (ann.exists(), ann.with_stem(f"{ann.stem}.kept-1").exists()) == (False, True)
    assert bo.with_stem(f"{bo.stem}.kept-1").read_text("utf-16").startswith("Well done!")
    assert bo.read_text().startswith("Feedback for Bo Day: 25 of 25")
    assert "3 students" in report


def test_a_kept_copy_among_the_submissions_is_no_student(course):
    for mark in "1", "2", "3":
        course.export("", "25", mark)
        course.hand_in("Ann Lee", "a.py", "\n" * int(mark) + BROKEN)
        report = course.grade("--grades=class/upload.csv", feedback="class/feedback.zip")
    assert len([*Path("class").glob("*.kept-[12].*")]) == 4
    assert "download: 3 students. Programs" in report


def test_an_edited_table_is_kept_however_it_was_saved(course):
    main(["class", "--grades=grades.csv"])
    edited = Path("grades.csv").read_text("utf-8-sig").replace(",", ";") + "mine"
    Path("grades.csv").write_text(edited, "utf-16")
    main(["class", "--grades=grades.csv"])
    assert Path("grades.kept-1.csv").read_text("utf-16") == edited


def test_if_one_output_is_refused_none_is_written(course):
    Path("upload.csv").write_text("my own notes")
    before = everything()
    with pytest.raises(SystemExit):
        course.grade()
    assert everything() == before


@pytest.mark.parametrize("feedback", ["feedback.zip", "letters"])
def test_if_any_write_fails_all_is_as_it_was(course, feedback):
    course.hand_in("Bo Day", "a.py", BROKEN)
    course.grade(feedback=feedback)
    course.export("7", "", "")
    course.hand_in("Bo Day", "a.py", f"\n{BROKEN}")
    before, failures = everything(), 0
    for failing in itertools.count():
        calls = itertools.count()

        def may_fail(operation, calls=calls, failing=failing):
            def run(*arguments):
                if next(calls) == failing:
                    raise OSError(errno.ENOSPC, "No space left on device")
                return operation(*arguments)

            return run

        with pytest.MonkeyPatch.context() as patch:
            for name in "fsync", "replace":
                patch.setattr(os, name, may_fail(getattr(os, name)))
            try:
                course.grade(feedback=feedback)
                break
            except SystemExit as stop:
                assert re.match("Nothing was written: cannot write .*No space left", str(stop))
        failures += 1
        assert "Filled in" not in course.capsys.readouterr().out
        assert everything() == before
    assert (failures, course.marks()[0]) == (4, "7")
