"""Install into a fresh venv, from a wheel and from Git, and use every command elsewhere."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from runner import ROOT

from wordlists import find_lists

hatchling = pytest.importorskip("hatchling")
pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="needs git")

COMMANDS = (
    "mastermind",
    "hangman-lists",
    "hangman-classroom",
    "hangman-import",
    "codebreaker",
    "assignment-grader",
    "mastermind-window",
)


def run(*command, typed="", **options):
    done = subprocess.run(command, input=typed, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """A repository of the files as they are now, committed or not."""
    folder = tmp_path_factory.mktemp("clone") / "project"
    ignored = shutil.ignore_patterns(".git", ".venv", ".*_cache", "__pycache__", "RESCUE-*")
    shutil.copytree(ROOT, folder, ignore=ignored)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in ["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Snapshot"]:
        run(*git, *command, cwd=folder)
    return folder


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_installed_commands(origin, clone, tmp_path):
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    commands = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    source = f"git+{clone.as_uri()}"
    if origin == "wheel":
        run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=clone)
        (source,) = tmp_path.glob("*.whl")

    def install():
        # It borrows this environment's pip and hatchling, so that no network is needed.
        lent = {**os.environ, "PYTHONPATH": str(Path(hatchling.__file__).parent.parent)}
        flags = "--no-index", "--no-deps", "--no-build-isolation", "--force-reinstall"
        run(commands / "python", "-m", "pip", "install", *flags, source, env=lent)

    def use(command, *flags, typed=""):
        return run(commands / command, *flags, typed=typed, cwd=tmp_path)

    install()
    assert "won 3 out of 3" in use("hangman", typed="apple\nobvious\nxylophone\n")
    assert "Congratulations" in use("mastermind", "--secret", "1234", typed="rgby\n")
    assert "I broke it" in use("codebreaker", "solve", "--secret", "1234")
    new_list = len(find_lists(clone / "wordlists")) + 1
    assert "Saved MINE.HM" in use("hangman-lists", typed=f"t\n4\nowl\n\n6\n{new_list}\nmine\nq\n")
    assert "Saved 1 list" in use("hangman-import", "-", "--name", "pets", "--yes", typed="cat\n")
    assert "passed 40 of 40" in use("assignment-grader", clone / "hangman.py")
    for command in COMMANDS:
        assert use(command, "--help").startswith(f"usage: {command}")

    install()
    assert use("hangman-lists", "--print", "mine") == "owl\n"
    assert len(use("hangman-lists", "--print", "states").splitlines()) == 50
    assert "You win!" in use("hangman-classroom", "--list", "pets", typed="2\ncat\nq\n")


def test_git_leaves_the_transcripts_line_ends_alone_on_windows(clone, tmp_path):
    run("git", "clone", "-c", "core.autocrlf=true", "-c", "core.eol=crlf", clone, tmp_path)
    for pattern in "tests/transcripts/*/*", "tests/lists/*/*", "addons/tests/*/lists/*/*":
        for path in ROOT.glob(pattern):
            assert (tmp_path / path.relative_to(ROOT)).read_bytes() == path.read_bytes()
