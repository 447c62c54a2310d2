"""Every pair of files under transcripts/ is a whole run of one script."""

import pytest
from runner import ROOT, TRANSCRIPTS, read_transcripts, run_python

FOLDERS = {
    "hangman": "hangman.py",
    "hangman-sample": "hangman.py",
    "mastermind": "mastermind.py",
}
CASES = [
    pytest.param(script, transcript, id=f"{folder}/{transcript.name}")
    for folder, script in FOLDERS.items()
    for transcript in read_transcripts(TRANSCRIPTS / folder)
]


@pytest.mark.parametrize(("script", "transcript"), CASES)
def test_transcript(script, transcript):
    run = run_python([ROOT / script, *transcript.flags], transcript.typed)
    assert run.stdout == transcript.expected
    assert (run.status, run.stderr) == (0, "")


def test_every_folder_has_transcripts_and_is_run():
    assert {path.parent.name for path in TRANSCRIPTS.glob("*/*.in")} == set(FOLDERS)
