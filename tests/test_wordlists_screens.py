"""What the transcripts cannot show: the limits, and what ends up on the disk."""

import os
import re
import signal

import pytest
from runner import ROOT, run_python
from terminal import Terminal, needs_terminal

import wordlists

SCRIPT = ROOT / "wordlists.py"
WORDS = [f"word {number:02}" for number in range(61)]


@pytest.fixture
def teach(tmp_path, type_lines, capsys):
    """Type lines as a teacher with the lists in tmp_path, and return what was printed."""

    def run(*lines, flags=()):
        type_lines(*lines)
        wordlists.main(["--dir", str(tmp_path), "--teacher", *flags])
        return capsys.readouterr().out

    return run


def write(path, *lines):
    path.write_text("".join(f"{line}\n" for line in lines), "utf-8")


def files(folder):
    return {path.name: path.read_text("utf-8") for path in folder.iterdir()}


def fill_with_sixty_lists(folder):
    for number in range(60):
        write(folder / f"L{number:02}.HM", "word")


def test_sixty_entries_fill_three_columns_and_the_next_is_refused(teach, tmp_path):
    output = teach("4", *WORDS, "", "6", "1", "full", "q")
    assert re.search(r"\n20\) word 19 +40\) word 39 +60\) word 59\n", output)
    assert '"word 60": the list is at its limit of 60 entries' in output
    assert files(tmp_path)["FULL.HM"].splitlines() == WORDS[:60]


def test_notes_and_hints_survive_editing_and_saving(teach, tmp_path):
    write(tmp_path / "a.hm", "cat\tpurrs", "# Unit 1", "dog\tbarks")
    teach("5", "e 1", "Kitten", "h 1", "-", "", "6", "1", "y", "q", flags=["--list", "A"])
    assert files(tmp_path) == {"a.hm": "# Unit 1\ndog\nKitten\tpurrs\n"}


def test_a_long_list_plays_whole_without_repeats_but_cannot_be_edited(teach, tmp_path):
    write(tmp_path / "A.HM", *WORDS)
    output = teach("5", "2", *["/skip"] * 61, "q", flags=["--list", "a", "--seed", "1"])
    assert "61 entries, and the editor's limit is 60" in output
    answers = re.findall("The answer is (.*)", output)
    assert answers != sorted(answers) == [word.upper() for word in WORDS]


def test_a_list_with_lines_left_out_saves_only_under_a_new_name(teach, tmp_path):
    write(tmp_path / "A.HM", "cat", "1776")
    output = teach("6", "1", "6", "2", "a", "6", "2", "b", "q", flags=["--list", "a"])
    assert output.count("needs a new name") == 2
    assert files(tmp_path) == {"A.HM": "cat\n1776\n", "B.HM": "cat\n"}


def test_a_text_file_is_saved_as_a_new_list_and_left_alone(teach, tmp_path):
    write(tmp_path / "pets.txt", "- cat")
    teach("6", "1", "1", "d 1", "", "6", "2", "pets", "q", flags=["--list", "PETS.txt"])
    assert files(tmp_path) == {"pets.txt": "- cat\n", "PETS.HM": "cat\n"}


def test_a_full_folder_shows_every_list_and_refuses_a_new_one(teach, tmp_path):
    fill_with_sixty_lists(tmp_path)
    write(tmp_path / "Z.HM", "word")
    output = teach("1", "61", "6", "62", "q")
    assert "61) Z (1)" in output
    assert "limit is 60 lists" in output


def test_a_failed_save_keeps_the_list_for_another_try(teach, tmp_path):
    (tmp_path / "A.HM").mkdir()
    output = teach("4", "cat", "", "6", "1", "a", "6", "1", "b", "q")
    assert "Cannot save A.HM" in output
    assert (tmp_path / "B.HM").read_text() == "cat\n"


def test_unsaved_work_is_kept_unless_the_teacher_agrees(teach, tmp_path):
    write(tmp_path / "A.HM", "old")
    output = teach("4", "cat", "", "1", "1", "n", "4", "n", "q", "n", "6", "2", "b", "q")
    assert output.count("lose the changes? (y/n)") == 3
    assert files(tmp_path)["B.HM"] == "cat\n"


def test_entering_nothing_keeps_the_current_list(teach, tmp_path):
    write(tmp_path / "A.HM", "old")
    assert " 1) old" in teach("4", "", "5", "", "q", flags=["--list", "a"])


def test_a_missing_folder_is_made_only_after_yes(teach, tmp_path, monkeypatch):
    for variable in "HOME", "USERPROFILE":
        monkeypatch.setenv(variable, str(tmp_path))
    teach("3", "~/no", "n", "3", "'~/a b/c'", "y", "4", "cat", "", "6", "1", "x", "q")
    assert os.listdir(tmp_path) == ["a b"]
    assert files(tmp_path / "a b/c") == {"X.HM": "cat\n"}


@pytest.mark.skipif(os.name == "nt", reason="Windows allows no such file name")
def test_control_characters_in_a_name_stay_off_the_terminal(teach, tmp_path):
    write(tmp_path / "\x1b[2J.HM", "cat")
    output = teach("1", "1", "5", "", "1", "d 1", "y", "q")
    assert "Removed ?[2J.HM" in output
    assert "\x1b" not in output


def test_the_end_of_input_rescues_unsaved_work_even_in_a_full_folder(tmp_path):
    fill_with_sixty_lists(tmp_path)
    write(tmp_path / "rescue-1.hm", "earlier")
    run = run_python([SCRIPT, "--dir", tmp_path], b"t\n4\ncat\n")
    assert (run.status, run.stderr) == (1, f"The unsaved list is in {tmp_path / 'RESCUE-2.HM'}\n")
    assert files(tmp_path)["RESCUE-2.HM"] == "cat\n"


def test_rescue_falls_back_to_the_temporary_folder(tmp_path):
    write(tmp_path / "file", "")
    arguments = [SCRIPT, "--dir", tmp_path / "file" / "lists"]
    run = run_python(arguments, b"t\n4\ncat\n", environment={"TMPDIR": str(tmp_path)})
    assert (run.status, files(tmp_path)["RESCUE-1.HM"]) == (1, "cat\n")


@needs_terminal
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_rescues_unsaved_work(name, tmp_path):
    with Terminal(SCRIPT, "--dir", tmp_path) as terminal:
        terminal.send("t\n4\ncat\n")
        terminal.wait_for("1) cat")
        terminal.process.send_signal(getattr(signal, name))
        assert terminal.wait_for_exit() == 128 + getattr(signal, name)
    assert files(tmp_path) == {"RESCUE-1.HM": "cat\n"}


def test_the_end_of_input_is_otherwise_a_normal_end(tmp_path):
    run = run_python([SCRIPT, "--dir", tmp_path / "missing"], b"1\n")
    assert "(0 lists available)" in run.stdout
    assert (run.status, run.stderr, files(tmp_path)) == (0, "", {})


def test_print_keeps_the_files_order_and_puts_notices_on_stderr(tmp_path):
    (tmp_path / "A.HM").write_bytes(b"# note\nzoo\tanimals\n12\ncaf\xe9\n")
    for name in "a", tmp_path / "A.HM":
        run = run_python([SCRIPT, "--dir", tmp_path, "--print", name])
        assert (run.status, run.stdout) == (0, "zoo\tanimals\ncafé\n")
        assert "Windows-1252" in run.stderr
        assert "line 3" in run.stderr


@pytest.mark.parametrize(("flag", "status"), [("--list", 2), ("--print", 1)])
def test_an_unknown_list_is_named(flag, status):
    run = run_python([SCRIPT, flag, "nope"])
    assert (run.status, run.stdout) == (status, "")
    assert "nope: there is no such list" in run.stderr
