"""The keys that are waiting. Not every terminal marks a paste, so bursts of them matter."""

import enum
from collections import deque
from collections.abc import Callable, Iterable
from itertools import chain, islice, takewhile

from wordlists import is_letter

from .keys import INTERRUPT, REDRAW, Key

_SECONDS_WITHIN_PASTE = 0.05  # A paste can arrive in pieces.
_KEYS_LOOKED_AT = 80  # Looking at all of a long burst, for each of its keys, would be slow.


def spelled(keys: Iterable[Key]) -> str:
    """The text of some keys, up to the first that cannot be part of a paste, such as an arrow."""
    chars = ({"enter": "\n", "tab": "\t", "text": key.text}.get(key.name, "") for key in keys)
    return "".join(takewhile(bool, chars))


class Place(enum.Enum):
    """Where a key arrives. That decides which bursts of keys are typing, and which a paste."""

    MENU = enum.auto()
    GRID = enum.auto()
    QUESTION = enum.auto()
    FIELD = enum.auto()
    ROUND = enum.auto()


def is_paste(burst: str, place: Place) -> bool:
    """Whether the text of keys that arrived together is a paste, so that none is a command."""
    first, rest = burst[:1], burst[1:]
    match place:
        case Place.MENU:  # A number and Enter may be typed ahead.
            return is_letter(first) and is_letter(rest[:1])
        case Place.GRID:  # Its commands act at once, so "d" with Enter counts as a paste.
            return bool(rest) and any(map(is_letter, burst))
        case Place.QUESTION:  # A Y in a pasted word must not answer the question.
            return bool(rest.strip())
        case Place.FIELD:  # Only Enter and Tab are commands here.
            return first in ("\n", "\t") and bool(rest.strip())
        case Place.ROUND:  # Quick letters are quick guesses.
            return False


class Keyboard:
    def __init__(self, read: Callable[[float], list[Key]]) -> None:
        self._read = read
        self.waiting: deque[Key] = deque()

    def _wait_for_quiet(self) -> None:
        while INTERRUPT not in self.waiting and (more := self._read(_SECONDS_WITHIN_PASTE)):
            self.waiting += more

    def discard(self) -> None:
        """Drop what was typed or pasted ahead, so that it cannot answer what is shown next."""
        self._wait_for_quiet()
        kept = [key for key in self.waiting if key in (INTERRUPT, REDRAW)]
        self.waiting.clear()
        self.waiting += kept

    def take(self, place: Place) -> Key:
        """The first waiting key. If it starts a paste, then all of that, as one key."""
        key = self.waiting.popleft()
        if place is Place.GRID and key.name == "text" and is_letter(key.text):
            self._wait_for_quiet()  # The rest of a word may be on its way.
        if not is_paste(spelled(islice(chain([key], self.waiting), _KEYS_LOOKED_AT)), place):
            return key
        self._wait_for_quiet()
        keys = [key]
        while self.waiting and spelled([self.waiting[0]]):
            keys.append(self.waiting.popleft())
        return Key("paste", spelled(keys))
