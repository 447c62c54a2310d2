"""The last folder and list, remembered between runs."""

import json
import os
from pathlib import Path
from typing import NamedTuple

import wordlists

from .saving import write_whole

_VERSION = 1


class Settings(NamedTuple):
    folder: str | None = None  # None is the default folder, wherever the program then is.
    list: str | None = None  # the name of a file in that folder


class NewerSettingsError(ValueError):
    pass


def settings_file() -> Path:
    return wordlists.user_folder("XDG_CONFIG_HOME", ".config") / "classroom.json"


def load() -> Settings:
    """Raises ValueError with the cause. Having no file yet is not an error."""
    try:
        stored = json.loads(settings_file().read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return Settings()
    except OSError as problem:
        raise ValueError(wordlists.cause(problem)) from problem
    except (ValueError, RecursionError) as problem:
        raise ValueError("it is damaged") from problem
    if not isinstance(stored, dict):
        raise ValueError("it is damaged")
    if stored.get("version", _VERSION) != _VERSION:
        raise NewerSettingsError("it is from a newer version of this program")
    settings = Settings(stored.get("folder"), stored.get("list"))
    if not all(value is None or isinstance(value, str) for value in settings):
        raise ValueError("it is damaged")
    return settings


def save(settings: Settings) -> None:
    text = json.dumps({"version": _VERSION, **settings._asdict()}, indent=2)
    write_whole(settings_file(), f"{text}\n".encode())


def recall() -> tuple[Path, str | None, str]:
    """The folder and the list to start with, and any notice about them."""
    try:
        folder, name = load()
    except ValueError as problem:
        return wordlists.default_folder(), None, f"Ignored {settings_file()}: {problem}."
    if folder and not os.path.isdir(folder):
        notice = f"The last folder, {folder}, has gone. This is the default one."
        return wordlists.default_folder(), None, notice
    return Path(folder) if folder else wordlists.default_folder(), name, ""


def remember(folder: Path, source: Path | None) -> None:
    """Raises OSError."""
    try:
        load()
    except NewerSettingsError:
        return
    except ValueError:
        pass  # A damaged file is replaced.
    name = source.name if source and source.parent == folder else None
    save(Settings(None if folder == wordlists.default_folder() else str(folder), name))


class Memory:
    """Stores each change as it is made, so that closing the window forgets nothing."""

    def __init__(self, folder: Path, last_list: str | None, folder_flag: Path | None) -> None:
        self._stored = folder, folder / last_list if last_list else None
        self._folder_flag = folder_flag
        self.problem = ""  # to be shown when the terminal is given back

    def update(self, folder: Path, source: Path | None) -> None:
        # Only a change is written, so a USB stick that is missing today is found again tomorrow.
        if (folder, source) == self._stored or folder == self._folder_flag:
            return
        try:
            remember(folder, source)
            self._stored, self.problem = (folder, source), ""
        except OSError as problem:
            self.problem = f"Could not remember the folder and list: {wordlists.cause(problem)}."
