"""All the codes of a board, and the sets into which a guess splits them."""

from functools import cache
from itertools import product

from .bitsets import Bitset, by_membership

Pegs = tuple[int, ...]  # a code as color numbers, from 0
Played = tuple[int, ...]  # the numbers of the guesses so far
Reply = tuple[int, int]  # black pegs, white pegs

_MOST_CODES_TO_CACHE = 4096  # The cache grows with the square of the number of codes.


class Space:
    """A code's number is its place in the order 1111, 1112, and so on."""

    def __init__(self, pegs: int, colors: int) -> None:
        self.pegs, self.colors = pegs, colors
        self.codes: list[Pegs] = list(product(range(colors), repeat=pegs))
        self.everything: Bitset = (1 << len(self.codes)) - 1
        # All but one peg in place cannot leave a white. The winning reply comes last.
        self.replies: list[Reply] = [
            (black, white)
            for black in range(pegs + 1)
            for white in range(pegs + 1 - black)
            if (black, white) != (pegs - 1, 1)
        ]
        self._holding = [[self._with(peg, color) for color in range(colors)] for peg in range(pegs)]
        self._with_copies = [
            by_membership([holding[color] for holding in self._holding], self.everything)
            for color in range(colors)
        ]
        self._by_shared_colors = cache(self._sort_by_shared_colors)
        small = len(self.codes) <= _MOST_CODES_TO_CACHE
        self.by_reply = cache(self._sort_by_reply) if small else self._sort_by_reply

    def number(self, code: Pegs) -> int:
        number = 0
        for color in code:
            number = number * self.colors + color
        return number

    def without_repeats(self) -> Bitset:
        codes = self.everything
        for copies in self._with_copies:
            codes &= copies[0] | copies[1]
        return codes

    def parts(self, codes: Bitset, guess: int) -> list[Bitset]:
        """What can be left of some codes after a guess that does not win."""
        return [part for same in self.by_reply(guess)[:-1] if (part := codes & same)]

    def _with(self, peg: int, color: int) -> Bitset:
        """The codes with a color on a peg come in runs, at regular steps."""
        run = self.colors ** (self.pegs - 1 - peg)
        pattern = "0" * run * (self.colors - 1 - color) + "1" * run + "0" * run * color
        return int(pattern * self.colors**peg, 2)

    def _sort_by_reply(self, guess: int) -> list[Bitset]:
        """For each of the replies, the codes that give it to a guess."""
        code = self.codes[guess]
        in_place = [holding[color] for holding, color in zip(self._holding, code, strict=True)]
        blacks = by_membership(in_place, self.everything)
        shared = self._by_shared_colors(tuple(sorted(code)))
        return [blacks[black] & shared[black + white] for black, white in self.replies]

    def _sort_by_shared_colors(self, colors: Pegs) -> list[Bitset]:
        """A guess's second red peg, say, is shared by the codes that have two or more reds."""
        sharing = [
            sum(self._with_copies[color][colors[: peg + 1].count(color) :])
            for peg, color in enumerate(colors)
        ]
        return by_membership(sharing, self.everything)


@cache
def space_of(pegs: int, colors: int) -> Space:
    return Space(pegs, colors)
