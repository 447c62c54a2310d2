"""The vocabulary files of KHangMan and Parley, in versions 1 and 2."""

from xml.etree.ElementTree import Element, ParseError

from wordlists import ListError, tidy

from ...common import libraries
from ..model import Row, Sheet

with libraries.needed():
    from defusedxml import DefusedXmlException, ElementTree

_MOST_LANGUAGES = 20


def _own_text(element: Element) -> str:
    """In version 1 the word can stand before or after children such as its conjugation."""
    return tidy("".join([element.text or "", *(child.tail or "" for child in element)]))


def read_kvtml(text: str) -> Sheet:
    """A column for each language, then one for comments. Rows are numbered by entry."""
    try:
        root = ElementTree.fromstring(text.lstrip())
    except DefusedXmlException as problem:
        raise ListError("it declares XML entities, which are never expanded") from problem
    except (ParseError, UnicodeError) as problem:
        raise ListError(f"it is damaged KVTML: {problem}") from problem
    if old_entries := root.findall("e"):
        lessons = {each.get("no"): _own_text(each) for each in root.iterfind("lesson/desc")}
        rows = []
        for number, entry in enumerate(old_entries, start=1):
            if any(cells := tuple(map(_own_text, entry[:_MOST_LANGUAGES]))):
                rows.append(Row(number, cells, table=1, section=lessons.get(entry.get("m"), "")))
        return Sheet("a KVTML file", rows, names=("Original", "Translation"), is_literal=True)

    identifiers = root.findall("identifiers/identifier")[:_MOST_LANGUAGES]
    languages = {each.get("id"): each.findtext("name", "") for each in identifiers} or {"0": ""}
    lessons = {
        member.get("id"): tidy(lesson.findtext("name", ""))
        for lesson in root.iterfind("lessons//container")
        for member in lesson.findall("entry")
    }
    rows = []
    for number, entry in enumerate(root.iterfind("entries/entry"), start=1):
        translations = entry.findall("translation")
        texts = {each.get("id"): each.findtext("text", "") for each in translations}
        comment = next(filter(None, (each.findtext("comment") for each in translations)), "")
        cells = (*(tidy(texts.get(language, "")) for language in languages), tidy(comment))
        rows.append(Row(number, cells, table=1, section=lessons.get(entry.get("id"), "")))
    names = (*map(tidy, languages.values()), "Comment")
    return Sheet("a KVTML file", [row for row in rows if row.filled], names=names, is_literal=True)
