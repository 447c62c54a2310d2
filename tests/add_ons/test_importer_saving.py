import errno
import os

import pytest
from runner import run_python
from terminal import Terminal, needs_terminal

from addons.importer.__main__ import main
from addons.importer.plan import name_from


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "lists"


@pytest.fixture
def save(tmp_path, folder):
    def run(text, *flags):
        (tmp_path / "vocabulary.txt").write_text(text, "utf-8")
        main([str(tmp_path / "vocabulary.txt"), "--dir", str(folder), *flags])

    return run


def words(count):
    return "".join(f"word{number}\n" for number in range(count))


def files(folder):
    return {path.name: path.read_text("utf-8") for path in folder.iterdir()}


def test_it_shows_what_it_understood_and_then_asks(save, folder, type_lines, capsys):
    type_lines("n", "y")
    save("Word;Hint\ncat;purrs\n12;twelve\n")
    preview = capsys.readouterr().out
    for fact in "UTF-8", "semicolon", 'column 1 ("Word")', "purrs", "VOCABULA.HM", 'line 3, "12"':
        assert fact in preview
    assert not folder.exists()
    save("Word;Hint\ncat;purrs\n")
    assert files(folder) == {"VOCABULA.HM": "cat\tpurrs\n"}


def test_a_long_file_becomes_numbered_lists_in_its_own_order(save, folder):
    save("# letters: Ñ\n" + words(601), "--yes")
    saved = [files(folder)[f"VOCAB-{number}.HM"] for number in range(1, 12)]
    assert [text.count("\n") for text in saved] == [61] * 10 + [2]
    assert "".join(text.removeprefix("# letters: Ñ\n") for text in saved) == words(601)


@pytest.mark.parametrize(
    "text", ["## Week 1\n- cat\n## Week 2\n- cat\n- dog", "Week,Word\n1,cat\n2,cat\n2,dog"]
)
def test_by_section(save, folder, text):
    save(text, "--by-section", "--yes")
    assert files(folder) == {"WEEK-1.HM": "# Week 1\ncat\n", "WEEK-2.HM": "# Week 2\ncat\ndog\n"}


def test_a_heading_with_a_line_break_becomes_a_note_of_one_line(save, folder):
    entry = '<entry id="0"><translation id="0"><text>cat</text></translation></entry>'
    lesson = '<container><name>Our\npets</name><entry id="0"/></container>'
    text = f"<kvtml><entries>{entry}</entries><lessons>{lesson}</lessons></kvtml>"
    save(text, "--by-section", "--yes")
    assert files(folder) == {"OUR-PETS.HM": "# Our pets\ncat\n"}


def test_headings_that_shorten_alike_get_names_of_their_own(save, folder):
    save("# Animals at sea\nseal\n# Animals at home\ncat\n# Animal 1\ndog", "--by-section", "--yes")
    assert len(files(folder)) == 3


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Été", "ETE"),
        ("Autumn spelling, week 12", "AUTUM-12"),
        ("con", "WORDS"),
        ("слова", "WORDS"),
    ],
)
def test_names(text, name):
    assert name_from(text) == name


def test_a_taken_name_needs_replace(save, folder):
    folder.mkdir()
    (folder / "a-2.hm").write_text("old\n")
    with pytest.raises(SystemExit, match="--replace"):
        save(words(61), "--name", "a", "--yes")
    assert files(folder) == {"a-2.hm": "old\n"}
    save(words(61), "--name", "a", "--yes", "--replace")
    assert files(folder) == {"A-1.HM": words(60), "a-2.hm": "word60\n"}


def test_the_folder_cannot_pass_sixty_lists(save, folder):
    save(words(59 * 60), "--yes")
    with pytest.raises(SystemExit, match="61 lists"):
        save(words(61), "--name", "more", "--yes")
    assert len(files(folder)) == 59


@pytest.mark.parametrize("failing_call", range(6))
@pytest.mark.parametrize("exists", [True, False])
def test_a_failed_write_leaves_the_folder_as_it_was(
    save, folder, monkeypatch, failing_call, exists
):
    calls, replace = iter(range(100)), os.replace

    def replace_or_fail(*paths):
        if next(calls) == failing_call:
            raise OSError(errno.ENOSPC, "No space left on device")
        replace(*paths)

    if exists:
        save("old", "--name", "a-2", "--yes")
    monkeypatch.setattr(os, "replace", replace_or_fail)
    with pytest.raises(SystemExit, match="No space left"):
        save(words(130), "--name", "a", "--yes", "--replace")
    assert files(folder) == {"A-2.HM": "old\n"} if exists else not folder.exists()


def test_stdin_is_saved_only_with_an_answer(folder):
    command = ["-m", "addons.importer", "-", "--dir", folder]
    run = run_python(command, b"cat\n")
    assert (run.status, "--yes" in run.stderr, folder.exists()) == (1, True, False)
    assert run_python([*command, "--yes"], b"cat\n").status == 0
    assert files(folder) == {"WORDS.HM": "cat\n"}


@needs_terminal
def test_after_piped_words_it_asks_on_the_terminal(folder):
    program = (
        "import subprocess, sys; subprocess.run([sys.executable, *sys.argv[1:]], input=b'cat')"
    )
    with Terminal("-c", program, "-m", "addons.importer", "-", "--dir", folder) as terminal:
        terminal.wait_for("Save? (y/n)")
        terminal.send("y\n")
        terminal.wait_for("Saved 1 list.")
    assert files(folder) == {"WORDS.HM": "cat\n"}
