"""Read XML, without ever expanding or fetching an entity."""

import contextlib
import io
import posixpath
from collections.abc import Callable, Iterator
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.parsers import expat
from zipfile import ZipFile

from wordlists import ListError


class Link(NamedTuple):
    """A link from one part of an Office file to another."""

    id: str
    kind: str  # such as "styles"
    part: str  # its name in the archive


class _PrologEndedError(Exception):
    pass


def _safe_parser() -> expat.XMLParserType:
    def refuse(*_: object) -> None:
        raise ListError("it declares XML entities, which are never expanded. Export it as CSV")

    parser = expat.ParserCreate()
    parser.EntityDeclHandler = refuse
    return parser


def _refuse_entities(document: str | bytes) -> None:
    """Entities can be declared only before the first element, so the parser stops there."""

    def stop(*_: object) -> None:
        raise _PrologEndedError

    parser = _safe_parser()
    parser.StartElementHandler = stop
    with contextlib.suppress(_PrologEndedError, expat.ExpatError):  # parse() reports damage.
        parser.Parse(document, True)


def parse(document: str | bytes) -> Element:
    _refuse_entities(document)
    return ElementTree.fromstring(document)


def stream(document: bytes, *names: str) -> Iterator[Element]:
    """The elements of these names, each emptied after use so that a large file stays small."""
    _refuse_entities(document)
    endings = tuple(f"}}{name}" for name in names)
    for _, element in ElementTree.iterparse(io.BytesIO(document)):
        if element.tag.endswith(endings):
            yield element
            element.clear()


def scan(archive: ZipFile, part: str, visit: Callable[[str], None]) -> None:
    """Call visit with the name of each element. Nothing is kept, however large the part is."""
    parser = _safe_parser()
    parser.StartElementHandler = lambda name, _: visit(name.rpartition(":")[2])
    with archive.open(part) as file:
        while piece := file.read(1_000_000):
            parser.Parse(piece)


def links(archive: ZipFile, part: str) -> Iterator[Link]:
    """The links from a part, or from the file as a whole if the part is ""."""
    folder, name = posixpath.split(part)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    if listing not in archive.namelist():
        return
    for link in parse(archive.read(listing)):
        target = posixpath.normpath(posixpath.join("/", folder, link.get("Target", "")))
        yield Link(link.get("Id", ""), posixpath.basename(link.get("Type", "")), target.lstrip("/"))


def name_of(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def attribute(element: Element | None, name: str) -> str:
    """An attribute in any namespace, as Strict Open XML has namespaces of its own."""
    items = element.items() if element is not None else []
    return next((value for key, value in items if key.rpartition("}")[2] == name), "")
