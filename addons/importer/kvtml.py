"""The vocabulary files of KHangMan and Parley, in versions 1 and 2."""

from xml.etree import ElementTree

from wordlists import ListError, tidy

from .model import Row, Table
from .xml_safety import refuse_entities

_MOST_LANGUAGES = 20


def read_kvtml(text: str) -> Table:
    """A column for each language, then one for comments. Rows are numbered by entry."""
    try:
        refuse_entities(text.lstrip())
        root = ElementTree.fromstring(text.lstrip())
    except (ElementTree.ParseError, UnicodeError) as problem:
        raise ListError(f"it is damaged KVTML: {problem}") from problem
    if old_entries := root.findall("e"):
        rows = [
            Row(number, [tidy(entry.findtext(tag, "")) for tag in ("o", "t")])
            for number, entry in enumerate(old_entries, start=1)
        ]
        return Table("KVTML 1", rows, names=["Original", "Translation"], verbatim=True)

    identifiers = root.findall("identifiers/identifier")[:_MOST_LANGUAGES]
    languages = {each.get("id"): each.findtext("name", "") for each in identifiers} or {"0": ""}
    lessons = {
        member.get("id"): tidy(lesson.findtext("name", ""))
        for lesson in root.iterfind("lessons//container")
        for member in lesson.findall("entry")
    }
    table = Table("KVTML", names=[*map(tidy, languages.values()), "Comment"], verbatim=True)
    for number, entry in enumerate(root.iterfind("entries/entry"), start=1):
        translations = entry.findall("translation")
        texts = {each.get("id"): each.findtext("text", "") for each in translations}
        comments = (each.findtext("comment") for each in translations)
        cells = [
            *(texts.get(language, "") for language in languages),
            next(filter(None, comments), ""),
        ]
        table.rows.append(Row(number, [*map(tidy, cells)], lessons.get(entry.get("id"), "")))
    return table
