"""The grader, against a small student solution with one fault put in at a time."""

import csv

import pytest
from grade import Submission, grade, read_cases
from runner import ROOT, TRANSCRIPTS, run_python

CASES = read_cases(TRANSCRIPTS / "hangman")
TOTAL = len(CASES)

SOLUTION = """\
wins = 0
tried = []
for word in ["APPLE", "OBVIOUS", "XYLOPHONE"]:
    tried = []  # afresh
    used = 0
    print("_" * len(word))
    while True:
        typed = input("Enter a letter or word: ")
        letter, attempt = typed.upper(), typed.upper()
        if len(typed) > 1:
            pass  # a word
        elif letter in tried:
            print("You've already guessed that letter!")
        else:
            tried.append(letter)
            used += 1
        shown = "".join(c if c in tried else "_" for c in word)
        if attempt == word or shown == word:
            print("You win!")
            wins += 1
            break
        if used == 6:
            print("You lose! The word was " + word)
            break
        print(shown)
        print("Your guesses so far: " + "".join(tried))
print("You won", wins, "out of 3")
"""
REPEAT = """print("You've already guessed that letter!")"""
FAULTS = {
    "blank_mask": ("wins = 0", "wins = 0; print('Welcome!')"),
    "prompt": ("Enter a letter or word: ", "Your guess? "),
    "word_wins": ("attempt == word or", "attempt == word.lower() or"),
    "word_in_any_case": ("typed.upper(), typed.upper()", "typed.upper(), typed"),
    "wrong_word": ("if used == 6", "if used == 6 or len(typed) > 1"),
    "wrong_words_are_free": ("pass  # a word", "used += 1"),
    "right_letter": ("print(shown)", "print('_' + shown[1:])"),
    "every_occurrence": ("print(shown)", "print(shown.replace('PP', 'P_'))"),
    "wrong_letter": ('"".join(tried)', '"".join(c for c in tried if c in word)'),
    "letters_stay_revealed": (
        "print(shown)",
        "print(''.join(c if c == letter else '_' for c in word))",
    ),
    "lower_case_letter": ("typed.upper(), typed.upper()", "typed, typed.upper()"),
    "guesses_listed": ("Your guesses so far: ", "Guessed: "),
    "guesses_in_order": ("tried.append(letter)", "tried.insert(0, letter)"),
    "words_not_listed": ("pass  # a word", "tried.append(attempt)"),
    "repeat_message": (REPEAT, "pass"),
    "repeat_of_wrong_letter": (REPEAT, f"letter in word and {REPEAT}"),
    "repeat_in_other_case": ("elif letter in tried", "elif typed in tried"),
    "repeat_shows_guesses": (REPEAT, f"{REPEAT}; continue"),
    "repeat_is_free": (REPEAT, f"{REPEAT}; used += 1"),
    "six_letters_lose": ("used == 6", "used == 7"),
    "right_letters_count": ("used += 1", "used += letter not in word"),
    "win_by_letters": (" or shown == word", ""),
    "win_on_sixth_letter": ("or shown == word", "or shown == word and used < 6"),
    "next_round_mask": ('"_" * len(word)', '"_____"'),
    "new_round_forgets_guesses": ("tried = []  # afresh", ""),
    "second_word": ("OBVIOUS", "OBVIUOS"),
    "third_word": ("XYLOPHONE", "XILOPHONE"),
    "score": ('"out of 3"', '"of 3"'),
    "score_counts_only_wins": ('was " + word)', 'was " + word); wins += 1'),
}
# The other rules are played through these, so their faults spread.
FOUNDATIONS = {"word_wins", "right_letter", "guesses_listed", "second_word"}


def changed(old, new):
    assert SOLUTION.count(old) == 1
    return SOLUTION.replace(old, new)


@pytest.fixture
def graded(tmp_path):
    def run(source, seconds=20, lenient=False):
        (tmp_path / "student.py").write_text(source, "utf-8")
        return grade(Submission("student", tmp_path / "student.py"), CASES, seconds, lenient)

    return run


def test_right_answers_get_full_marks(graded):
    with_crlf = "import sys; sys.stdout.reconfigure(newline='\\r\\n')\n" + SOLUTION
    for source in (ROOT / "hangman.py").read_text("utf-8"), SOLUTION, with_crlf:
        assert graded(source).passed == TOTAL


def test_only_the_choices_beyond_the_assignment_go_ungraded():
    names = {case.transcript.name for case in CASES}
    ungraded = {path.stem for path in (TRANSCRIPTS / "hangman").glob("*.in")} - names
    assert ungraded == {"spaces_are_ignored", "non_letter_is_free", "empty_line_is_free"}
    assert names == set(FAULTS)


@pytest.mark.parametrize("rule", FAULTS)
def test_each_fault_fails_its_own_rule_and_few_others(graded, rule):
    failed = graded(changed(*FAULTS[rule])).failed_rules()
    assert rule in failed
    assert len(failed) <= (TOTAL // 3 if rule in FOUNDATIONS else 4), failed


@pytest.mark.parametrize(
    "change",
    [
        ('"".join(tried)', "str(tried).lower()"),
        ("print(shown)", "print(*shown)"),
        ("word: ", "word:\\n"),
        ("wins += 1", "wins += 1; print()"),
    ],
)
def test_formatting_is_marked_and_lenient_passes_it(graded, change):
    strict = graded(changed(*change))
    assert strict.failures
    assert all(failure.only_formatting for failure in strict.failures)
    assert graded(changed(*change), lenient=True).passed == TOTAL


def test_a_difference_that_no_rule_looks_at_still_costs_a_case(graded):
    source = changed('print("You win!")', 'print("You win!"); print("Next!")')
    assert graded(source, lenient=True).passed == TOTAL - 1


@pytest.mark.parametrize(
    ("source", "trouble"),
    [
        ("while True: print('x' * 999)", "printed too much"),
        ("print 'hello'", "does not parse"),
        ("1 / 0", "crashed (ZeroDivisionError"),
        (SOLUTION + "1 / 0", "crashed (ZeroDivisionError"),
    ],
    ids=["floods", "does not parse", "crashes", "crashes at the end"],
)
def test_trouble_is_the_result(graded, source, trouble):
    result = graded(source)
    assert result.trouble.startswith(trouble)
    assert result.passed < TOTAL


def test_an_endless_loop_is_stopped(graded):
    result = graded("while True: pass", seconds=0.2)
    assert (result.passed, result.trouble) == (0, "ran out of time")


def test_a_class(tmp_path):
    for name, source in {
        "=sum.py": changed("far: ", "far:  "),
        "broken.py": "print('\\x1b[2J'); open('litter', 'w')",
        "modules/hangman.py": "import game",
        "modules/game.py": SOLUTION,
        "nothing/notes.txt": "",
        "spaces.py": changed("print(shown)", "print(shown + ' ')"),
    }.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(source)
    run = run_python(["-S", ROOT / "tests/grade.py", ".", "--grades", "out.csv"], folder=tmp_path)
    assert (run.status, run.stderr) == (0, "")
    assert "    typed:    P\n    expected: _PP__\n    actual:   _PP__·\n" in run.stdout
    summary = run.stdout.splitlines()[-5:]
    assert summary[0].startswith("=sum: passed 23 of 29; failed wrong_letter (formatting only), ")
    assert summary[1:4] == [
        "broken: passed 0 of 29; failed every rule",
        "modules: passed 29 of 29",
        "nothing: passed 0 of 29; has no hangman.py",
    ]
    assert "\x1b" not in run.stdout
    assert not (tmp_path / "litter").exists()
    table = list(csv.reader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    assert [row[:3] for row in table[1:3]] == [["'=sum", "23", "29"], ["broken", "0", "29"]]


def test_transcripts_for_other_words_are_judged_whole(tmp_path):
    (tmp_path / "cat.in").write_text("c\ncat\n")
    expected = run_python(["-c", "import hangman; hangman.main(['cat'])"], b"c\ncat\n").stdout
    (tmp_path / "cat.out").write_text(expected)
    (tmp_path / "right.py").write_text(
        changed('"APPLE", "OBVIOUS", "XYLOPHONE"', '"CAT"').replace("of 3", "of 1")
    )
    (tmp_path / "wrong.py").write_text(SOLUTION)
    run = run_python(["tests/grade.py", tmp_path, "--transcripts", tmp_path])
    assert run.stdout.endswith("right: passed 1 of 1\nwrong: passed 0 of 1; failed every rule\n")
