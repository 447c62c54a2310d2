"""Fold text to a number of columns, counting a Chinese character as two."""

from __future__ import annotations

import re

from wordlists import text_width


def pad(text: str, width: int) -> str:
    return text + " " * (width - text_width(text))


def folded(text: str, width: int, first: str = "", indent: str | None = None) -> list[str]:
    """Break at spaces, and inside a word only if it fills a line. `first` starts the first line."""
    indent = " " * text_width(first) if indent is None else indent
    lines, room = [""], width - text_width(first)
    for word in re.findall(r" *[^ ]+", text):
        if lines[-1] and text_width(lines[-1] + word) > room:
            lines.append("")
            word, room = word.lstrip(), width - len(indent)
        if text_width(word) <= room:
            lines[-1] += word
            continue
        for char in word:
            if text_width(lines[-1] + char) > room:
                lines.append("")
                room = width - len(indent)
            lines[-1] += char
    return [first + lines[0], *(indent + line for line in lines[1:])]
