"""The live console: it answers the screens of wordlists.py with keys, not typed lines."""

import sys
import time
from collections import deque
from collections.abc import Callable, Sequence

from wordlists import (
    TITLE,
    Action,
    LineConsole,
    Page,
    Scene,
    Session,
    clipped,
    is_letter,
    list_row,
    listed,
    make_guess,
    printable,
    split_lines,
    tidy,
)

from .terminal import drawing, highlight
from .terminal.drawing import Frame
from .terminal.field import Field, edit
from .terminal.keyboard import Keyboard, Place
from .terminal.keys import ESCAPE, INTERRUPT, REDRAW, Key
from .terminal.table import Table

_SECONDS_BETWEEN_DIGITS = 2.0  # After this, a digit starts a new number.
_SECONDS_OF_TYPING_ON = 0.5  # A space this soon after a letter is part of the same phrase.

_KEYS_FOR = {
    Action.CHOOSE: ("enter",),
    Action.BACK: ("escape",),
    Action.TEACHER: ("ctrl-a", "t"),
    Action.QUIT: ("q",),
    Action.EDIT: ("e",),
    Action.INSERT: ("insert", "i", "paste"),
    Action.DELETE: ("delete", "d"),
    Action.HINT: ("h",),
}
_ACTIONS_ON_A_ROW = Action.CHOOSE, Action.EDIT, Action.DELETE, Action.HINT
_COMMANDS_IN_PLAY = {"?": "/hint", "alt-s": "/skip", "tab": "/skip", "escape": "/menu"}
_KEY_HELP = {
    Action.CHOOSE: "Up/Down or a number, then Enter",
    Action.TEACHER: "Ctrl-A or T=teacher",
    Action.QUIT: "Q=quit",
    Action.DELETE: "Del or D=remove",
    Action.BACK: "Esc=back",
}
_EDITOR_HELP = "E=Edit, Ins=insert new words, Del=remove word (or I, D), H=hint, Esc=menu"
_READER_HELP = "Up/Down=scroll   Left/Right=a page   Esc=back"
_FIELD_HELP = "Ins or Tab=overtype   Ctrl-Y=clear to the end"
_QUESTION_HELP = "Y=yes   N or Esc=no   Arrows, then Enter=choose"
_GUESS_HELP = "Tap a letter   Enter=whole answer (a wrong one is free)"


class ReportRequest(Exception):
    """R was pressed. The script's Main Menu has no such choice, so this leaves it."""


def _label(key: Key) -> str:
    return key.text.lower() if key.name == "text" else key.name


def _is_option_s(key: Key, session: Session) -> bool:
    """On a Mac, Option-S types ß. It skips, unless the list needs that letter."""
    on_a_mac = sys.platform == "darwin"
    if not on_a_mac or key != Key("text", "ß"):
        return False
    return not any("ß" in entry.text.lower() for entry in session.current.entries)


class LiveConsole(LineConsole):
    def __init__(self, session: Session) -> None:
        from .terminal.device import Terminal  # Typed lines and reports need no prompt_toolkit.

        super().__init__()
        self._session = session
        self.terminal = Terminal()
        self.offers_report = False  # with the R key of the Main Menu
        self.round_title = TITLE
        self._keyboard = Keyboard(self.terminal.read)
        self._canvas = drawing.Canvas()
        self._selected = 0
        self._menu = Page(""), 0  # The Main Menu keeps its highlighter while other pages are up.
        self._highlighted = False  # A page that is only for reading has no highlighter.
        self._scene: Scene
        self._field = Field()
        self._pasted_lines: deque[str] = deque()
        self._has_left = False  # Esc was pressed at a finished word.

    # Pages

    def show(self, page: Page) -> None:
        before = self._menu if page.title == TITLE else (self._page, self._selected)
        if page.title != self._page.title:
            self._highlighted = False
        self._page, self._selected = page, highlight.followed(*before, page)
        if page.title == "Save Current Word List":
            source = self._session.source
            own_row = list_row(source) if source and source.parent == self._session.folder else ""
            self._selected = page.rows.index(own_row if own_row in page.rows else page.rows[-1])

    def choose(self, actions: Sequence[Action]) -> tuple[Action, int]:
        key_line = _EDITOR_HELP
        if Action.EDIT not in actions:
            key_line = "   ".join(_KEY_HELP[action] for action in actions)
        usable = [
            action for action in actions if self._page.rows or action not in _ACTIONS_ON_A_ROW
        ]
        commands = {label: action for action in usable for label in _KEYS_FOR[action]}
        self._highlighted = True
        report_keys = ["r"] if self.offers_report and Action.TEACHER in actions else []
        key_line += "   R=report" if report_keys else ""
        key = self._browse(key_line, [*commands, *report_keys])
        while _label(key) == "d" and Action.EDIT in actions and not self._may_remove():
            key = self._browse(key_line, [*commands])
        if self._page.title == TITLE:
            self._menu = self._page, self._selected
        if _label(key) == "r":
            raise ReportRequest
        if key.name == "paste":
            self._keyboard.waiting.appendleft(key)  # It is for the field that opens next.
        return commands[_label(key)], self._selected

    def _may_remove(self) -> bool:
        """A teacher who starts to type "day" has pressed D, so any further letter answers no."""
        question = f'Remove "{self._page.rows[self._selected]}"?'
        if not (is_yes := self._yes_or_no(question, is_no=is_letter)):
            self.notify("Nothing was removed. To add a word, press Ins or I.")
        return is_yes

    def show_score(self, score: str, missed: Sequence[str]) -> None:
        self.put_up_score(score, missed)
        self.pause()

    def put_up_score(self, score: str, missed: Sequence[str]) -> None:
        self._has_left = False
        heading = [*score.split("\n"), "Words missed:" if missed else "No words missed."]
        self.show(Page("Score", heading, missed))

    def pause(self) -> None:
        self._keyboard.discard()
        self._browse("Enter, Space or Esc=go on", ["enter", " ", "escape"])

    def read(self, lines: Sequence[str]) -> None:
        """Show a text that scrolls, until the reader leaves it."""
        top = 0

        def frame() -> Frame:
            body = self._canvas.text_body("Report", lines, top)
            return self._canvas.compose(body, [], _READER_HELP, self._messages())

        while (label := _label(self._next_key(frame, Place.MENU))) not in ("escape", "enter"):
            count = len(self._canvas.folded(lines))
            top = highlight.scrolled(top, label, count, self._canvas.text_height)

    def browse_table(self, heading: Sequence[str], table: Table, keys: str) -> tuple[str, Table]:
        """Move about until Enter, Esc or M. Gives that key, and the place reached."""

        def frame() -> Frame:
            body = self._canvas.table_body("The class", heading, table)
            return self._canvas.compose(body, [], keys, self._messages())

        while (label := _label(self._next_key(frame, Place.MENU))) not in ("enter", "escape", "m"):
            table = table.after(label, *self._canvas.table_room(heading))
        return label, table

    def _browse(self, key_line: str, until: Sequence[str]) -> Key:
        """Move the highlighter until one of the given keys is pressed."""

        def frame() -> Frame:
            return self._page_frame(self._canvas.hint_line(self._page, self._selected), key_line)

        number, typed_at = 0, 0.0
        while True:
            key = self._next_key(frame, Place.GRID if "paste" in until else Place.MENU)
            page = self._page
            if _label(key) in until:
                return key
            if key.name == "text" and key.text.isdecimal():
                earlier = number if time.monotonic() - typed_at < _SECONDS_BETWEEN_DIGITS else 0
                number = highlight.typed_number(earlier, int(key.text), len(page.rows))
                typed_at = time.monotonic()
            else:
                number = 0
            row = highlight.moved(page, self._selected, key.name, self._canvas.column_height(page))
            self._selected = number - 1 if number else row
            self._highlighted = True

    def _page_frame(self, prompt: Sequence[str], key_line: str, column: int | None = None) -> Frame:
        body = self._canvas.page_body(self._page, self._selected, self._highlighted)
        return self._canvas.compose(body, prompt, key_line, self._messages(), column)

    def confirm(self, question: str) -> bool:
        return self._yes_or_no(question, is_no="n".__eq__)

    def _yes_or_no(self, question: str, is_no: Callable[[str], bool]) -> bool:
        """Not every keyboard has a Y, so the arrows choose too."""

        def frame() -> Frame:
            return self._page_frame(self._canvas.question_lines(question, is_yes), _QUESTION_HELP)

        self._keyboard.discard()
        is_yes = False
        while (label := _label(self._next_key(frame, Place.QUESTION))) != "enter":
            if label in ("y", "escape") or is_no(label):
                return label == "y"
            if label in ("left", "right", "up", "down"):
                is_yes = not is_yes
            else:
                self.notify("Press Y or N. Or choose with an arrow, and press Enter.")
        return is_yes

    # The field

    def ask(self, prompt: str, initial: str = "", *, many: bool = False) -> str | None:
        if not self._field.refused:
            self._field = Field(initial, len(initial))

        def frame() -> Frame:
            line, column = self._canvas.field_line(prompt, self._field)
            escape = "done" if many and not self._field.text.strip() else "cancel"
            ending = f"Enter={'add' if many else 'OK'}   Esc={escape}"
            return self._page_frame([line], f"{ending}   {_FIELD_HELP}", column)

        while (text := self._typed_line(frame, many)) is None and many:
            if not (dropped := self._field.text.strip()):
                break
            self.notify(f'Cancelled "{clipped(dropped, 40)}". It was not added.')
            self._field = Field()
        return text

    def _typed_line(self, frame: Callable[[], Frame], many: bool = False) -> str | None:
        while not self._pasted_lines:
            key = self._next_key(frame, Place.FIELD)
            if key == ESCAPE or key.name == "enter":
                self._field = Field(self._field.text, len(self._field.text))
                return None if key == ESCAPE else self._field.text.strip()
            if key.name == "paste":
                self._paste(key.text, many)
            else:
                self._field = edit(self._field, key)
        return self._pasted_lines.popleft()

    def _paste(self, text: str, many: bool) -> None:
        first, *rest = split_lines(text)
        self._field = edit(self._field, Key("paste", first))
        if many and rest:
            self._pasted_lines += filter(tidy, [self._field.text, *rest])
            self._field = Field()
        elif any(map(tidy, rest)):
            self.notify("Only the first pasted line was taken.")

    def refuse(self, text: str, reason: str) -> None:
        super().refuse(text, reason)
        self._field = self._field._replace(refused=bool(self._field.text))

    # Rounds

    def show_round(self, scene: Scene) -> None:
        self._scene = scene
        if scene.over:
            self._has_left = not self._wait_to_go_on()

    def _round_frame(self, prompt: Sequence[str], keys: str, column: int | None = None) -> Frame:
        body = self._canvas.round_body(self.round_title, self._scene)
        return self._canvas.compose(body, prompt, keys, self._messages(), column)

    def _round_key(self, key_line: str) -> Key:
        return self._next_key(lambda: self._round_frame([], key_line), Place.ROUND)

    def take_guess(self, scene: Scene) -> str:
        if self._has_left:
            return "/menu"
        hint = "?=hint   " if scene.state.hint else ""
        key_line = f"{_GUESS_HELP}\n{hint}Alt-S or Tab=skip   Esc=stop"
        while True:
            key = self._round_key(key_line)
            label = "alt-s" if _is_option_s(key, self._session) else _label(key)
            if label in _COMMANDS_IN_PLAY:
                return _COMMANDS_IN_PLAY[label]
            if key.name == "text" and is_letter(key.text):
                return key.text
            if label == "enter" and (answer := self._ask_whole_answer()):
                if make_guess(scene.state, answer).won:
                    return answer.lstrip("/")
                status = f'"{printable(clipped(answer, 20))}" is not it. That cost nothing.'
                self.show_round(scene._replace(status=status))

    def _ask_whole_answer(self) -> str | None:
        def frame() -> Frame:
            line, column = self._canvas.field_line("The whole answer: ", self._field)
            return self._round_frame(
                [line], "Enter=try it (a wrong one is free)   Esc=cancel", column
            )

        self._field = Field()
        return self._typed_line(frame)

    def _wait_to_go_on(self) -> bool:
        self._keyboard.discard()
        typing_until = 0.0
        while True:
            label = _label(self._round_key("Enter or Space=go on   Esc=stop"))
            if label == "escape" or (label in ("enter", " ") and time.monotonic() > typing_until):
                return label != "escape"
            if is_letter(label):
                typing_until = time.monotonic() + _SECONDS_OF_TYPING_ON

    # Drawing and waiting

    def _next_key(self, frame: Callable[[], Frame], place: Place) -> Key:
        """Draw only when no key is waiting. A message stays until it was seen and a key follows."""
        waiting = self._keyboard.waiting
        while True:
            while not waiting:
                visible = self._paint(frame)
                keys = self.terminal.read(None)
                if visible and any(key != REDRAW for key in keys):
                    self._take_messages()
                waiting += [key for key in keys if visible or key in (REDRAW, INTERRUPT)]
            key = self._keyboard.take(place)
            if key == INTERRUPT:
                raise KeyboardInterrupt
            if key != REDRAW:
                return key

    def _messages(self) -> list[str]:
        refusals = [f"Cannot use {listed(texts)}: {why}." for why, texts in self._refused.items()]
        return [printable(message) for message in (*self._notices, *refusals)]

    def _paint(self, frame: Callable[[], Frame]) -> bool:
        """False if the window is too small to show the frame. Keys are then ignored."""
        columns, rows = self.terminal.size()
        self._canvas = drawing.canvas_for(columns, rows)
        self.terminal.show(drawing.place(frame(), columns, rows))
        return drawing.fits(columns, rows)
