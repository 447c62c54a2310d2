"""Every pair of files under transcripts/ is a whole run of one script."""

import re
import shutil

import pytest
from runner import ROOT, TRANSCRIPTS, read_transcripts, run_python

FOLDERS = {
    "hangman": "hangman.py",
    "hangman-sample": "hangman.py",
    "mastermind": "mastermind.py",
    "wordlists": "wordlists.py",
}
CASES = [
    pytest.param(script, transcript, id=f"{folder}/{transcript.name}")
    for folder, script in FOLDERS.items()
    for transcript in read_transcripts(TRANSCRIPTS / folder)
]


def without_disk_space(output):
    return re.sub(r"(?m)^Directory of .* \d+ bytes free$", "Directory of ...", output)


@pytest.mark.parametrize(("script", "transcript"), CASES)
def test_transcript(script, transcript, tmp_path):
    shutil.copytree(ROOT / "tests/lists/classroom", tmp_path / "lists")
    run = run_python([ROOT / script, *transcript.flags], transcript.typed, folder=tmp_path)
    assert without_disk_space(run.stdout) == without_disk_space(transcript.expected)
    assert (run.status, run.stderr) == (0, "")


def test_every_folder_has_transcripts_and_is_run():
    assert {path.parent.name for path in TRANSCRIPTS.glob("*/*.in")} == set(FOLDERS)
