"""What a student reads."""

import json
import random
import re
from pathlib import Path

import pytest

from addons.grader.__main__ import main
from addons.grader.hangman.rules import rules_for
from addons.grader.marks import Failure, Verdict
from addons.grader.results.grade import Grade
from addons.grader.results.letter import letter
from addons.grader.results.rubric import Scheme
from addons.grader.submissions.downloads import Student
from hangman import SECRET_WORDS
from wordlists import text_width

from .solutions import FLAT, MASTERMIND, TOTAL, changed
from .test_mastermind_marks import ASK, SHARED, sample

RULES = rules_for(SECRET_WORDS)


@pytest.fixture
def letter_for(tmp_path, monkeypatch, capsys):
    """The letter, which must be the same from --feedback, Gradescope and --check."""
    monkeypatch.chdir(tmp_path)

    def run(source, *flags, name="ann.py"):
        Path("ann").mkdir(exist_ok=True)
        Path("ann", name).write_text(source, "utf-8")
        with pytest.raises(SystemExit):
            main(
                ["ann", "--check", "--feedback=out", "--gradescope=r.json", "--timeout=20", *flags]
            )
        text = Path("out/ann.txt").read_text("utf-8")
        assert text == json.loads(Path("r.json").read_text())["output"]
        assert re.fullmatch(rf"{re.escape(text)}\nann: [^;]*\n", capsys.readouterr().out)
        assert max(map(text_width, text.splitlines())) < 80
        assert [rule.name for rule in RULES if "_" in rule.name and rule.name in text] == []
        return text

    return run


def test_a_crash(letter_for):
    text = letter_for(changed(FLAT, "tried.append", "tried.add"))
    lost = TOTAL - int(re.match(r"Feedback for ann: (\d+) of", text)[1])
    assert text.splitlines()[1:] == [
        "",
        f"1. Your program crashed.{f'cost {lost}':>55}",
        "   We typed:   Z",
        "   Python said, at line 15 of ann.py:",
        "       AttributeError: 'list' object has no attribute 'add'",
        f"   This also stopped us from seeing {lost - 1} other things work.",
        "",
        "To check your work: assignment-grader --check",
    ]


@pytest.mark.parametrize(
    ("old", "new", "lines"),
    [
        (
            "pass  # a word",
            "attempt == word or print('Nope.')\n            if attempt != word: continue",
            "   Expected:   _____\n   It printed: Nope.\n",
        ),
        ("print(shown)", "print(shown + ' ')", "_____·\n   A · stands for a space at the end"),
        ("You win!", "You\\twin!", "You→win!\n                  ^\n   A → stands for a tab."),
        ("You win!", "\\x1b[32mYou win!", "\\x1b[32mYou win!\n   A \\x1b starts an invisible code"),
        ("You win!", "You win" + " 好!" * 200, " 好..."),
        ("pass  # a word", "used += 1", "The rule is: A wrong word does not use up one of the six"),
        ("OBVIOUS", "OBVIUOS", "1. The second word was not OBVIOUS."),
    ],
)
def test_what_was_printed_is_quoted_and_explained(letter_for, old, new, lines):
    assert lines in letter_for(changed(FLAT, old, new))


def test_a_false_win_is_shown_beside_a_missed_one(letter_for):
    late = "attempt == word or sum(c not in tried[:-1] for c in word) == 1 and letter not in word"
    text = letter_for(changed(FLAT, "attempt == word or shown == word", late))
    assert "1. Revealing the last letter did not win the round." in text
    assert re.search("Also: A round was won, though.*\n.*\n.*\n   It printed: You win!", text)


def test_no_sentence_is_told_twice(letter_for):
    text = letter_for("while True: input('Enter a letter or word: '); print('Not yet')")
    sentences = re.findall(r"(?m)^\d+\. (.*?) +cost", text)
    assert len(set(sentences)) == len(sentences) > 5


@pytest.mark.parametrize(
    ("old", "new", "typed"),
    [
        (SHARED, "sum(peg in code for peg in guess)", r"\w \w \w \w"),
        ("attempts -= 1", "pass", r"\(29 wrong guesses, and then\)\n +\w \w \w \w"),
    ],
)
def test_only_the_guesses_that_are_needed_are_shown(letter_for, old, new, typed):
    text = letter_for(changed(MASTERMIND, old, new), "--game=mastermind")
    assert re.search(f"We typed:   {typed}\n   Expected", text)
    assert text.endswith("assignment-grader --check --game mastermind\n")


def test_a_guess_of_one_peg_a_line_is_shown_on_one_line(letter_for):
    changes = ASK, "[input('Peg: ') for _ in range(4)]", "shared - black", "shared"
    text = letter_for(changed(MASTERMIND, *changes), "--game=mastermind")
    assert re.search(r"We typed:   \w / \w / \w / \w\n", text)


@pytest.mark.parametrize(
    ("source", "name", "why"),
    [
        (f"# Mastermind\n{MASTERMIND}", "ann.py", "this is not Hangman."),
        ("", "essay.pdf", "what you handed in has no hangman.py or other program, only essay.pdf."),
        (f"while input('Code: ') != 'x!': pass\n{FLAT}", "ann.py", "the grader could not get past"),
    ],
)
def test_work_that_is_not_graded_gets_the_reason_and_no_mark(letter_for, source, name, why):
    text = " ".join(letter_for(source, name=name).split())
    assert text.startswith("Feedback for ann A person will look at your work.")
    assert why in text
    assert not re.search(r"\d of \d|by hand|--game", text)


def test_the_marker_sees_what_an_ungraded_mastermind_answered(tmp_path, capsys):
    (tmp_path / "a.py").write_bytes(sample("other_five_pegs"))
    main([str(tmp_path / "a.py"), "--game=mastermind"])
    report = capsys.readouterr().out
    assert (
        "  It asked:   Five of R G B Y O P:\n  We typed:   R G B Y\n  It printed: That is" in report
    )
    assert "--colors" not in report


def test_the_costs_add_up_and_the_costliest_comes_first():
    chance = random.Random(1)
    for _ in range(300):
        weights = {rule.name: chance.choice([0, 0.333, 1, 1, 2.5]) for rule in RULES}
        lost = chance.sample(RULES, chance.randint(1, 12))
        failures = [
            Failure(x.name, ("Z",), "a", "b", problem=f"Fault {n}.") for n, x in enumerate(lost)
        ]
        most = chance.choice([0, 7, 10, 25, 100])
        grade = Grade(
            Student("a", {}, most=most), "a.py", Verdict(failures), Scheme(RULES, weights)
        )
        text = letter(grade, "")
        mark, top = map(float, re.match(r"Feedback for a: (\S+) of (\S+)", text).groups())
        costs = [*map(float, re.findall(r"cost (\S+)", text))]
        assert costs == sorted(costs, reverse=True)
        assert round(sum(costs), 2) == round(top - mark, 2)
