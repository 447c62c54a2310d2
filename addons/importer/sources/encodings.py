"""Turn bytes into text, and name the encoding in plain words."""

import codecs
import re
from typing import NamedTuple

from wordlists import ListError

from ...common import decoding

_WESTERN = "cp1252"
_LATIN = {
    _WESTERN: "Western (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1257": "Baltic (Windows-1257)",
}
_OTHER_ALPHABETS = {
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp874": "Thai (Windows-874)",
}
_EAST_ASIAN = {
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Chinese (GB18030)",
    "big5hkscs": "Chinese (Big5)",
    "cp949": "Korean (Windows-949)",
}
_NAMES = _LATIN | _OTHER_ALPHABETS | _EAST_ASIAN


class Decoded(NamedTuple):
    text: str
    encoding: str  # in plain words
    is_guess: bool = False
    rival: str = ""  # an encoding that is nearly as likely, and gives other letters


def name_of(encoding: str) -> str:
    return _NAMES.get(codecs.lookup(encoding).name, encoding)


def decode(data: bytes, wanted: str | None) -> Decoded:
    declared = re.match(rb"<\?xml[^>]{0,80}encoding=[\"']((?:iso|windows)-[\w-]+)", data, re.I)
    if encoding := wanted or (declared and declared[1].decode()):
        try:
            return Decoded(data.decode(encoding).removeprefix("\ufeff"), name_of(encoding))
        except (UnicodeError, LookupError) as problem:
            raise ListError(f"it cannot be read as {encoding}. Try another --encoding") from problem
    try:
        text, encoding = decoding.decode(data)
    except ListError:
        if b"\0" in data:
            raise
        if others := [name for name in _likely(data, [*_NAMES]) if name != _WESTERN]:
            return Decoded(data.decode(others[0], "replace"), _NAMES[others[0]], is_guess=True)
        raise ListError(
            "it is not UTF-8, and its letters are not Western ones. Save it as UTF-8, give "
            "--encoding, or let chardet 7.7 or later find it: python -m pip install chardet -U"
        ) from None
    if encoding != "Windows-1252":
        return Decoded(text, encoding)
    # Its accented letters stand among plain ones, so it is not Russian or Greek.
    likely = _likely(data, [*_LATIN, *_EAST_ASIAN]) or [_WESTERN]
    best = data.decode(likely[0], "replace")
    if best == data.decode(_WESTERN, "replace"):
        return Decoded(text, _NAMES[_WESTERN], is_guess=True)
    if _WESTERN in likely:
        return Decoded(text, _NAMES[_WESTERN], is_guess=True, rival=likely[0])
    return Decoded(best, _NAMES[likely[0]], is_guess=True, rival=_WESTERN)


def _likely(data: bytes, names: list[str]) -> list[str]:
    """The encoding that chardet names, and any close behind. Without chardet 7, none.

    A short list gives it little to go on: it would take niño for nińo by a small margin.
    """
    try:
        import chardet

        found = chardet.detect_all(data, True, include_encodings=names, compat_names=False)
    except (ImportError, AttributeError, TypeError):  # An old version lacks these options.
        return []
    close = [each for each in found if each["confidence"] >= 0.8 * found[0]["confidence"]]
    return [name for each in close if (name := each["encoding"] or "") in names]
