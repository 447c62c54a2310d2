"""Turn bytes into text."""

import contextlib
import re

from wordlists import ListError


def decode(data: bytes) -> tuple[str, str]:
    """A file's text, and its encoding: UTF-8, UTF-16, UTF-32, or else Windows-1252."""
    if wide := _wide_encoding(data):
        return data.decode(wide, "replace"), wide
    with contextlib.suppress(UnicodeDecodeError):
        return data.decode("utf-8-sig"), "UTF-8"
    if b"\0" in data:
        raise ListError("it is not a text file")
    # Line by line, because a file that two programs have written to can be in two encodings.
    lines, guessed = [], []
    for line in data.splitlines():
        try:
            lines.append(line.decode("utf-8-sig"))
        except UnicodeDecodeError:
            lines.append(line.removeprefix(b"\xef\xbb\xbf").decode("cp1252", "replace"))
            guessed.append(lines[-1])
    if not _looks_western("\n".join(guessed)):
        raise ListError(
            "it is not UTF-8, and as Windows-1252 it would be mostly accented letters. "
            "Save it as UTF-8"
        )
    return "\n".join(lines), "Windows-1252"


def _wide_encoding(data: bytes) -> str:
    if data.startswith((b"\xff\xfe\0\0", b"\0\0\xfe\xff")):
        return "UTF-32"
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return "UTF-16"
    if b"\0" not in data:
        return ""
    # With no byte order mark, UTF-16 shows in the zero byte that goes with each line end.
    guess = "UTF-16-LE" if data[1::2].count(0) > data[::2].count(0) else "UTF-16-BE"
    text = data.decode(guess, "replace")
    paired, ends = text.count("\n") + text.count("\r"), data.count(b"\n") + data.count(b"\r")
    likely = 2 * paired > ends if ends else 2 * data.count(0) > len(text)
    return guess if likely and "\0" not in text else ""


def _looks_western(text: str) -> bool:
    """Western words have few accents. Russian that is misread as Western is all accents."""
    accented = "[^\x00-\x7f\xa0]"
    runs = re.findall(f"(?<![A-Za-z]){accented}{{3,}}(?![A-Za-z])", text)
    return 2 * sum(map(len, runs)) <= len(re.findall(accented, text))
