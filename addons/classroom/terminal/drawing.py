"""Lay out pages and rounds on a canvas, with ANSI codes for their styles. All pure."""

import textwrap
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from wordlists import Page, Round, Scene, printable, word_lengths

from ...common.widths import clip, folded, ljust, shortened
from ...common.widths import width as text_width
from .field import Field
from .table import Table

_FULL_COLUMNS, _FULL_ROWS = 80, 24
_LEAST_COLUMNS, _LEAST_ROWS = 60, 18
_ENTRY_WIDTH = 26  # the highlighter, a number, twenty characters, and the mark for a hint
_DASHES = "-\u2010\u2011\u2013\u2014"

# Red and green are the two colors that stay legible on both light and dark themes.
_BOLD, _REVERSE, _RED, _GREEN = "1", "7", "31", "32"


class Frame(NamedTuple):
    lines: Sequence[str]
    cursor: tuple[int, int] | None = None  # its column and row, from 0


def _styled(text: str, *styles: str) -> str:
    return "".join(f"\x1b[{style}m" for style in styles) + text + "\x1b[m" if styles else text


def _filled(lines: Sequence[str], count: int) -> list[str]:
    """Exactly so many lines: the first ones, and then blank ones."""
    return list(lines[:count]) + [""] * (count - len(lines))


def _cell(text: str, has_hint: bool, width: int, highlighted: bool) -> str:
    if has_hint:
        text = shortened(text, width - 2)
        text += " *" if text_width(text) < width - 2 else "*"
    text = ljust(shortened(text, width - 1), width - 1)
    return _styled(f">{text}", _REVERSE) if highlighted else f" {text}"


def _holder(scene: Scene, width: int) -> str:
    """If the answer has a hyphen, its hidden letters are underscores, so that the two differ."""
    has_hyphen = any(dash in scene.state.answer for dash in _DASHES)
    letters = scene.holder("_" if has_hyphen else "-")
    with_lengths = f"{letters}   {word_lengths(scene.state.answer)}"
    return with_lengths if text_width(with_lengths) <= width else letters


def _colors_of(state: Round) -> list[str]:
    if state.won:
        return [_GREEN]
    return [_RED] if state.over else []


class Canvas(NamedTuple):
    columns: int = _FULL_COLUMNS
    rows: int = _FULL_ROWS

    @property
    def width(self) -> int:
        return self.columns - 1  # Terminals disagree on what follows writing in the last column.

    def _wrap(self, text: str, most_lines: int) -> list[str]:
        lines = folded(text[: most_lines * self.columns], self.width - 2) if text else []
        if len(lines) > most_lines:
            lines[most_lines - 1 :] = [f"{clip(lines[most_lines - 1], 0, self.width - 5)}..."]
        return lines

    def _centered(self, text: str, *styles: str) -> str:
        text = shortened(text, self.width)
        return " " * ((self.width - text_width(text)) // 2) + _styled(text, *styles)

    def _title_bar(self, title: str) -> str:
        return _styled(ljust(self._centered(title), self.width), _BOLD, _REVERSE)

    # Pages

    def _top_of(self, page: Page) -> list[str]:
        """A page of entries needs every row, so only other pages get blank lines at the top."""
        gap = [""] if page.hints is None else []
        legend = "   * has a hint" if any(page.hints or ()) else ""
        heading = [f" {shortened(line + legend, self.width - 1)}" for line in page.heading]
        return [self._title_bar(page.title), *gap, *heading, *gap]

    def column_height(self, page: Page) -> int:
        footer = 2 if self.columns == _FULL_COLUMNS else 3  # the field, and the line of keys
        return self.rows - footer - len(self._top_of(page))

    def page_body(self, page: Page, selected: int, highlighted: bool) -> list[str]:
        """Rows run down the columns. If the columns do not fit, they scroll sideways."""
        cells = [f"{number:>2}) {row}" for number, row in enumerate(page.rows, start=1)]
        height = self.column_height(page)
        hinted = {row for row, hint in enumerate(page.hints or ()) if hint}
        widest = 1 + max(map(text_width, cells), default=0)
        width = _ENTRY_WIDTH if page.hints is not None else min(widest + 1, self.width)
        visible = height * (self.width // width)
        first = selected // visible * visible
        shown = [
            _cell(cell, row in hinted, width, highlighted and row == selected)
            for row, cell in enumerate(cells[first : first + visible], start=first)
        ]
        top = self._top_of(page)
        if len(shown) < len(cells):
            top[-1] = (
                f" {first + 1} to {first + len(shown)} of {len(cells)}. Left and Right show more."
            )
        return top + ["".join(shown[line::height]) for line in range(min(height, len(shown)))]

    def hint_line(self, page: Page, selected: int) -> list[str]:
        if not page.hints or not page.hints[selected]:
            return []
        return [f" {shortened(f'Hint: {page.hints[selected]}', self.width - 1)}"]

    def question_lines(self, question: str, is_yes: bool) -> list[str]:
        lines = [f" {_styled(line, _BOLD)}" for line in self._wrap(f"{question} (y/n)", 6)]
        return [*lines, f" {_cell('Yes', False, 6, is_yes)} {_cell('No', False, 6, not is_yes)}"]

    def field_line(self, prompt: str, field: Field) -> tuple[str, int]:
        """The line, and the cursor's column. A long text scrolls to keep the cursor in view."""
        prompt = f" {shortened(prompt, self.columns - 35)}"
        text = printable(field.text.replace("\t", "→"))
        mode = " [Overtype]" if field.overtype else "   [Insert]"
        room = self.width - text_width(prompt) - len(mode)
        column = text_width(text[: field.cursor])
        start = max(0, column - room + 1)
        shown = clip(text, start, start + room)
        blank = " " * (room - text_width(shown))
        shown = _styled(shown, _REVERSE) if field.refused else shown
        return f"{_styled(prompt, _BOLD)}{shown}{blank}{mode}", text_width(prompt) + column - start

    # Texts

    @property
    def text_height(self) -> int:
        return self.rows - 3  # the title, the place in the text, and the line of keys

    def folded(self, lines: Sequence[str]) -> list[str]:
        """Lines break at spaces, and go on with an indent."""
        return [f" {part}" for line in lines for part in folded(line, self.width - 1, "", "    ")]

    def text_body(self, title: str, lines: Sequence[str], top: int) -> list[str]:
        rows, height = self.folded(lines), self.text_height
        top = max(0, min(top, len(rows) - height))  # The window may have grown.
        body = [self._title_bar(title), *rows[top : top + height]]
        if len(rows) > height:
            body.append(self._centered(f"Lines {top + 1} to {top + height} of {len(rows)}", _BOLD))
        return body

    def table_room(self, heading: Sequence[str]) -> tuple[int, int]:
        """The width beside the highlighter, and the rows between the headers and the footer."""
        return self.width - 1, self.text_height - len(heading) - 1

    def table_body(self, title: str, heading: Sequence[str], table: Table) -> list[str]:
        width, height = self.table_room(heading)
        (header, *rows), across = table.lines(width), table.in_view(width)
        top = table.row // height * height
        shown = [
            _cell(text, False, self.width, row == table.row)
            for row, text in enumerate(rows[top : top + height], start=top)
        ]
        body = [self._title_bar(title), *(f" {line}" for line in heading)]
        body += [f" {_styled(shortened(header, width), _BOLD)}", *shown]
        if len(shown) < len(rows) or len(across) < len(table.columns):
            place = (
                f"Pupils {top + 1} to {top + len(shown)} of {len(rows)}, "
                f"lists {across.start + 1} to {across.stop} of {len(table.columns)}"
            )
            body.append(self._centered(place, _BOLD))
        return body

    # Rounds

    def round_body(self, title: str, scene: Scene) -> list[str]:
        """A low window loses the gaps and the label, and then a line of the hint."""
        state, is_roomy = scene.state, self.rows == _FULL_ROWS
        colors = _colors_of(state)
        picture = zip_longest(scene.picture(), ["", "", *scene.tally()], fillvalue="")
        letters = self._letter_rows(state.alphabet, state.guessed)
        hint_rows = 3 if is_roomy else min(3, self.rows - 14 - len(letters))
        hint = self._wrap(f"Hint: {scene.hint}", hint_rows) if scene.hint else []
        gap = [""] if is_roomy else []
        label = [self._centered("Unused letters")] if is_roomy else []
        return [
            self._title_bar(title),
            *gap,
            self._centered(_holder(scene, self.width), _BOLD, *colors),
            *gap,
            *(" " * (self.columns // 2 - 21) + f"{row:<24}{note}" for row, note in picture),
            *gap,
            self._centered(scene.status, _BOLD, *colors),
            *_filled([*map(self._centered, hint)], hint_rows),
            *label,
            *(self._centered(row, _BOLD) for row in letters),
        ]

    def _letter_rows(self, alphabet: str, guessed: str) -> list[str]:
        """A guessed letter leaves a gap, so that the others stay where the eye left them."""
        latin = "".join(letter for letter in alphabet if letter < "\u0370")
        others = alphabet[len(latin) :]
        per_row = self.width // (2 if text_width(others) == len(others) else 3)
        rows = [*textwrap.wrap(latin, self.width // 2), *textwrap.wrap(others, per_row)][:3]
        return [
            " ".join(" " * text_width(letter) if letter in guessed else letter for letter in row)
            for row in rows
        ]

    # Frames

    def compose(
        self,
        body: Sequence[str],
        prompt: Sequence[str],
        key_line: str,
        messages: Sequence[str],
        cursor_column: int | None = None,
    ) -> Frame:
        """Messages go above the prompt if there is room, or else take the key line's place."""
        most = self.rows - len(prompt) - 1
        wrapped = [line for message in messages for line in self._wrap(message, most)][:most]
        notices = [f" {_styled(line, _BOLD)}" for line in wrapped]
        keys = [f" {line}" for part in key_line.split("\n") for line in self._wrap(part, 2)]
        if len(body) + len(notices) + len(prompt) + len(keys) <= self.rows or not notices:
            above, below = notices, keys
        else:
            above, below = [], notices
        footer = [*above, *prompt, *below]
        lines = _filled(body, self.rows - len(footer)) + footer
        cursor = None if cursor_column is None else (cursor_column, self.rows - len(below) - 1)
        return Frame(lines, cursor)


def fits(columns: int, rows: int) -> bool:
    return columns >= _LEAST_COLUMNS and rows >= _LEAST_ROWS


def canvas_for(columns: int, rows: int) -> Canvas:
    if not fits(columns, rows):
        return Canvas()
    return Canvas(min(columns, _FULL_COLUMNS), min(rows, _FULL_ROWS))


def place(frame: Frame, columns: int, rows: int) -> Frame:
    """Center a frame in the window."""
    if not fits(columns, rows):
        least = f"{_LEAST_COLUMNS}x{_LEAST_ROWS}"
        advice = f"The window is too small: {columns}x{rows}. Make it {least} or more."
        return Frame(folded(advice, max(1, columns - 1)))
    canvas = canvas_for(columns, rows)
    top, left = (rows - canvas.rows) // 2, (columns - canvas.columns) // 2
    cursor = (frame.cursor[0] + left, frame.cursor[1] + top) if frame.cursor else None
    return Frame([""] * top + [" " * left + line for line in frame.lines], cursor)
