"""Fit text to a terminal's columns, where a Chinese character takes two."""

from . import libraries

with libraries.needed():
    from wcwidth import center, clip, ljust, width, wrap

__all__ = ["center", "clip", "folded", "ljust", "shortened", "width"]


def folded(text: str, columns: int, first: str = "", indent: str | None = None) -> list[str]:
    """Break at spaces, and inside a word only if it fills a line. `first` starts the first line."""
    indent = " " * width(first) if indent is None else indent
    lines = wrap(
        text,
        columns,
        initial_indent=first,
        subsequent_indent=indent,
        line_break="ascii",
        break_on_hyphens=False,
    )
    return lines or [first]


def shortened(text: str, columns: int) -> str:
    """Cut from the middle, because a line ends in its reason, and a path in its name."""
    if (whole := width(text)) <= columns:
        return text
    head, tail = (columns - 3) // 2, (columns - 2) // 2
    return f"{clip(text, 0, head)}...{clip(text, whole - tail, whole)}"
