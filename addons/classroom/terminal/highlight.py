"""Where the highlighter goes when a key is pressed or the page changes. All pure."""

from wordlists import Page


def followed(before: Page, selected: int, after: Page) -> int:
    """The row to highlight: on the same page, the same row or a newly added entry."""
    if after.title != before.title:
        return 0
    if after.hints is not None:
        for row, text in enumerate(after.rows):
            if text not in before.rows:
                return row
    return max(0, min(selected, len(after.rows) - 1))


def moved(page: Page, row: int, key_name: str, column_height: int) -> int:
    """Up and Down go round. Left and Right stop at the outer columns."""
    count = max(1, len(page.rows))
    in_last_column = row // column_height == (count - 1) // column_height
    return {
        "up": (row - 1) % count,
        "down": (row + 1) % count,
        "left": row - column_height if row >= column_height else row,
        "right": row if in_last_column else min(row + column_height, count - 1),
        "home": 0,
        "end": count - 1,
    }.get(key_name, row)


def typed_number(earlier: int, digit: int, count: int) -> int:
    """1 then 2 is row 12 if there is one, and otherwise row 2. The answer 0 means no row."""
    if 10 * earlier + digit <= count:
        return 10 * earlier + digit
    return digit if digit <= count else 0


def scrolled(top: int, key_name: str, count: int, height: int) -> int:
    """The first line to show of a text, after a key."""
    last = max(0, count - height)
    steps = {"up": -1, "down": 1, "left": -height, "right": height, "home": -count, "end": count}
    steps |= {"page-up": -height, "page-down": height, " ": height}
    return max(0, min(min(top, last) + steps.get(key_name, 0), last))
