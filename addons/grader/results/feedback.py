"""Where the letters go: a folder of them, or the zip that a course site takes."""

import io
import zipfile
from collections.abc import Sequence
from pathlib import Path

from ...common.exports import file_stem
from ..submissions.downloads import Student


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and not path.is_dir()


def files(
    path: Path, students: Sequence[Student], letters: Sequence[str | None]
) -> dict[Path, bytes | None]:
    """None stands for a student who gets no letter, and whose earlier one must go."""
    names: list[str] = []
    for number, student in enumerate(students, start=1):
        stem = "-".join(file_stem(part) for part in (student.name, student.id) if part)
        is_taken = f"{stem}.txt".lower() in map(str.lower, names)
        names.append(f"{stem}_{number}.txt" if is_taken else f"{stem}.txt")
    if not is_zip(path):
        return {path / name: text.encode() if text else None for name, text in zip(names, letters)}
    in_zip = [student.feedback_name or name for student, name in zip(students, names)]
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, text in {x: text for x, text in zip(in_zip, letters) if text}.items():
            # With ZipInfo's fixed date, the same letters give the same zip.
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return {path: data.getvalue()}
