"""The net: many seeded games, for the faults that the rules' own few games miss. All pure."""

from __future__ import annotations

import enum
import random
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from string import ascii_uppercase

from ..running.program import Typed
from .model import Step
from .player import Habits
from .symptoms import OFF_COURSE, Finding, Symptom

_RANDOM_GAMES = 100


class Twist(enum.Enum):
    """What a round has beyond new letters and the right word."""

    REPEAT = enum.auto()
    WRONG_WORD = enum.auto()
    OTHER_CASE = enum.auto()
    HISTORY = enum.auto()  # A round that is over was not played in the plainest way.


@lru_cache(maxsize=10_000)
def twists_of(step: Step, own: Habits) -> frozenset[Twist]:
    *earlier, guesses = step.rounds
    is_plain_so_far = own.keys(*chain(*earlier)) == own.up_to(len(earlier))
    has = {
        Twist.REPEAT: "repeat" in step.moves,
        Twist.WRONG_WORD: "miss" in step.moves,
        Twist.OTHER_CASE: guesses != own.keys(*guesses),
        Twist.HISTORY: not is_plain_so_far or (step.is_last and step.outcome == "loss"),
    }
    return frozenset(twist for twist in Twist if has[twist])


def accounts_for(known: Finding, found: Finding, own: Habits) -> bool:
    """Whether a finding may be no more than another sign of a fault that is already charged."""
    symptoms = known.check.symptom, found.check.symptom
    if symptoms == (Symptom.WORDING, Symptom.WORDING):
        return known.check is found.check and (found.only_formatting or not known.only_formatting)
    if known.check.symptom is Symptom.WORDING or found.check.symptom is Symptom.CRASH:
        return False
    if twists := twists_of(known.step, own):  # After a twist that it mishandles, anything goes.
        return twists <= twists_of(found.step, own)
    return symptoms[0] is symptoms[1] or all(symptom in OFF_COURSE for symptom in symptoms)


def _chosen_rounds(own: Habits, place: int) -> Iterator[list[str]]:
    right, losing, misses = own.right(place), own.losing(place), own.near_misses(place)
    yield from (losing, right, right[::-1], losing[:-1], [*right[:3], *losing])
    yield losing[len(right) :] + right
    yield [*misses, *misses, *losing]
    yield [right[0]] * 30 + losing
    for start in range(0, len(ascii_uppercase), 4):
        yield [*ascii_uppercase[start : start + 4]]


def _random_round(own: Habits, place: int, chance: random.Random) -> list[str]:
    pools = own.setup.words[place], ascii_uppercase, own.near_misses(place)
    length = chance.choice([0, 0, 0, 1, 2, 3, 4, 6, 9])  # Most are short, for speed.
    weights = chance.choice([(1, 0, 0), (4, 1, 1), (1, 2, 0), (2, 3, 1)])
    return [chance.choice(pool) for pool in chance.choices(pools, weights, k=length)]


@lru_cache(maxsize=5)
def net_games(own: Habits) -> list[Typed]:
    """Each chosen round in each place, then random games. They are the same in every run."""
    places, chance = range(len(own.setup.words)), random.Random(0)
    games = [
        own.game(*[()] * place, guesses)
        for place in places
        for guesses in _chosen_rounds(own, place)
    ]
    for _ in range(_RANDOM_GAMES):
        game = own.game(*(_random_round(own, place, chance) for place in places))
        mixed = tuple(chance.choice([each.upper(), each.lower(), each.title()]) for each in game)
        games.append(chance.choice([game, tuple(map(str.swapcase, game)), mixed]))
    return games


def plainer_games(step: Step, own: Habits) -> list[Typed]:
    """Games that leave out a part of this one, or a twist."""
    typed, place = step.typed, len(step.rounds) - 1
    games = [step.rounds[-1], own.up_to(place) + step.rounds[-1], own.keys(*typed)]
    for size in 16, 4, 1:
        games += [typed[:start] + typed[start + size :] for start in range(0, len(typed), size)]
    return games
