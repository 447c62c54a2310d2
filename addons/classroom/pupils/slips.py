"""Tell whether a new name is a mistyped form of a known one."""

import re
import unicodedata

from .results import identity

_LEAST_LETTERS = 3  # Anything shorter is an initial.
_LEAST_LETTERS_IF_CHANGED = 6  # Maria and Marie are two pupils.


def is_one_slip(typed: str, known: str) -> bool:
    """Accents, a stray space or dot, or one letter added, dropped, swapped or changed."""
    ours, theirs = (re.findall(r"[^\s.'’-]+", identity(name)) for name in (typed, known))
    if _without_accents("".join(ours)) == _without_accents("".join(theirs)):
        return True
    if len(ours) != len(theirs):
        return False
    unlike = [pair for pair in zip(ours, theirs, strict=True) if pair[0] != pair[1]]
    return len(unlike) == 1 and _is_slip_in_word(*sorted(unlike[0], key=len))


def _without_accents(text: str) -> str:
    plain = unicodedata.normalize("NFD", text).translate(str.maketrans("øłđı", "oldi"))
    return re.sub("[\u0300-\u036f]", "", plain)


def _is_slip_in_word(short: str, long: str) -> bool:
    start = next((place for place, char in enumerate(short) if char != long[place]), len(short))
    has_digit = any(map(str.isdigit, short + long))  # Sam2 is the second Sam.
    if start == 0 or len(long) < _LEAST_LETTERS or has_digit:
        return False
    ours, theirs = short[start:], long[start:]
    is_swapped = ours == theirs[1::-1] + theirs[2:]
    is_changed = len(long) == len(short) >= _LEAST_LETTERS_IF_CHANGED and ours[1:] == theirs[1:]
    return ours == theirs[1:] or is_swapped or is_changed
