"""What a judge finds."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

BEHAVIOR, WORDING = "behavior", "wording"
_COLOR_CODE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")

Scheme = Mapping[str, "Rule"]  # by name
Sample = Sequence[tuple[str, str]]  # what was typed and printed, each with its label


class GradingError(Exception):
    """Why a person must look. A student may read the reason, but not the advice or the sample."""

    def __init__(self, reason: str, advice: str = "", sample: Sample = ()) -> None:
        super().__init__(reason)
        self.advice, self.sample = advice, sample


class Rule(NamedTuple):
    name: str
    meaning: str
    kind: str = BEHAVIOR
    weight: float = 1.0


class Failure(NamedTuple):
    """A rule that was not seen to work. Playing `typed` with `seed` must show why."""

    rule: str
    typed: tuple[str, ...] | None = None  # None if no game could put the rule to the test
    expected: str | None = None  # None where there is no such line
    actual: str | None = None
    trouble: str = ""  # a crash, an endless loop or a flood
    only_formatting: bool = False
    seed: int = 0
    # The rest is for the letter alone.
    follows_from: str = ""  # a failed rule that shows the same fault better
    problem: str = ""  # what went wrong, as a sentence
    detail: str = ""  # a further sentence, where the first is not enough
    printed: str = ""  # the whole screen, for when it lacks the expected line
    told: tuple[str, ...] = ()  # how to tell what was typed, if not as one list


class Verdict(NamedTuple):
    failures: Sequence[Failure] = ()
    note: str = ""

    @property
    def trouble(self) -> str:
        return next((failure.trouble for failure in self.failures if failure.trouble), "")


def without_colors(text: str) -> str:
    return _COLOR_CODE.sub("", text)


@lru_cache(maxsize=1000)  # A slip shows on screen after screen.
def differ_in_formatting(expected: str, actual: str | None) -> bool:
    """True if only spacing, letter case or the punctuation among the guesses can differ."""

    def substance(text: str) -> str:
        label, colon, guesses = "".join(text.lower().split()).partition("sofar:")
        return label + colon + re.sub(r"""set\(\)|[,\[\](){}'"]""", "", guesses)

    return actual is not None and substance(expected) == substance(actual)
