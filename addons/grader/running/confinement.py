"""What a student's process may read, and the kernel's enforcing of it.

inside/guard.py enforces the same from within Python, on every system.
"""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

from ...common import libraries
from .inside.guard import DEVICES, is_within

_Started = TypeVar("_Started")

INSIDE = Path(__file__).resolve().with_name("inside")
_PROJECT = INSIDE.parents[3]
_STANDARD = os.path.dirname(os.__file__)
# Where modules are found. The rest of our own path may be the marker's folders.
LIBRARY = [_STANDARD, *(x for x in sys.path if x.endswith(("DLLs", "lib-dynload", "-packages")))]
_PYTHON = [sys.executable, f"{sys.prefix}/pyvenv.cfg", f"{sys.base_prefix}/lib", *LIBRARY]
_SYSTEM = "/lib /lib64 /usr/lib /usr/lib64 /nix/store /etc/ld.so.cache /etc/localtime"
_SYSTEMS_DATA = "/usr/share/zoneinfo /usr/share/locale /usr/share/dict /dev/urandom /dev/random"
READABLE = sorted(
    {os.path.realpath(path) for path in (*_PYTHON, *_SYSTEM.split(), *_SYSTEMS_DATA.split())}
)
# An installed project lies among the packages, and has the model answers.
_SCRIPTS = [_PROJECT / f"{name}.py" for name in ("hangman", "mastermind", "wordlists")]
_BYTECODE = [x for script in _SCRIPTS for x in _PROJECT.glob(f"__pycache__/{script.stem}.*")]
HIDDEN = [str(path) for path in (*_SCRIPTS, *_BYTECODE, _PROJECT / "addons")]


def _without_hidden(path: str) -> Iterator[str]:
    """Landlock only allows, so a folder that has something hidden is allowed piece by piece."""
    if not any(is_within(hidden, [path]) for hidden in HIDDEN):
        yield from filter(os.path.exists, [path])
    elif path not in HIDDEN:
        for entry in os.scandir(path):
            if not entry.is_symlink():
                yield from _without_hidden(entry.path)


@cache
def _readable_pieces() -> list[str]:
    return [str(INSIDE), *(piece for path in READABLE for piece in _without_hidden(path))]


def _restrict_this_thread(own: Path) -> None:
    with libraries.needed():
        from landlockpy import AccessFS, Ruleset, Scope

    special = AccessFS.MAKE_SYM | AccessFS.MAKE_CHAR | AccessFS.MAKE_BLOCK | AccessFS.EXECUTE
    with Ruleset(scoped=Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET) as rules:
        for path in filter(os.path.isdir, [*READABLE, str(INSIDE)]):
            rules.allow_path(path, AccessFS.READ_DIR)
        for path in _readable_pieces():
            rules.allow_path(path, AccessFS.READ_FILE | AccessFS.EXECUTE)
        for path in filter(os.path.exists, DEVICES):
            rules.allow_path(path, AccessFS.READ_FILE | AccessFS.WRITE_FILE | AccessFS.TRUNCATE)
        rules.allow_path(own, rules.handled_fs & ~special)
        rules.restrict()


def under_landlock(own: Path, start: Callable[[], _Started]) -> _Started:
    """A process inherits the limits of the thread that starts it, and that thread then ends."""
    with ThreadPoolExecutor(1) as thread:
        thread.submit(_restrict_this_thread, own).result()
        return thread.submit(start).result()


@cache
def has_landlock() -> bool:
    """Whether the kernel has it, and this Python can start under it."""
    if sys.platform != "linux":
        return False
    command = [sys.executable, "-B", "-c", "import datetime, random"]
    try:
        start = partial(subprocess.run, command, cwd=INSIDE, capture_output=True)
        return under_landlock(INSIDE, start).returncode == 0
    except OSError:
        return False


def in_words() -> str:
    if has_landlock():
        return "Programs were confined by Landlock and by an audit hook."
    return "Programs were confined by an audit hook alone, as there is no Landlock here."
