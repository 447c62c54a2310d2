"""Tell whose files are whose, in a folder or in a course site's download."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from wordlists import listed

from ...common import libraries
from ...common.exports import file_stem
from . import archives, layouts, projects, staging
from .layouts import Label, Layout

_METADATA = "submission_metadata.yml"
_HANDED_IN = re.compile(
    r"(?i)\.(py(\.txt)?|zip|ipynb|pdf|docx?|odt|rtf|pages|rar|7z|tar|tgz|java)$"
)


class Student(NamedTuple):
    name: str
    files: dict[str, Path]  # by their names in the submission
    id: str = ""
    late: str = ""  # "yes" or "no", if the download tells
    in_order: bool = False  # Later files are newer.
    feedback_name: str = ""  # the name under which the course site takes feedback back
    folder: str = ""  # its own, in a site's download
    namesakes: bool = False  # Another student has the same name.
    # A gradebook tells these.
    team: str = ""
    most: float = 0  # the full mark
    obstacle: str = ""  # why the work can get no mark from the grader
    # And --by-hand tells these.
    mark: float | None = None
    comment: str = ""

    @property
    def label(self) -> str:
        return f"{self.name} ({self.id})" if self.namesakes and self.id else self.name


class Download(NamedTuple):
    students: Sequence[Student]
    site: str = ""  # "" for plain files and folders
    left_out: Sequence[str] = ()  # the names of what belongs to no student
    notices: Sequence[str] = ()


def read_download(
    path: Path, game: str, scratch: Path, just_one: bool = False, ours: Sequence[Path] = ()
) -> Download:
    """`ours` are the grader's own inputs and outputs, which may lie among the submissions."""
    if path.is_dir():
        return _read_folder(path, path.resolve().name, game, just_one, ours)
    if path.is_file() and path.suffix.lower() == ".zip":
        archives.unpack(path, scratch, archives.MAX_CLASS_BYTES)
        return _read_folder(scratch, _stem(path), game, just_one, ours)
    if not path.exists():
        return Download([])
    return Download([Student(path.stem, _without(ours, projects.with_its_helpers(path)))])


def _without(ours: Sequence[Path], files: dict[str, Path]) -> dict[str, Path]:
    return {name: path for name, path in files.items() if path.resolve() not in ours}


def _read_folder(
    folder: Path, name: str, game: str, just_one: bool, ours: Sequence[Path]
) -> Download:
    """It is a site's download, a wrapper around one folder, one student's work, or a class's."""
    entries = sorted(folder.iterdir(), key=lambda entry: entry.name.lower())
    entries = [x for x in entries if not archives.is_clutter(x.name) and x.resolve() not in ours]
    works = [entry.name for entry in entries if _may_be_work(entry)]
    visible = [entry for entry in entries if not entry.name.startswith(".")]
    if (folder / _METADATA).is_file():
        return _gradescope(folder, [entry for entry in entries if entry.name != _METADATA])
    layout, labels = layouts.recognise(works)
    if layout and not just_one:
        return _from_site(layout, labels, entries)
    only = visible[0] if len(visible) == 1 == len(works) else None
    if only and only.is_dir() and not projects.is_part_of_a_project(only):
        inside = _read_folder(only, only.resolve().name, game, just_one, ours)
        return inside if inside.students else Download([Student(only.name, {})])
    if entries and (just_one or projects.is_one_project(visible, game)):
        notices = [f"Taken as one student's work: {listed(works)}."] if len(works) > 1 else []
        return Download([Student(name, _without(ours, _files(folder)))], notices=notices)
    return _plain(entries)


def _stem(path: Path) -> str:
    return path.name if path.is_dir() else _HANDED_IN.sub("", path.name)


def _may_be_work(path: Path) -> bool:
    """A link is never taken for work, because it could lead to the model answer."""
    is_named_so = not path.name.startswith(".") if path.is_dir() else _HANDED_IN.search(path.name)
    is_plain = (path.is_dir() or path.is_file()) and not path.is_symlink()
    return is_plain and bool(is_named_so or layouts.recognise([path.name])[0])


def _files(path: Path, name: str = "") -> dict[str, Path]:
    return staging.files_in(path) if path.is_dir() else {name or path.name: path}


def _plain(entries: Sequence[Path]) -> Download:
    """Each file or folder is a student of that name."""
    files: dict[str, dict[str, Path]] = defaultdict(dict)
    for entry in filter(_may_be_work, entries):
        files[_stem(entry)] |= _files(entry)
    students = [Student(name, its_files) for name, its_files in files.items()]
    return Download(students, left_out=[x.name for x in entries if not _may_be_work(x)])


def _with_the_rest(known: Download, rest: Sequence[Path]) -> Download:
    plain = _plain(rest)
    names = listed([student.name for student in plain.students], 10)
    notice = f"Not named as {known.site} names files, so graded under their own names: {names}."
    notices = [notice, *known.notices] if names else known.notices
    students, left_out = [*known.students, *plain.students], [*plain.left_out, *known.left_out]
    return Download(students, known.site, left_out, notices)


def _from_site(layout: Layout, labels: dict[str, Label], entries: Sequence[Path]) -> Download:
    uploads: dict[tuple[str, str], list[tuple[Label, Path]]] = defaultdict(list)
    for entry in entries:
        if label := labels.get(entry.name):
            uploads[label.name, label.id].append((label, entry))
    students, undated = [], []
    for its_uploads in uploads.values():
        students.append(_student_of(layout, its_uploads))
        dates = {label.when: layouts.age_of(label) for label, _ in its_uploads}
        if len(dates) > 1 and None in dates.values():
            undated.append(students[-1].name)
    kept = {file for student in students for file in student.files.values()}
    replaced = [
        f"{entry.name}{'/' + name if entry.is_dir() else ''}"
        for entry in entries
        if entry.name in labels
        for name, file in _files(entry).items()
        if file not in kept
    ]
    notice = f"Could not tell which attempt is the latest for: {listed(undated)}."
    known = Download(students, layout.site, replaced, [notice] if undated else [])
    return _with_the_rest(known, [entry for entry in entries if entry.name not in labels])


def _since_last_notebook(uploads: list[tuple[Label, Path]]) -> list[tuple[Label, Path]]:
    """If a student resubmits a notebook, their earlier attempts no longer count."""
    attempts = [label.when for label, _ in uploads]
    starts = [
        attempts.index(label.when)
        for label, entry in uploads
        if any(map(staging.is_notebook, _files(entry, label.file)))
    ]
    return uploads[max(starts, default=0) :]


def _student_of(layout: Layout, uploads: Sequence[tuple[Label, Path]]) -> Student:
    files: dict[str, Path] = {}
    uploads = sorted(uploads, key=lambda upload: layouts.age_of(upload[0]) or ())
    if layout is not layouts.CANVAS:  # It does not say which files were handed in together.
        uploads = _since_last_notebook(uploads)
    for label, entry in uploads:
        newer = _files(entry, label.file)
        files = {name: file for name, file in files.items() if name not in newer} | newer
    label = uploads[-1][0]
    late = "" if layout is not layouts.CANVAS else "yes" if label.late else "no"
    # Canvas takes the first two numbers in the name for its IDs, so the stem must not be one.
    stem = re.sub(r"^\d+$", r"-\g<0>-", file_stem(label.name))
    has_ids = label.id and (label.when or layout is not layouts.CANVAS)
    feedback = layout.feedback.format(stem=stem, **label._asdict()) if has_ids else ""
    if label.id.startswith("anon_"):  # In anonymous grading, the name must start with the ID.
        feedback = feedback.removeprefix(f"{stem}_")
    folders = [x.name for _, x in uploads if x.is_dir() and "_assignsubmission_file" in x.name]
    name, folder = label.name or label.id, "".join(folders[:1])
    return Student(name, files, label.id, late, bool(label.when), feedback, folder)


def _gradescope(folder: Path, entries: Sequence[Path]) -> Download:
    """Each member of a group gets a row. A person's later submission replaces an earlier one."""
    with libraries.needed():
        import yaml
    try:
        # This loader builds no objects, and leaves an ID such as 007 as text.
        submissions = yaml.load((folder / _METADATA).read_bytes(), yaml.BaseLoader)
        people = [
            (key, {field: str(value) for field, value in person.items()})
            for key, submission in submissions.items()
            for person in submission[":submitters"]
        ]
    except (yaml.YAMLError, AttributeError, KeyError, TypeError, RecursionError):
        notice = f"The names in {_METADATA} were not read, because it is damaged"
        return _plain(entries)._replace(site="Gradescope", notices=[notice])
    works = {entry.name: entry for entry in entries if _may_be_work(entry)}
    latest = {}
    for key, person in sorted(people, key=lambda each: (len(each[0]), each[0])):
        name = person.get(":name") or person.get(":email") or key
        latest[name, person.get(":sid", ""), person.get(":email")] = key
    uses = Counter(name for name, _, _ in latest)
    students = []
    for (name, number, email), key in latest.items():
        if not number and uses[name] > 1:
            number = email or key
        students.append(Student(name, _files(works[key]) if key in works else {}, number))
    named = {key for key, _ in people} & works.keys()
    known = Download(students, "Gradescope", sorted(named - {*latest.values()}))
    return _with_the_rest(known, [entry for entry in entries if entry.name not in named])
