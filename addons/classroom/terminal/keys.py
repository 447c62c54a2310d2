"""The keys that the classroom knows, from those that prompt_toolkit reports. All pure."""

import re
from collections.abc import Sequence
from typing import NamedTuple


class Key(NamedTuple):
    name: str  # "up", "ctrl-a" and so on; or "text" or "paste", which carry text
    text: str = ""


ESCAPE = Key("escape")
INTERRUPT = Key("ctrl-c")
SUSPEND = Key("ctrl-z")
REDRAW = Key("redraw")  # not a key press: the window was resized

_SAME_NAMES = "up", "down", "left", "right", "home", "end", "insert", "delete", "escape"
_NAMES = {name: name for name in _SAME_NAMES} | {
    "c-m": "enter",
    "c-j": "enter",
    "c-i": "tab",
    "c-h": "backspace",
    "c-a": "ctrl-a",
    "c-c": "ctrl-c",
    "c-y": "ctrl-y",
    "c-z": "ctrl-z",
    "pageup": "page-up",
    "pagedown": "page-down",
}
# Alt and a key, or a sequence that prompt_toolkit does not know, comes as Esc and then characters.
_AFTER_ESCAPE = re.compile(r"\[\[?[0-?]*[ -/]*[@-~]?|O[0-9;]*[@-~]?|[^\0]")


def decode(presses: Sequence[tuple[str, str]]) -> list[Key]:
    """Each press is prompt_toolkit's name for it and its text. They arrived together."""
    typed = "".join(name if len(name) == 1 else "\0" for name, _ in presses)
    keys, place = [], 0
    while place < len(presses):
        name, text = presses[place]
        place += 1
        if name == "escape" and (sequence := _AFTER_ESCAPE.match(typed, place)):
            keys += [Key("alt-s")] if sequence[0] in ("s", "S") else []
            place = sequence.end()
        elif name == "<bracketed-paste>":
            keys.append(Key("paste", text))
        elif name == "c-m" and presses[place : place + 1] == [("c-j", "\n")]:
            continue  # The two are one line end.
        elif name in _NAMES:
            keys.append(Key(_NAMES[name]))
        elif len(name) == 1 and not "\x80" <= name <= "\x9f":
            keys.append(Key("text", name))
    return keys
