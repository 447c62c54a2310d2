"""The strategy with the fewest guesses on average, found by branch and bound.

The *total* of a set of codes is the number of guesses needed to play a game for each of them. A
guess is made once in every game, so its total is the size of the set plus its parts' totals.

A *budget* is a total to beat. Asked for a total within a budget, the search gives the exact total
if that is under the budget, and otherwise a lower bound that is not under it.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from .bitsets import Bitset, highest_count, lowest, members
from .bounds import IMPOSSIBLE, Ranking, bounds_of, floors
from .space import Played, Space
from .symmetry import distinct_guesses, images_of

_ANY_TOTAL = 10**6  # a budget that every real strategy meets
_MOST_REMEMBERED = 450_000  # sets, so that a very long search cannot fill the memory
_WORTH_SORTING = 150  # Sorting the guesses repays its cost in sets of more codes than this.
_WORTH_CARE = 60_000  # Images and the size bound repay above this many codes times guesses.
_SHARE_POWER = 3  # A part's share of a proof grows with this power of its size.
_TIES_GO_TO_EVEN_PARTS = 80  # in larger sets. Changing this would change recorded games.


class _Split(NamedTuple):
    played: Played  # with this split's guess at the end
    parts: list[Bitset]
    bound: int  # on the total of making this guess


def _unevenness(split: _Split) -> int:
    return sum([part.bit_count() ** 2 for part in split.parts])


class Search:
    """What is known so far about finishing sets of codes within `limit` more guesses."""

    bounds_found = 0  # by all searches together, as a sign of progress

    def __init__(self, space: Space, limit: int | None) -> None:
        self._space, self._limit = space, limit
        self._bounds, self._images = bounds_of(space), images_of(space)
        self._large = _WORTH_CARE // len(space.codes)
        most_parts = len(space.replies) - 1
        self._floors_by_score = [
            floors(len(space.codes), max(1, min(score, most_parts)), limit)
            for score in range(most_parts + 3)
        ]
        self._known: dict[Bitset | bytes, int] = {}  # A set's or an image's total is at least this,
        self._solved: set[Bitset | bytes] = set()  # and exactly this if it is here too.

    @property
    def _later(self) -> "Search":
        return self if self._limit is None else search_for(self._space, self._limit - 1)

    def best_guess(self, codes: Bitset, played: Played) -> int | None:
        """None means that no strategy keeps to the limit.

        The total comes first, and then the first guess in a fixed order that reaches it. So the
        search can be tuned without changing any game.
        """
        count, total = codes.bit_count(), self._total(codes, played, _ANY_TOTAL)
        if total >= _ANY_TOTAL:
            return None
        if count <= 2:
            return lowest(codes)
        ranking = self._bounds.by_score(codes)
        if self._is_met(count, ranking.best_score):
            _, guesses = highest_count(ranking.savings, self._space.everything)
            return lowest(guesses & codes or guesses)
        splits: Iterable[_Split] = self._splits(codes, played, ranking, total + 1)
        if count > _TIES_GO_TO_EVEN_PARTS:
            splits = sorted(splits, key=_unevenness)
        rest, score = total - count, ranking.best_score
        best = (
            each for each in splits if self._later._total_of_parts(each, score, rest + 1) == rest
        )
        return next(best).played[-1]

    def total_after(self, codes: Bitset, played: Played, guess: int) -> int:
        """The total of making a guess, and playing perfectly from then on."""
        parts, played = self._space.parts(codes, guess), (*played, guess)
        return codes.bit_count() + sum(
            self._later._total(part, played, _ANY_TOTAL) for part in parts
        )

    def _total(self, codes: Bitset, played: Played, budget: int) -> int:
        count = codes.bit_count()
        if count <= 2:
            return self._floors_by_score[-1][count]
        bound = self._known.get(codes) or self._first_bound(codes)
        if bound >= budget or codes in self._solved:
            return bound
        key = self._images.of(codes) if count > self._large else codes
        total, is_exact = max(bound, self._known.get(key, 0)), key in self._solved
        if total < budget and not is_exact:
            total = self._least_total(codes, played, total, budget)
            is_exact = total < budget
            self._remember(key, total, is_exact)
        return self._remember(codes, total, is_exact)

    def _least_total(self, codes: Bitset, played: Played, bound: int, budget: int) -> int:
        """Try the guesses. Each one that beats the budget becomes the budget for the rest."""
        count, later = codes.bit_count(), self._later
        ranking = (self._bounds.by_size if count > self._large else self._bounds.by_score)(codes)
        bound = max(bound, ranking.least_total(self._space.everything)[0])
        if bound >= budget:
            return bound
        splits: Iterable[_Split] = self._splits(codes, played, ranking, budget)
        if is_sorted := count > _WORTH_SORTING:  # An even split is likely to be good.
            splits = sorted(splits, key=_unevenness)
        for split in splits:
            if split.bound < budget:
                rest = later._total_of_parts(split, ranking.best_score, budget - count)
                budget = min(budget, count + rest)
            if budget == bound or (split.bound >= budget and not is_sorted):
                break
        return budget

    def _splits(
        self, codes: Bitset, played: Played, ranking: Ranking, budget: int
    ) -> Iterator[_Split]:
        """One guess for each split that could beat the budget, lowest bound first."""
        guesses, seen = distinct_guesses(self._space, played), {frozenset([codes])}
        while guesses:
            bound, tied = ranking.least_total(guesses)
            if bound >= budget:
                return
            guesses ^= tied
            for guess in members(tied):
                parts = self._space.parts(codes, guess)
                if (key := frozenset(parts)) not in seen:
                    seen.add(key)
                    yield _Split((*played, guess), parts, bound)

    def _total_of_parts(self, split: _Split, best_score: int, budget: int) -> int:
        """Start from cheap bounds on the parts, and sharpen them until the budget is spent."""
        known, floor = self._known, self._floors_by_score[best_score]
        parts = sorted(split.parts, key=int.bit_count, reverse=True)
        bounds = [known.get(part) or floor[part.bit_count()] for part in parts]
        total = sum(bounds)
        for place, part in enumerate(parts):  # Large parts' bounds have most room to rise.
            if total >= budget or part.bit_count() <= 2:
                break
            if part not in known:
                rise = max(0, self._first_bound(part) - bounds[place])
                bounds[place] += rise
                total += rise
        return (
            total if total >= budget else self._prove_in_shares(parts, bounds, split.played, budget)
        )

    def _prove_in_shares(
        self, parts: list[Bitset], bounds: list[int], played: Played, budget: int
    ) -> int:
        """Ask each part to prove only its *share* of what is missing, and then all of it.

        Proving a little about every part is far cheaper than solving all but one. It is right
        because any answer is a true bound, and the second pass leaves only exact totals.
        """
        weights = {
            place: parts[place].bit_count() ** _SHARE_POWER
            for place in reversed(range(len(parts)))  # Small parts are quickest to solve.
            if parts[place].bit_count() > 2 and parts[place] not in self._solved
        }
        missing, weight_left = budget - sum(bounds), sum(weights.values())
        for is_first_pass in True, False:
            for place, weight in weights.items():
                share = (
                    min(missing, missing * weight // weight_left + 1) if is_first_pass else missing
                )
                weight_left -= weight
                proved = self._total(parts[place], played, bounds[place] + share)
                missing -= proved - bounds[place]
                bounds[place] = proved
                if missing <= 0:
                    return budget - missing
        return budget - missing

    def _is_met(self, count: int, score: int) -> bool:
        """A score this high leaves single codes and at most one pair, so its bound is the total."""
        return score >= count and (self._limit is None or self._limit >= 3)

    def _first_bound(self, codes: Bitset) -> int:
        count = codes.bit_count()
        score, _ = highest_count(self._bounds.scores(codes), self._space.everything)
        if self._limit == 2 and score < count:  # Some part would need two more guesses.
            return self._remember(codes, IMPOSSIBLE, False)
        bound = max(3 * count - score, self._floors_by_score[score][count])
        return self._remember(codes, bound, self._is_met(count, score))

    def _remember(self, key: Bitset | bytes, bound: int, is_exact: bool) -> int:
        if len(self._known) >= _MOST_REMEMBERED:
            self._known.clear()
            self._solved.clear()
        self._known[key] = bound
        Search.bounds_found += 1
        if is_exact:
            self._solved.add(key)
        return bound


@cache
def search_for(space: Space, limit: int | None) -> Search:
    return Search(space, limit)
