"""Guesses that are mirror images of each other are equally good, so one of each kind is enough.

After 1122, nothing tells 3 from 4, or the first peg from the second. So 1344 and 4133 leave
parts of the same sizes, which are equally hard to finish.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations, permutations

from .bitsets import Bitset
from .space import Pegs, Played, Space

PegOrder = tuple[int, ...]
Recoloring = dict[int, int]


@lru_cache(maxsize=1024)
def distinct_guesses(space: Space, played: Played) -> Bitset:
    """The guesses that have no lower mirror image. The lowest of each kind is among them."""
    history = [space.codes[guess] for guess in played]
    used = {color for code in history for color in code}
    unused = [color for color in range(space.colors) if color not in used]
    symmetries = list(_symmetries(space.pegs, history))
    if not symmetries and len(unused) < 2:
        return space.everything
    guesses = _with_unused_in_order(space.pegs, used, unused)
    for order, recoloring in symmetries:
        guesses = [code for code in guesses if code <= _image(code, order, recoloring, unused)]
    return sum(1 << space.number(code) for code in guesses)


def _with_unused_in_order(pegs: int, used: set[int], unused: list[int]) -> list[Pegs]:
    """Unused colors are interchangeable, so a guess may bring in only the next of them."""
    started: list[tuple[Pegs, int]] = [((), 0)]
    for _ in range(pegs):
        started = [
            ((*code, color), brought + (color in unused[brought:]))
            for code, brought in started
            for color in (*used, *unused[: brought + 1])
        ]
    return [code for code, _ in started]


def _symmetries(pegs: int, history: list[Pegs]) -> Iterator[tuple[PegOrder, Recoloring]]:
    """The ways to reorder pegs and rename colors that leave every guess so far as it is."""
    for order in _peg_orders(pegs):
        renamed = {(code[order[peg]], code[peg]) for code in history for peg in range(pegs)}
        if len(dict(renamed)) == len(renamed):
            yield order, dict(renamed)


def _peg_orders(pegs: int) -> Iterable[PegOrder]:
    """Swaps of two pegs, then every other order if there are few. Missing some only costs time."""
    swaps = [
        tuple({left: right, right: left}.get(peg, peg) for peg in range(pegs))
        for left, right in combinations(range(pegs), 2)
    ]
    others = list(permutations(range(pegs)))[1:] if pegs <= 5 else []
    return dict.fromkeys(swaps + others)


def _image(code: Pegs, order: PegOrder, recoloring: Recoloring, unused: list[int]) -> Pegs:
    names, fresh = dict(recoloring), iter(unused)
    for peg in order:
        if code[peg] not in names:
            names[code[peg]] = next(fresh)
    return tuple([names[code[peg]] for peg in order])
