"""The terminal, through prompt_toolkit.

The screens ask for one key at a time, so its event loop runs only while they wait for one.
"""

import asyncio
import ctypes
import os
import signal
import sys

from ...common import libraries
from .drawing import Frame
from .keys import REDRAW, SUSPEND, Key, decode

with libraries.needed():
    from prompt_toolkit import ANSI, Application
    from prompt_toolkit.data_structures import Point
    from prompt_toolkit.filters import Condition
    from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
    from prompt_toolkit.keys import Keys
    from prompt_toolkit.layout import FormattedTextControl, Layout, Window


def _use_console_calls_under_wine() -> None:
    """Wine says that its console has escape codes, but it neither sends nor follows them."""
    if sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version"):
        from prompt_toolkit.input import win32
        from prompt_toolkit.output import windows10

        win32._is_win_vt100_input_enabled = windows10.is_win_vt100_enabled = lambda: False
        win32.ConsoleInputReader.keycodes[0x1B] = Keys.Escape  # Wine gives it no character.


class Terminal:
    """A context manager: keys are live inside it, and the terminal is as it was after it."""

    def __init__(self) -> None:
        self._frame, self._size = Frame([]), (0, 0)
        self._presses: list[tuple[str, str]] = []
        self._loop, self._has_news = asyncio.new_event_loop(), asyncio.Event()
        bindings = KeyBindings()
        bindings.add(Keys.Any)(self._note_press)
        text = FormattedTextControl(
            lambda: ANSI("\n".join(self._frame.lines)),
            get_cursor_position=lambda: Point(*self._frame.cursor or (0, 0)),
        )
        window = Window(text, always_hide_cursor=Condition(lambda: not self._frame.cursor))
        _use_console_calls_under_wine()
        self._app: Application[None] = Application(
            Layout(window), key_bindings=bindings, full_screen=True, after_render=self._note_size
        )
        self._app.ttimeoutlen = 0.03  # After this, a lone Esc is the Esc key.

    def __enter__(self) -> None:
        running = self._app.run_async(handle_sigint=False, set_exception_handler=False)
        self._running = self._loop.create_task(running)
        self._running.add_done_callback(lambda _: self._has_news.set())
        self._loop.run_until_complete(asyncio.sleep(0))

    def __exit__(self, *_: object) -> None:
        self._running.cancel()
        self._loop.run_until_complete(asyncio.gather(self._running, return_exceptions=True))

    def size(self) -> tuple[int, int]:
        rows, columns = self._app.output.get_size()
        return columns, rows

    def show(self, frame: Frame) -> None:
        self._frame, self._size = frame, self.size()
        self._app.invalidate()

    def read(self, timeout: float | None) -> list[Key]:
        """The keys that have arrived, after sleeping until there is one or the time is up."""
        keys: list[Key] = []
        while not keys and self._loop.run_until_complete(self._wait_for_news(timeout)):
            if self._running.done():
                raise EOFError  # The window has gone.
            keys, self._presses = decode(self._presses), []
            if SUSPEND in keys:
                self._suspend()
            if self._size != self.size():
                self._size = self.size()
                keys.append(REDRAW)
        return [key for key in keys if key != SUSPEND]

    async def _wait_for_news(self, timeout: float | None) -> bool:
        try:
            return await asyncio.wait_for(self._has_news.wait(), timeout)
        except asyncio.TimeoutError:
            return False
        finally:
            self._has_news.clear()

    def _note_press(self, event: KeyPressEvent) -> None:
        key = event.key_sequence[0].key
        self._presses.append((getattr(key, "value", key), event.data))
        self._has_news.set()

    def _note_size(self, _: object) -> None:
        if self._size != self.size():
            self._has_news.set()

    def _suspend(self) -> None:
        """Wait to be in the foreground again, so that a job that is killed meanwhile can rescue."""
        if sys.platform != "win32":
            self.__exit__()
            os.killpg(0, signal.SIGTSTP)
            while os.tcgetpgrp(sys.stdin.fileno()) != os.getpgrp():
                os.killpg(0, signal.SIGTSTP)
            self.__enter__()
