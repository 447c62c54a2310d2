"""Tell one student's folder from a class's, and find what belongs with a single file."""

import re
from pathlib import Path

from . import staging

_PARTS_OF_A_PROJECT = {"src", "source", "code", "lib", "test", "tests", "data", "docs"}
_OUR_SCRIPTS = {"hangman", "mastermind", "wordlists"}
_VERSION = r"([ _-]*(\(\d+\)|v?\d\d?|old|new|final|copy|backup|draft|starter|template))*"
_HOMEWORK = re.compile(
    r"(?i)(hw|homework|lab|week|ex|exercise|assignment|project|part|pset)[ _-]?\d"
)


def is_one_project(entries: list[Path], game: str) -> bool:
    """A folder is one student's, unless something in it looks like another student's work."""
    if any(path.suffix.lower() == ".zip" for path in entries):
        return False
    helpers = _helpers_among(entries)
    programs = [path for path in entries if path not in helpers and _programs_in(path)]
    other_games = [path for path in programs if _is_someone_elses(game, path)]
    named = [path for path in programs if path.name.lower().startswith((game, "main"))]
    if any(path.is_file() and _is_a_version(game, path) for path in named):
        return not other_games
    if len(programs) > 1:  # hw3.py and hw4.py are one student's, if only one is the game.
        return len(other_games) <= 1 and all(_HOMEWORK.match(path.name) for path in programs)
    return bool(helpers) and all(path.is_file() for path in programs)


def _helpers_among(entries: list[Path]) -> list[Path]:
    """The modules that some file imports, and folders such as src."""
    files = [path for path in entries if path.is_file() and staging.could_be_game(path)]
    imported = {module for path in files for module in staging.read_source(path).imports}
    return [path for path in entries if path.stem in imported or is_part_of_a_project(path)]


def is_part_of_a_project(path: Path) -> bool:
    return path.is_dir() and path.name.lower() in _PARTS_OF_A_PROJECT


def _is_a_version(game: str, path: Path) -> bool:
    """Such as hangman.py, main.py, hangman_v2.py or old/."""
    return bool(re.fullmatch(f"(?i)({game}|main)?{_VERSION}", _stem(path)))


def _is_someone_elses(game: str, path: Path) -> bool:
    """It holds the game, under a name that may be a student's."""
    return not (_is_a_version(game, path) or _stem(path) in _OUR_SCRIPTS) and _holds(game, path)


def _stem(path: Path) -> str:
    return staging.as_python(path.name).removesuffix(".py")


def _programs_in(path: Path) -> list[Path]:
    files = staging.files_in(path).values() if path.is_dir() else [path]
    return [file for file in files if staging.could_be_game(file)]


def _holds(game: str, path: Path) -> bool:
    """Whether a file or folder has a program that is named for the game, or is about it."""
    return any(
        game in file.name.lower() or staging.SIGNS[game].search(staging.read_source(file).text)
        for file in _programs_in(path)
    )


def with_its_helpers(script: Path) -> dict[str, Path]:
    """A single file brings along the modules that it imports, and the data files that it names."""
    name = script.name if staging.as_python(script.name).endswith(".py") else f"{script.name}.py"
    files, waiting = {name: script}, [script]
    while waiting:
        source = staging.read_source(waiting.pop())
        modules = [f"{module}.py" for module in source.imports]
        data = re.findall(r"""["']((?:\w[\w -]*/)?\w[\w -]*\.(?!py["'])\w+)["']""", source.text)
        for name in [*modules, *data]:
            path = script.parent / name
            if name not in files and len(name) < 200 and path.is_file():
                files[name] = path
                if name in modules:
                    waiting.append(path)
    return files


def game_in(folder: Path, game: str) -> Path | None:
    """The file that is named for the game, or else the only one that is about it."""
    files = [path for path in folder.iterdir() if path.is_file() and _holds(game, path)]
    named = [path for path in files if path.name.lower() == f"{game}.py"]
    candidates = named or [path for path in files if _stem(path) not in _OUR_SCRIPTS]
    return candidates[0] if len(candidates) == 1 else None
