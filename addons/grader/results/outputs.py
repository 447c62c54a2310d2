"""The files that the grader writes: all of them or none, and never over anything that is lost."""

import io
import re
import zipfile
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

import wordlists

from ...common.exports import file_stem, may_replace
from ...common.saving import change_all, write_whole
from ..marks import GradingError
from ..submissions.downloads import Student
from .gradebook import Gradebook

_ZIP_COMMENT = b"Feedback from assignment-grader"


class Contents(NamedTuple):
    table: bytes
    gradescope: bytes
    letters: Sequence[str | None]  # for each student. None means that there must be no letter.


class Output(NamedTuple):
    path: Path
    is_own_kind: Callable[[bytes], bool]  # Any other file at the path is refused.
    content: Callable[[Contents], bytes | None]


def _has_words(*words: str) -> Callable[[bytes], bool]:
    """Recognises an output even after it was edited, and saved in another encoding."""
    pattern = ".*?".join(words).encode()
    return lambda data: bool(re.search(pattern, data[:10_000].replace(b"\0", b"")))


_is_letter = _has_words("Feedback for ")


def _is_zip_of_letters(data: bytes) -> bool:
    return data.startswith(b"PK") and (data.endswith(_ZIP_COMMENT) or b"feedback.txt" in data)


def table(path: Path, book: Gradebook | None) -> Output:
    header = " ".join(book.header[:2]) if book else "name passed total"
    return Output(path, _has_words(*re.findall("[A-Za-z]+", header)), lambda made: made.table)


def gradescope(path: Path) -> Output:
    return Output(path, _has_words('"score": '), lambda made: made.gradescope)


def _letter_names(students: Sequence[Student]) -> list[str]:
    stems: list[str] = []
    for number, student in enumerate(students, start=1):
        stem = "-".join(file_stem(part) for part in (student.name, student.id) if part)
        stems.append(f"{stem}_{number}" if stem.lower() in map(str.lower, stems) else stem)
    return [f"{stem}.txt" for stem in stems]


def feedback(path: Path, students: Sequence[Student]) -> list[Output]:
    """A folder of letters, or the zip that a course site takes."""
    names = _letter_names(students)

    def letter(place: int, made: Contents) -> bytes | None:
        text = made.letters[place]
        return None if text is None else text.encode()

    def zipped(made: Contents) -> bytes:
        in_zip = [student.feedback_name or name for student, name in zip(students, names)]
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w") as archive:
            archive.comment = _ZIP_COMMENT
            for name, text in dict(zip(in_zip, made.letters)).items():  # A team has one name.
                if text is not None:  # With ZipInfo's fixed date, the same letters give one zip.
                    archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
        return data.getvalue()

    if is_zip(path):
        return [Output(path, _is_zip_of_letters, zipped)]
    if path.exists() and not path.is_dir():
        raise GradingError(f"{path} is a file. --feedback takes a folder, or NAME.zip")
    return [Output(path / name, _is_letter, partial(letter, at)) for at, name in enumerate(names)]


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and not path.is_dir()


def is_earlier_feedback(path: Path) -> bool:
    """Then it is no student's work, even where it lies among the submissions."""
    if path.is_dir():
        return all(may_replace(file, _is_letter) for file in path.glob("[!.]*"))
    return may_replace(path, _is_zip_of_letters)


def check(outputs: Sequence[Output], inputs: Sequence[Path]) -> None:
    """Links are followed, because a write goes to where the link leads."""
    taken = {path.resolve() for path in inputs}
    for output in outputs:
        if output.path.resolve() in taken or not may_replace(output.path, output.is_own_kind):
            raise GradingError(
                f"{output.path} may be a student's or your own, so it is not replaced. "
                "Choose another name"
            )
        taken.add(output.path.resolve())


def write(outputs: Sequence[Output], contents: Contents) -> list[Path]:
    """Keep each earlier file that would change, and give the new names. Raises GradingError."""
    try:
        check(outputs, [])  # Something else may have taken a name during the grading.
        new = {output.path: output.content(contents) for output in outputs}
        old = {path: path.read_bytes() if path.exists() else None for path in new}
        changes = {path: partial(_put, new[path]) for path in new if new[path] != old[path]}
        number = next(n for n in count(1) if not any(_kept(path, n).exists() for path in changes))
        return change_all(changes, lambda path: _kept(path, number).name, keeps_backups=True)
    except (OSError, UnicodeError) as problem:
        place = getattr(problem, "filename", "")
        raise GradingError(f"cannot write {place}: {wordlists.cause(problem)}") from problem


def _kept(path: Path, number: int) -> Path:
    real = path.resolve()
    return real.with_name(f"{real.stem}.kept-{number}{real.suffix}")


def _put(content: bytes | None, path: Path) -> None:
    try:
        if content is None:
            path.resolve().unlink()
        else:
            write_whole(path, content)
    except (OSError, UnicodeError) as problem:
        raise GradingError(f"cannot write {path}: {wordlists.cause(problem)}") from problem
