"""Tell what kind of file some bytes are, and give its rows."""

import io
import re
import zipfile
from collections.abc import Callable
from functools import partial

from wordlists import ListError, split_lines

from ...common.decoding import decode
from ..model import Flags, Sheet, check_size
from .text import read_list, read_text

MAX_BYTES = 10_000_000
_MAX_UNPACKED_BYTES = 100_000_000
_MAX_XML_ELEMENTS = 1_000_000  # The libraries hold them all in memory.
_STARTS_CHECKED = 5000, 20_000, 80_000  # in lines

_COPY_THE_WORDS = "Copy its words into a text file, and import that"
_SAVE_AS_TEXT = "Open it, save it as plain text (.txt), and import that"
_SAVE_AS_TABLE = "Open it, save it as .xlsx or CSV, and import that"
_SAVE_AGAIN = "Open it, save it as an ordinary .docx or .xlsx, and import that"
_SIGNATURES = {
    rb"%PDF-": f"it is a PDF. {_COPY_THE_WORDS}",
    rb"\{\\rtf": f"it is a Rich Text document. {_SAVE_AS_TEXT}",
    rb"\xd0\xcf\x11\xe0": f"it is an old or password-protected Word or Excel file. {_SAVE_AGAIN}",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0\0\0|\0...ftyp": (
        "it is an image. Type its words into a text file, and import that"
    ),
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a": "it is an archive. Unpack it, and import the file inside",
}
_TEXT_STARTS = {
    r"\x1a*\Z": "it is empty. Type some words into it, one a line, and save it",
    r"<(\?xml|!doctype|html)": f"it is a web page, or XML other than KVTML. {_COPY_THE_WORDS}",
    r'[\[{][\s\[{]*"': f"it is JSON. {_COPY_THE_WORDS}",
}
_ZIP_MEMBERS = {
    "ppt/presentation.xml": f"it is a PowerPoint file. {_COPY_THE_WORDS}",
    "content.xml": "it is an OpenDocument file. Save it as plain text or CSV, and import that",
    "Index/Document.iwa": f"it is a Numbers or Pages file. {_SAVE_AS_TABLE}",
    "collection.anki2": "it is an Anki package. Export it as Notes in Plain Text, and import that",
}


def read_sheets(
    data: bytes, suffix: str, flags: Flags, check_start: Callable[[Sheet], object] | None = None
) -> list[Sheet]:
    """Raises ListError, with what the file is and what to do about it.

    `check_start` gets ever longer starts of a long text, so that it can refuse one early.
    """
    if len(data) > MAX_BYTES:
        raise ListError("it is over the limit of 10 MB")
    for signature, advice in _SIGNATURES.items():
        if re.match(signature, data, re.DOTALL):
            raise ListError(advice)
    if data.startswith(b"PK\3\4"):
        return _read_zip(data, flags)
    text, encoding = decode(data, flags.encoding)
    opening = text.lstrip()[:2000].lower()
    if opening.startswith("<") and "<kvtml" in opening:
        from .kvtml import read_kvtml

        return [read_kvtml(text)._replace(encoding=encoding)]
    for start, advice in _TEXT_STARTS.items():
        if re.match(start, opening):
            raise ListError(advice)
    check_size(lines=max(text.count("\n"), text.count("\r")))
    lines, suffix = split_lines(text), suffix.lower()
    is_list = suffix == ".hm" and flags.separator is None
    read = read_list if is_list else partial(read_text, suffix=suffix)
    for count in _STARTS_CHECKED:
        if check_start and len(lines) > 2 * count:
            check_start(read(lines[:count]))
    return [read(lines)._replace(encoding=encoding)]


def _read_zip(data: bytes, flags: Flags) -> list[Sheet]:
    kind = "workbook or archive"
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        names = archive.namelist()
        _check_unpacked_size(archive)
        if "xl/workbook.xml" in names:
            from .workbook import read_workbook

            return read_workbook(data, flags.sheet)
        if any(name.startswith("word/") for name in names):
            from .word import read_word

            kind = "Word document"
            return [read_word(data)]
    except ListError:
        raise
    except Exception as problem:  # Damage can show in zlib, in the XML, or in any of its values.
        raise ListError(f"it is a damaged or unusual {kind}. {_SAVE_AGAIN}") from problem
    advice = (advice for member, advice in _ZIP_MEMBERS.items() if member in names)
    raise ListError(next(advice, "it is a zip archive. Unpack it, and import the file inside"))


def _check_unpacked_size(archive: zipfile.ZipFile) -> None:
    if sum(member.file_size for member in archive.infolist()) > _MAX_UNPACKED_BYTES:
        raise ListError("it unpacks to over the limit of 100 MB")
    parts = [archive.read(name) for name in archive.namelist() if name.endswith(".xml")]
    if sum(part.count(b"<") - part.count(b"</") for part in parts) > _MAX_XML_ELEMENTS:
        raise ListError(f"it is over the limit of {_MAX_XML_ELEMENTS:,} XML elements")
