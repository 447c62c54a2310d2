"""Compare a Hangman submission's output with a transcript, one rule at a time. All pure.

Output is cut at the prompts, into replies. A rule is judged on one part of one reply, so that a
fault elsewhere in the game does not fail it too.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from runner import Run, Transcript

PROMPT = r"(?i:enter *a *letter *or *word *:[ \t]*)"
PARTS = "first", "last", "all", "prompt"


class Case(NamedTuple):
    transcript: Transcript
    rule: str = ""
    reply: int | None = None  # the number of lines typed before it, or None to judge everything
    part: str = "all"


class Failure(NamedTuple):
    case: Case
    typed: list[str]
    expected: str | None  # None where there is no such line
    actual: str | None
    only_formatting: bool
    trouble: str


class _Reply(NamedTuple):
    text: str = ""
    prompt: str = ""

    def lines(self, part: str | None) -> list[str]:
        if part is None:
            return (self.text + self.prompt).split("\n")
        lines = self.text.removesuffix("\n").split("\n") if self.text else []
        filled = [line for line in lines if line.strip()]
        return {"first": filled[:1], "last": filled[-1:], "all": lines, "prompt": [self.prompt]}[
            part
        ]


def _replies(output: str, prompt: str) -> list[_Reply]:
    pieces = re.split(f"({prompt})", output)
    return [_Reply(*pair) for pair in zip_longest(pieces[::2], pieces[1::2], fillvalue="")]


def _substance(line: str) -> str:
    """What is left without spacing, letter case, and the punctuation among the guesses."""
    line = "".join(line.lower().split())
    label, colon, guesses = line.partition(":")
    if label == "yourguessessofar":
        return label + colon + re.sub(r"""set\(\)|[,\[\](){}'"]""", "", guesses)
    return line


def _first_difference(
    expected: Sequence[str], actual: Sequence[str], *, exact: bool
) -> tuple[str | None, str | None] | None:
    if not exact:
        expected, actual = [*filter(str.strip, expected)], [*filter(str.strip, actual)]
    for want, got in zip_longest(expected, actual):
        if want != got and (exact or None in (want, got) or _substance(want) != _substance(got)):
            return want, got
    return None


def trouble_in(run: Run) -> str:
    """Running out of input is left out: it only follows from an earlier fault."""
    error = run.stderr.strip().rpartition("\n")[2][:100]
    if run.flooded:
        return "printed too much"
    if run.timed_out:
        return "ran out of time"
    if run.status and error.startswith(("SyntaxError", "IndentationError", "TabError")):
        return f"does not parse ({error})"
    if run.status < 0 or (
        run.status and "Traceback" in run.stderr and not error.startswith("EOFError")
    ):
        return f"crashed ({error or f'signal {-run.status}'})"
    return ""


def judge(case: Case, run: Run, prompt: str) -> Failure | None:
    """A difference of substance comes before one of formatting."""
    expected, actual = _replies(case.transcript.expected, PROMPT), _replies(run.stdout, prompt)
    typed, trouble = case.transcript.typed.decode("utf-8", "replace").splitlines(), trouble_in(run)
    is_whole = case.reply is None
    numbers = range(max(len(expected), len(actual))) if case.reply is None else [case.reply]
    for exact in False, True:
        for number in numbers:
            want, got = (
                (replies[number] if number < len(replies) else _Reply()).lines(
                    None if is_whole else case.part
                )
                for replies in (expected, actual)
            )
            if difference := _first_difference(want, got, exact=exact):
                return Failure(case, typed[:number], *difference, exact, trouble)
        if trouble and len(actual) - 1 in numbers:
            return Failure(case, typed[: len(actual) - 1], None, None, False, trouble)
    return None


def failures_in(
    cases: Sequence[Case], runs: Sequence[Run], prompt: str, *, lenient: bool
) -> list[Failure]:
    """A difference that no rule caught fails one case, so full marks mean the exact output."""
    judged = [judge(case, run, prompt) for case, run in zip(cases, runs)]
    failures = [failure for failure in judged if failure]
    if all(failure.only_formatting for failure in failures):
        wholes = (judge(case._replace(reply=None), run, prompt) for case, run in zip(cases, runs))
        stray = min(filter(None, wholes), key=lambda failure: failure.only_formatting, default=None)
        if stray and not (failures and stray.only_formatting):
            name = stray.case.transcript.name
            failures = [stray, *(each for each in failures if each.case.transcript.name != name)]
    return [failure for failure in failures if not (lenient and failure.only_formatting)]
