"""Many seeded games, for the faults that the rules' own few games miss. All pure."""

import random
from collections.abc import Iterator
from functools import lru_cache
from string import ascii_uppercase

from ..running.program import Typed
from .player import Player

_RANDOM_GAMES = 100


def _chosen_rounds(player: Player, place: int) -> Iterator[list[str]]:
    right, losing, misses = player.right(place), player.losing(place), player.near_misses(place)
    yield from (losing, right, right[::-1], losing[:-1], [*right[:3], *losing])
    yield losing[len(right) :] + right
    yield [*misses, *misses, *losing]
    yield [right[0]] * 30 + losing
    for start in range(0, len(ascii_uppercase), 4):
        yield [*ascii_uppercase[start : start + 4]]


def _random_round(player: Player, place: int, chance: random.Random) -> list[str]:
    pools = player.setup.words[place], ascii_uppercase, player.near_misses(place)
    length = chance.choice([0, 0, 0, 1, 2, 3, 4, 6, 9])  # Most are short, for speed.
    weights = chance.choice([(1, 0, 0), (4, 1, 1), (1, 2, 0), (2, 3, 1)])
    return [chance.choice(pool) for pool in chance.choices(pools, weights, k=length)]


@lru_cache(maxsize=5)
def random_games(player: Player) -> list[Typed]:
    """Each chosen round in each place, then random games. They are the same in every run."""
    places, chance = range(len(player.setup.words)), random.Random(0)
    games = [
        player.game(*[()] * place, guesses)
        for place in places
        for guesses in _chosen_rounds(player, place)
    ]
    for _ in range(_RANDOM_GAMES):
        game = player.game(*(_random_round(player, place, chance) for place in places))
        mixed = tuple(chance.choice([each.upper(), each.lower(), each.title()]) for each in game)
        games.append(chance.choice([game, tuple(map(str.swapcase, game)), mixed]))
    return games
