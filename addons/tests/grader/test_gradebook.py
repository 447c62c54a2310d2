"""The marks and the feedback go back into Canvas and Moodle."""

import csv
import io
import re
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
        "These keep the mark that was there, and get no letter:\n"
        "  Kay, Cy: kept EX, today not graded\n"
        "Left empty, as nothing was handed in: Orr, Di\n"
        "Left empty, as not graded: Day, Bo; Roe, Ed\n"
        "Handed in, but has no row, so enter the mark by hand:\n"
        "  team_2: not graded\n"
    ) in report
    assert "Late, with no penalty taken: team_2.\n" in report
    assert report.endswith("takes any score above 0 as complete.\n")
    # Canvas takes the first two numbers between underscores for the user and the attachment.
    names = zipfile.ZipFile(tmp_path / "out.zip").namelist()
    numbers = [[part for part in name.split("_") if part.isdigit()] for name in names]
    assert sorted(numbers) == [[f"50{n}", f"900{n}"] for n in (1, 2, 5)] + [["599", "9009"]]


def test_moodle_in_another_language(grade, tmp_path):
    grade({"Åsa Berg_12_assignsubmission_file/a.py": NO_BANG}, MOODLE)
    assert written(tmp_path) == rows_of(MOODLE.replace("Abgegeben,1,", 'Abgegeben,1,"48,75"'))
    letter = zipfile.ZipFile(tmp_path / "out.zip").read(
        "Åsa Berg_12_assignsubmission_file_/feedback.txt"
    )
    assert letter.decode().startswith("Feedback for Åsa Berg: 48.75 of 50\n")


def test_the_export_itself_is_never_replaced(grade, capsys):
    with pytest.raises(SystemExit):
        grade(CANVAS_FILES, CANVAS, "--assignment=Hangman", "--grades=export.csv")
    assert "export.csv may be a student's or your own" in capsys.readouterr().err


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
        (MOODLE.replace('"50,00"', '"1\n2\n3\n4\n5"'), None, "must be in points"),
        ("name,mark\nAnn,3", None, "neither"),
        ("", None, "neither"),
    ],
)
def test_an_export_that_cannot_be_filled_says_why(export, title, complaint):
    with pytest.raises(GradingError, match=complaint):
        read_gradebook(export.encode(), title)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Åsa", "cp1252"), ("Łukasz Żak", "cp1250"), ("Işık", "cp1254"), ("Иван", "cp1251")],
)
def test_a_name_in_an_older_encoding_is_shown_and_can_be_overridden(name, encoding):
    export = f"LastName;FirstName;ID;Hangman (71)\r\nPoints Possible;;;10,00\r\nLee;{name};501;"
    guessed = read_gradebook(export.encode(encoding), None)
    assert re.search(f"{guessed.places['501'].name}.*--encoding", guessed.notices[0])
    told = read_gradebook(export.encode(encoding), None, encoding)
    assert (told.places["501"].name, told.notices) == (f"{name} Lee", [])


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
    assert sorted(letters.namelist()) == sorted(x.replace("a.py", "feedback.txt") for x in files)
    assert b"Team Blue: 39 of 40" in letters.read("Team Blue_12_assignsubmission_file/feedback.txt")


@pytest.mark.parametrize(
    ("folder", "mark"),
    [("Bob Ray", "40.00"), ("Team Red-Bob Ray", "40.00"), ("Participant", "40.00"), ("Eve", "")],
)
def test_a_moodle_number_counts_only_if_the_name_agrees(grade, tmp_path, folder, mark):
    report = grade({f"{folder}_12_assignsubmission_file/a.py": FLAT}, TEAMS)
    assert [row[4] for row in written(tmp_path)[1:]] == ["", mark, ""]
    assert ("by hand:\n  Eve: 40.00" in report) == (not mark)


@pytest.mark.parametrize(
    ("team", "folder"),
    [
        ("Teacher's pets", "Teachers pets"),
        ("In/Out", "InOut"),
        ("R & D", "R amp; D"),
        ("Équipe_1", "E\u0301quipe 1"),
    ],
)
def test_a_teams_name_is_known_as_moodle_puts_it_in_a_folder(grade, tmp_path, team, folder):
    grade({f"{folder}_7_assignsubmission_file/a.py": FLAT}, TEAMS.replace("Team Red", team))
    assert [row[4] for row in written(tmp_path)[1:]] == ["40.00", "40.00", ""]


def test_a_team_gets_no_letter_if_one_member_keeps_another_mark(grade, tmp_path):
    files = {"Team Red_7_assignsubmission_file/a.py": FLAT}
    export = TEAMS.replace("Bob Ray,Submitted,Team Red,", "Bob Ray,Submitted,Team Red,30.00")
    assert "none goes to Team Red" in grade(files, export)
    assert zipfile.ZipFile(tmp_path / "out.zip").namelist() == []
    assert "was 30.00, now 40.00" in grade(files, export, "--regrade", "team red")


def test_moodle_with_hidden_names(grade, tmp_path):
    export = 'ID,Status,Bewertung,Bestwertung\nTeilnehmer/in501,Abgegeben,,"100,00"\n'
    grade({"Teilnehmerin_501_assignsubmission_file/a.py": FLAT}, export)
    assert written(tmp_path)[1][2] == "100,00"


def test_moodles_worksheet_tells_who_was_late(grade):
    export = TEAMS.replace("Ray,Submitted", "Ray,Submitted for grading - 2 days 3 hours late")
    files = {f"{name}_assignsubmission_file/a.py": FLAT for name in ("Ann Lee_11", "Bob Ray_12")}
    report = grade(files, export)
    assert "Late, with no penalty taken: Bob Ray.\n" in report
    assert report.endswith("Otherwise Moodle skips them as stale.\n")


def test_a_table_with_semicolons_is_written_with_semicolons(grade, tmp_path):
    grade(CANVAS_FILES, CANVAS.replace(",", ";"), "--assignment=hangman")
    assert ";501;007;A;9.75;4.50;90" in (tmp_path / "out.csv").read_text("utf-8")


def test_two_submissions_with_one_id_get_no_mark(grade, tmp_path):
    files = {f"{name}_12_assignsubmission_file/a.py": FLAT for name in ("Bob Ray", "Bob")}
    assert "several submissions have the ID: Bob Ray" in grade(files, TEAMS)
    assert [row[4] for row in written(tmp_path)[1:]] == ["", "", ""]
