"""The marks and the feedback go back into Canvas and Moodle."""

import csv
import io
import zipfile

import pytest

from addons.grader.__main__ import main
from addons.grader.marks import GradingError
from addons.grader.results.gradebook import read_gradebook

from .solutions import FLAT, TOTAL, changed

NO_BANG = changed(FLAT, "You win!", "You win")
CANVAS = """\
Student,ID,SIS User ID,Section,Hangman (71),Quiz 1 (72),Current Score
,,,,Manual Posting,,
    Points Possible,,,,10.00,5.00,(read only)
"Lee, Ann",501,007,A,,4.50,90
"Day, Bo",502,=8,A,,,
"Kay, Cy",503,,A,EX,,
"Orr, Di",504,,A,,,
"Roe, Ed",505,,A,,,
"""
CANVAS_FILES = {
    "leeann_501_9001_hangman.py": NO_BANG,
    "daybo_502_9002_hangman.ipynb": "",
    "kaycy_503_9003_essay.pdf": "",
    "roeed_505_9005_essay.pdf": "",
    "team_2_LATE_599_9009_essay.pdf": "",
}
MOODLE = """\
ID,Vollständiger Name,Status,Gruppe,Bewertung,Bestwertung,Änderbar,Zuletzt geändert,Kommentar
Teilnehmer/in12,Åsa Berg,Abgegeben,1,,"50,00",Ja,-,"Zwei
Zeilen"
Teilnehmer/in13,Bo Li,Keine Abgabe,1,,"50,00",Ja,-,
"""


@pytest.fixture
def grade(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(files, export, *flags):
        for name, source in files.items():
            (tmp_path / "class" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "class" / name).write_text(source, "utf-8")
        (tmp_path / "export.csv").write_bytes(export.encode("utf-8-sig"))
        (tmp_path / "rubric.csv").write_text(f"win_message,2\nscore,{80 - TOTAL}")
        flags = "--rubric=rubric.csv", *flags  # The total is 80, so the slip costs a fortieth.
        main(["class", "--gradebook=export.csv", "--grades=out.csv", "--feedback=out.zip", *flags])
        return capsys.readouterr().out

    return run


def rows_of(text):
    return [*csv.reader(io.StringIO(text, newline=""))]


def written(folder):
    return rows_of((folder / "out.csv").read_bytes().decode("utf-8-sig"))


def test_canvas(grade, tmp_path):
    report = grade(CANVAS_FILES, CANVAS, "--assignment=hangman")
    assert written(tmp_path) == rows_of(CANVAS.replace("007,A,,", "007,A,9.75,"))
    assert (
        "Filled in 1 mark for Canvas.\n"
        "  Kept the mark that was there: Kay, Cy: EX\n"
        "  Left empty, as nothing was handed in: Orr, Di\n"
        "  Left empty, as not graded: Day, Bo; Roe, Ed\n"
        "  Handed in, but has no row: team_2\n"
    ) in report
    # Canvas takes the first two numbers between underscores for the user and the attachment.
    names = zipfile.ZipFile(tmp_path / "out.zip").namelist()
    numbers = [[part for part in name.split("_") if part.isdigit()] for name in names]
    assert sorted(numbers) == [[f"50{n}", f"900{n}"] for n in (1, 2, 3, 5)] + [["599", "9009"]]


def test_moodle_in_another_language(grade, tmp_path):
    grade({"Åsa Berg_12_assignsubmission_file/a.py": NO_BANG}, MOODLE)
    assert written(tmp_path) == rows_of(MOODLE.replace("Abgegeben,1,", 'Abgegeben,1,"48,75"'))
    letter = zipfile.ZipFile(tmp_path / "out.zip").read(
        "Åsa Berg_12_assignsubmission_file_/feedback.txt"
    )
    assert b"FAIL win_message" in letter


def test_only_a_filled_copy_of_the_same_export_is_replaced(grade, tmp_path):
    for _ in range(2):
        assert "Filled in" in grade(CANVAS_FILES, CANVAS, "--assignment=Hangman")
    for other in ["--assignment=Quiz 1"], ["--assignment=Hangman", "--grades=export.csv"]:
        with pytest.raises(SystemExit):
            grade({}, CANVAS, *other)
    assert written(tmp_path)[3][4] == "9.75"


def test_one_sites_ids_are_never_used_in_the_other(grade, capsys):
    with pytest.raises(SystemExit):
        grade({"Ann_501_assignsubmission_file/a.py": FLAT}, CANVAS, "--assignment=Hangman")
    assert "it is from Canvas, and the submissions are not" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("export", "title", "complaint"),
    [
        (CANVAS, None, r'one of: "Hangman \(71\)", "Quiz 1 \(72\)"'),
        (CANVAS, "Hang", "one of"),
        (CANVAS.replace("10.00", "0.00"), "Hangman", "worth 0 points"),
        (CANVAS.replace("502", "501"), "Hangman", "rows 4 and 5 have the same ID"),
        (CANVAS.replace("Points Possible", ""), "Hangman", "Points Possible"),
        (MOODLE.replace('"50,00"', "Gut"), None, "must be in points"),
        ("name,mark\nAnn,3", None, "neither"),
        ("", None, "neither"),
    ],
)
def test_an_export_that_cannot_be_filled_says_why(export, title, complaint):
    with pytest.raises(GradingError, match=complaint):
        read_gradebook(export.encode(), title)


def test_an_export_as_a_spreadsheet_saves_it():
    export = "LastName;FirstName;ID;Hangman (71)\r\nPoints Possible;;;10,00\r\nLee;Åsa;501;\r\n"
    book = read_gradebook(export.encode("cp1252"), None)
    assert (book.delimiter, book.column, book.places) == (";", 3, {"501": (2, "Lee, Åsa", "10,00")})


TEAMS = """\
Identifier,Full name,Status,Group,Grade,Maximum Grade
Participant 11,Ann Lee,Submitted,Team Red,,40.00
Participant 12,Bob Ray,Submitted,Team Red,,40.00
Participant 13,Cy Wu,Submitted,Team Blue,,40.00
"""


def test_a_moodle_teams_mark_goes_to_its_members_and_not_to_its_number(grade, tmp_path):
    files = {
        "Team Red_13_assignsubmission_file/a.py": FLAT,
        "Team Blue_12_assignsubmission_file/a.py": NO_BANG,
    }
    grade(files, TEAMS)
    assert [row[4] for row in written(tmp_path)[1:]] == ["40.00", "40.00", "39.00"]
    letters = zipfile.ZipFile(tmp_path / "out.zip")
    assert len(letters.namelist()) == 3
    assert b"78 of 80" in letters.read("Cy-Wu_13_assignsubmission_file_/feedback.txt")


@pytest.mark.parametrize(
    ("folder", "mark"),
    [("Bob Ray", "40.00"), ("Team Red-Bob Ray", "40.00"), ("Participant", "40.00"), ("Eve", "")],
)
def test_a_moodle_number_counts_only_if_the_name_agrees(grade, tmp_path, folder, mark):
    report = grade({f"{folder}_12_assignsubmission_file/a.py": FLAT}, TEAMS)
    assert [row[4] for row in written(tmp_path)[1:]] == ["", mark, ""]
    assert ("has no row: Eve" in report) == (not mark)


@pytest.mark.parametrize(("old", "new"), [("9.75", "6"), ("=8,A,,", "=8,A,EX,")])
def test_a_mark_typed_into_the_filled_copy_is_never_lost(grade, tmp_path, old, new):
    grade(CANVAS_FILES, CANVAS, "--assignment=Hangman")
    edited = (tmp_path / "out.csv").read_bytes().replace(old.encode(), new.encode())
    (tmp_path / "out.csv").write_bytes(edited)
    with pytest.raises(SystemExit, match="it has other marks, perhaps your own"):
        grade({}, CANVAS, "--assignment=Hangman")
    assert (tmp_path / "out.csv").read_bytes() == edited


def test_a_table_with_semicolons_is_written_with_semicolons(grade, tmp_path):
    grade(CANVAS_FILES, CANVAS.replace(",", ";"), "--assignment=hangman")
    assert ";501;007;A;9.75;4.50;90" in (tmp_path / "out.csv").read_text("utf-8")


def test_two_submissions_with_one_id_get_no_mark(grade, tmp_path):
    files = {f"{name}_12_assignsubmission_file/a.py": FLAT for name in ("Bob Ray", "Bob")}
    assert "as not graded: Bob Ray" in grade(files, TEAMS)
    assert [row[4] for row in written(tmp_path)[1:]] == ["", "", ""]
