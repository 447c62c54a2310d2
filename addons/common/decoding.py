"""Turn a file's bytes into text."""

import argparse
import codecs
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from wordlists import ListError, clipped

from . import libraries

_UNICODE = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be"
_CODE_PAGES = {
    "cp1252": "Western (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp874": "Thai (Windows-874)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Chinese (GB18030)",
    "big5hkscs": "Chinese (Big5)",
    "cp949": "Korean (Windows-949)",
}


class Encoding(NamedTuple):
    name: str = ""  # in plain words
    is_guess: bool = False

    def doubt(self, texts: Iterable[str], remedy: str = "give --encoding") -> str:
        """A guess can be wrong, so name some of the texts that depend on it. Otherwise ""."""
        examples = islice((clipped(text, 20) for text in texts if not text.isascii()), 4)
        shown = ", ".join(examples) if self.is_guess else ""
        advice = f"If they are wrong, {remedy}."
        return shown and f"Check the letters, read as {self.name}: {shown}. {advice}"


def decode(data: bytes, wanted: str | None = None) -> tuple[str, Encoding]:
    """Raises ListError."""
    codec = wanted or _detect(data)
    try:
        text = data.decode(codec).removeprefix("\ufeff")
    except UnicodeError as problem:
        raise ListError(f"it is not text in {codec}. Try another --encoding") from problem
    name = _CODE_PAGES.get(codec) or codec.upper().removesuffix("-SIG").replace("ASCII", "UTF-8")
    return text, Encoding(name, is_guess=not wanted and codec in _CODE_PAGES)


def _detect(data: bytes) -> str:
    with libraries.needed():
        from chardet import DetectionDict, detect  # An old chardet lacks the first.

    names = [*_UNICODE.split(), *_CODE_PAGES]
    data = data.removesuffix(b"\x1a")  # DOS ends a file with Ctrl-Z.
    found: DetectionDict = detect(
        data, max_bytes=len(data) + 1, include_encodings=names, compat_names=False
    )
    return found["encoding"] or "utf-8"


def encoding_flag(text: str) -> str:
    try:
        b"text".decode(text, "replace")
    except (LookupError, ValueError) as problem:
        raise argparse.ArgumentTypeError(f"{text!r} is unknown. Try utf-8 or cp1250") from problem
    return codecs.lookup(text).name
