"""A class is graded again: no edit is lost, and no letter disagrees with the upload."""

import csv
import errno
import itertools
import os
import re
import shutil
import zipfile
from pathlib import Path
from typing import NamedTuple

import pytest

from addons.grader.__main__ import main
from addons.grader.hangman import judge

from .solutions import FLAT, TOTAL

BROKEN = "print('unfinished'"
NO_BANG = FLAT.replace("You win!", "You win")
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

    def marks(self):
        """The upload's, by ID."""
        header, *rows = csv.reader(Path("upload.csv").read_text().splitlines())
        id_, mark = (1, 3) if "ID" in header else (0, 1)
        return {int(row[id_][-3:]): row[mark] for row in rows}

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


def by_hand(*lines):
    Path("hand.csv").write_text("\n".join(["student,mark,comment", *lines]))
    return "--by-hand=hand.csv"


def test_a_whole_week(course):
    report = course.grade()
    assert (course.marks(), course.letters()) == ({502: "25.00"}, {"Bo Day": "25 of 25"})
    assert "--by-hand: student,mark,comment Ann Lee,, Cy Kay,," in report

    hand = by_hand("Ann Lee,,", 'Cy Kay,18,"Good, but send the .py file."')
    report = course.grade(hand)
    assert course.marks() == {502: "25.00", 503: "18.00"}
    assert course.letters() == {"Bo Day": "25 of 25", "Cy Kay": "18 of 25"}
    with zipfile.ZipFile("feedback.zip") as archive:
        assert any(b"send the .py file." in archive.read(x) for x in archive.namelist())

    # That goes to the site, where Ann gets 5. Then she resubmits.
    course.export("5.00", "25.00", "18.00")
    course.hand_in("Ann Lee", "a.py", NO_BANG, attempt=2)
    report = course.grade(hand)
    assert (course.marks(), course.letters()) == ({}, {})
    assert "changes. Any earlier upload is out of date." in report
    assert "Ann Lee: 24.38 today, kept 5.00" in report
    assert ("add --regrade" in report, "To mark by hand" in report) == (True, False)

    # The rubric changes, and everybody is regraded.
    Path("rubric.csv").write_text(f"win_message,{TOTAL - 1}")
    course.hand_in("Cy Kay", "a.py", FLAT, attempt=2)
    report = course.grade(hand, "--rubric=rubric.csv", "--regrade")
    assert (course.marks(), course.letters()) == ({501: "12.50"}, {"Ann Lee": "12.5 of 25"})
    assert re.findall(r"was \S+ now \S+", report) == ["was 5.00, now 12.50"]

    before = everything()
    course.grade(hand, "--rubric=rubric.csv", "--regrade")
    assert everything() == before
    assert sorted(os.listdir()) == [
        *("class", "export.csv", "feedback.zip", "hand.csv", "rubric.csv", "upload.csv")
    ]


@pytest.mark.parametrize(
    ("names", "ids"),
    [([], [501, 502]), (["501"], [501]), (["day, BO"], [502]), (["Ann Lee", "503"], [501])],
)
def test_a_regrade_replaces_only_the_marks_that_it_names(course, names, ids):
    course.hand_in("Ann Lee", "a.py", FLAT)
    course.export("1", "2", "3")
    course.grade("--regrade", *names)
    assert sorted(course.marks()) == ids


@pytest.mark.parametrize(
    ("file", "source", "cause"),
    [
        ("a.py", "pass", "never asks for a guess"),
        ("a.py", BROKEN, "it has a syntax error, or needs a newer Python"),
        ("a.py", "lazy type Word = str", "it has a syntax error, or needs a newer Python"),
        ("a.tar.gz", "", "has no hangman.py or other program, only a.tar.gz"),
    ],
)
def test_no_zero_is_uploaded_unseen(course, file, source, cause):
    shutil.rmtree("class")
    course.hand_in("Ann Lee", file, source)
    assert f"To mark by hand: Ann Lee: {cause}" in course.grade()
    assert (course.marks(), course.letters()) == ({}, {})
    course.grade(by_hand("501,0,"))
    assert (course.marks(), course.letters()) == ({501: "0.00"}, {"Ann Lee": "0 of 25"})


def test_a_student_who_handed_in_nothing_can_be_marked_by_hand(course):
    shutil.rmtree("class")
    course.hand_in("Bo Day", "a.py", FLAT)
    assert "pass them on: Cy Kay." in course.grade(by_hand('"Kay, Cy","2,5",'))
    assert course.marks() == {502: "25.00", 503: "2.50"}


def test_with_no_gradebook_a_mark_by_hand_is_in_the_rubrics_points(course):
    main(["class", by_hand("503,30,"), "--grades=own.csv"])
    assert f",30,{TOTAL},marked by hand," in Path("own.csv").read_text("utf-8")


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("Ann,5,", 'no student has the name or ID "Ann"'),
        ("Ann Lee,2,5", "line 2: 2,5 can be read in two ways"),
        ('Ann Lee,"1,200"', "line 2: 1,200 can be read in two ways"),
        ("Ann Lee,25.01,", "line 2: a mark is a number from 0 to 25"),
        ("Ann Lee,good,", "line 2: a mark is a number from 0 to 25"),
        ("Ann Lee,25,\n501,2,", "line 3: Ann Lee is named twice"),
    ],
)
def test_a_line_by_hand_that_is_not_sure_is_refused(course, capsys, line, complaint):
    with pytest.raises(SystemExit):
        course.grade(by_hand(line))
    assert complaint in capsys.readouterr().err
    assert not Path("upload.csv").exists()


def test_a_name_that_fits_two_students_is_refused(course, capsys):
    export = Path("export.csv")
    export.write_text(export.read_text().replace("Kay", "Day").replace("Cy", "Bo"))
    with pytest.raises(SystemExit):
        course.grade(by_hand("Bo Day,5,"))
    assert re.search(r"can be Bo Day \(50[23]\), Bo Day \(50[23]\)", capsys.readouterr().err)
    course.grade(by_hand("Bo Day (502),5,"))
    assert course.marks() == {502: "5.00"}


def test_an_edited_upload_stops_the_run_and_points_to_by_hand(course, capsys):
    course.grade()
    Path("upload.csv").write_text(Path("upload.csv").read_text().replace("25.00", "20"))
    before = everything()
    with pytest.raises(SystemExit):
        course.grade()
    assert re.search("upload.csv was edited.*--by-hand", capsys.readouterr().err)
    assert everything() == before


def test_a_letter_goes_when_its_mark_is_no_longer_in_the_upload(course):
    course.grade(feedback="class/letters")
    assert os.listdir("class/letters") == ["Bo-Day-502.txt"]
    course.export("", "25.00", "")
    assert "3 students" in course.grade(feedback="class/letters")
    assert os.listdir("class/letters") == []


def test_an_edited_letter_stops_the_run(course):
    course.grade(feedback="letters")
    Path("letters/Bo-Day-502.txt").write_text("Well done!")
    with pytest.raises(SystemExit):
        course.grade(feedback="letters")
    assert Path("letters/Bo-Day-502.txt").read_text() == "Well done!"


def test_if_one_output_is_refused_none_is_written(course):
    Path("upload.csv").write_text("my own notes")
    before = everything()
    with pytest.raises(SystemExit):
        course.grade()
    assert everything() == before


@pytest.mark.parametrize("feedback", ["feedback.zip", "letters"])
def test_if_any_write_fails_all_is_as_it_was(course, feedback):
    course.grade(feedback=feedback)
    course.hand_in("Bo Day", "a.py", NO_BANG)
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
                assert re.match("Nothing was written: No space left", str(stop))
        failures += 1
        assert "The upload" not in course.capsys.readouterr().out
        assert everything() == before
    assert (failures, course.marks()) == (4, {502: "24.38"})
