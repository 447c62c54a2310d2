"""Plain text, Markdown, CSV and Anki's exports, as lines that are yet to be cut."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from wordlists import is_note, tidy

from ..model import BOLD, HEADER, HEADING, OWN_LIST, Remark, Row, Sheet
from . import markup

_SETTING = re.compile(  # Anki's, and Excel's sep=;
    r'(?i)"?#(separator|html|tags|columns|deck|notetype|if matches|\w+ column):(.*)'
    r'|"?(sep)=(.)"?\s*'
)
_PAGE_SETTING = re.compile("(?i)(title|layout|date|created|tags|aliases|author|id|name):")
_BOLD_LINE = re.compile(r"\*\*[^*]+\*\*")
_RULE = re.compile(r"[-=*_~:|+ ]{3,}|(?:```|~~~)\w*")
_CONTENTS_LINE = re.compile(r"[-*+\d.\s]{0,40}\[[^\[\]]*\]\(#\S*\)\s*")
_HEADING = re.compile(r"#{1,6}(?: +(?![ ,;|\t])|$)")
_SIGN_OF_MARKDOWN = re.compile(r"(?m)^ *(?:#{1,6} |[-*+] |\|.*\|$|```|===|(?:\d+\. )?\*\*\w)")
_SIGN_OF_HTML = re.compile(r"(?m)\[sound:|&nbsp;|\{\{c1::|\w<(?:br|div)\b|^<(\w+)>.*</\1>\t")


def read_list(lines: list[str]) -> Sheet:
    lines = [*map(tidy, lines)]
    rows = [
        Row(number, tuple(map(tidy, line.split("\t", 1))), table=1)
        for number, line in enumerate(lines, start=1)
        if line and not is_note(line)
    ]
    notes = [*filter(is_note, lines)]
    return Sheet(OWN_LIST, rows, names=("Entry", "Hint"), is_literal=True, notes=notes)


def _settings(lines: Sequence[str]) -> dict[str, str]:
    settings = {}
    for line in lines:
        if setting := _SETTING.fullmatch(line):
            value = setting[2] or setting[4] or ""  # A spreadsheet pads it with empty cells.
            settings[(setting[1] or setting[3]).lower()] = value.strip('\t ,;"') or value[:1]
        elif not line.startswith("#"):
            break
    return settings


def _front_matter(lines: Sequence[str]) -> range:
    """A Markdown page can open with its settings between two lines of ---."""
    top = [line.rstrip() for line in lines[:30]]
    if top[0] != "---" or "---" not in top[1:]:
        return range(0)
    end = top.index("---", 1)
    return range(1, end) if any(map(_PAGE_SETTING.match, top[:end])) else range(0)


def _anki_names(settings: dict[str, str]) -> list[str]:
    names = dict(enumerate(re.split("[\t,;|]", settings.get("columns", ""))))
    for setting, value in settings.items():
        if setting.endswith(" column") and re.fullmatch("[1-9][0-9]?", value):
            names[int(value) - 1] = setting.removesuffix(" column")
    return [names.get(column, "") for column in range(max(names) + 1)]


def _cleaner(opening: str, suffix: str) -> Callable[[str], str]:
    """The function that takes out the file's kind of markup. For plain text it changes nothing."""
    if suffix in (".csv", ".tsv"):
        return str
    if suffix in (".md", ".markdown") or _SIGN_OF_MARKDOWN.search(opening):
        return markup.from_markdown
    return markup.from_html if "\t" in opening and _SIGN_OF_HTML.search(opening) else str


def _marked_up(row: Row, below: str) -> Row:
    """Markdown puts # before a heading or a line under it, and a line under a table's header."""
    text = row.cells[0].strip()
    if mark := _HEADING.match(text):
        return row._replace(
            cells=(text[mark.end() :].rstrip("# ") or text,), kind=HEADING, indent=0
        )
    if text.startswith("<tr><th"):
        return row._replace(kind=HEADER)
    if not _RULE.fullmatch(below):
        return row._replace(kind=BOLD) if _BOLD_LINE.fullmatch(text) else row
    if "|" in below and "-" in below and "|" in text:
        return row._replace(kind=HEADER)
    is_underlined = below.startswith(("===", "---")) and row.follows_gap
    return row._replace(kind=HEADING) if is_underlined else row


def _rows(lines: Sequence[str], is_marked_up: bool) -> Iterator[Row]:
    follows_gap = True
    for number, (line, below) in enumerate(pairwise([*lines, ""]), start=1):
        text = line.strip()
        if not text.strip("\t ,;") or _RULE.fullmatch(text):
            follows_gap = follows_gap or "|" not in text
            continue
        row = Row(number, (line,), follows_gap=follows_gap, indent=len(line) - len(line.lstrip()))
        yield _marked_up(row, below.strip()) if is_marked_up else row
        follows_gap = False


def read_text(lines: list[str], suffix: str) -> Sheet:
    settings, notes, comments = _settings(lines), [], []
    is_anki = bool(settings.keys() - {"sep"})
    front_matter = _front_matter(lines)
    left = [""] * len(lines)  # What is taken out leaves a blank, to keep the numbers.
    for place, line in enumerate(lines):
        if place in front_matter and line.strip():
            comments.append(Remark(place + 1, [line], "it is the page's front matter"))
        elif line.lower().startswith("# letters:"):
            notes.append(tidy(line))
        elif settings and _SETTING.fullmatch(line):
            continue
        elif is_anki and line.startswith("#"):
            comments.append(Remark(place + 1, [line], "it is a comment"))
        elif _CONTENTS_LINE.fullmatch(line):
            comments.append(Remark(place + 1, [line.strip()], "it links to a heading"))
        else:
            left[place] = line
    sheet = Sheet(
        "an Anki export" if is_anki else "a text file",
        [*_rows(left, is_marked_up=not is_anki)],
        remarks=comments,
        is_literal=is_anki,
        is_csv=suffix in (".csv", ".tsv"),
        separator=settings.get("separator") or settings.get("sep", ""),
        notes=notes,
    )
    if not is_anki:
        return sheet._replace(clean=_cleaner("\n".join(left[:600])[:100_000], suffix))
    has_html = settings.get("html", "").lower() != "false"
    clean = markup.from_html if has_html else markup.from_anki
    return sheet._replace(names=_anki_names(settings), clean=clean)
