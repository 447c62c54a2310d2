"""Pupils' results on the disk. docs/pupils.md describes the format."""

import hashlib
import json
import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import wordlists
from wordlists import ListError

from ...common.exports import file_stem

WON, LOST, SKIPPED, IN_PRACTICE = "won", "lost", "skipped", " in practice"
MAX_NAME_LENGTH = 40

_VERSION = 1
_RESULTS = {result + when for result in (WON, LOST, SKIPPED) for when in ("", IN_PRACTICE)}
_RUN_NUMBER = re.compile(r"_(\d{1,9})_")

Notify = Callable[[str], None]


class Record(NamedTuple):
    name: str
    date: str
    list: str
    word: str
    result: str

    @property
    def is_win(self) -> bool:
        return self.result.startswith(WON)

    @property
    def is_practice(self) -> bool:
        return self.result.endswith(IN_PRACTICE)


class Run(NamedTuple):
    """One file: what a pupil played in one run of the program."""

    number: int  # among that pupil's runs
    path: Path
    records: Sequence[Record]
    problem: str = ""  # why the file could not be read


def ignore(notice: str) -> None:
    """A pupil is not told of a damaged file that is not their own."""


def make_name(text: str) -> str:
    """A pupil's name without stray spaces, or a ListError that says what is wrong with it."""
    name = " ".join(wordlists.printable(wordlists.tidy(text).replace("\t", " ")).split())
    if len(name) > MAX_NAME_LENGTH or not any(map(str.isalnum, name)):
        raise ListError(f"a name has a letter or digit, and at most {MAX_NAME_LENGTH} characters")
    return name


@cache
def identity(name: str) -> str:
    """The same for sam, Sam and SAM, and for both of Turkish's dotted and dotless capitals."""
    folded = unicodedata.normalize("NFKC", name).upper().casefold().replace("i\u0307", "i")
    return " ".join(folded.split())


def file_prefix(name: str) -> str:
    """Plain ASCII, with a digest that keeps apart the names which it makes alike."""
    plain = unicodedata.normalize("NFKD", identity(name)).encode("ascii", "ignore").decode()
    return f"{file_stem(plain)}-{hashlib.sha256(identity(name).encode()).hexdigest()[:8]}_"


def run_number(path: Path) -> int:
    found = _RUN_NUMBER.search(path.name)
    return int(found[1]) if found else 0


def find_files(folder: Path, prefix: str | tuple[str, ...] = "") -> list[Path]:
    with wordlists.as_list_error():
        names = os.listdir(folder) if os.path.exists(folder) else []
    wanted = (name for name in names if name.startswith(prefix) and name.endswith(".jsonl"))
    return [folder / name for name in wanted if not name.startswith(".")]


def _parse(line: str) -> Record:
    """Raises ValueError with the cause."""
    try:
        stored = json.loads(line)
        is_newer = stored["version"] > _VERSION
        record = Record(*(stored.get(field) for field in Record._fields))
    except (ValueError, TypeError, KeyError, RecursionError) as problem:
        raise ValueError("it is damaged") from problem
    if is_newer:
        raise ValueError("it is from a newer version of this program")
    if (
        not all(isinstance(value, str) and value for value in record)
        or record.result not in _RESULTS
    ):
        raise ValueError("it is damaged")
    return record


def as_line(record: Record) -> str:
    return json.dumps({"version": _VERSION, **record._asdict()}, ensure_ascii=False) + "\n"


def read_text(path: Path) -> str:
    """A damaged byte costs only its own line."""
    data = path.read_bytes()
    is_wide = data.startswith((b"\xff\xfe", b"\xfe\xff"))
    return data.decode("utf-16" if is_wide else "utf-8-sig", "replace")


def read_run(path: Path, notify: Notify) -> Run:
    """What cannot be read is skipped and named."""
    records: list[Record] = []
    skipped: dict[str, list[int]] = {}
    try:
        lines = wordlists.split_lines(read_text(path))
    except OSError as problem:
        notify(wordlists.printable(f"Skipped {path.name}: {wordlists.cause(problem)}."))
        return Run(run_number(path), path, [], wordlists.cause(problem))
    for number, line in enumerate(lines, start=1):
        try:
            if line.strip():
                records.append(_parse(line))
        except ValueError as problem:
            skipped.setdefault(str(problem), []).append(number)
    for why, numbers in skipped.items():
        shown = wordlists.listed(numbers, 5)
        notify(wordlists.printable(f"Skipped line {shown} of {path.name}: {why}."))
    return Run(run_number(path), path, records)


def records_of(runs: Iterable[Run]) -> list[Record]:
    return [record for run in runs for record in run.records]
