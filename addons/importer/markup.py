"""The decoration around words: headings, list markers, Markdown and HTML."""

import html
import re

from wordlists import LIST_MARKER

SECTION_WORDS = (
    "week|unit|lesson|chapter|list|part|section|module|set|group|level|grade|year|term|day|topic|"
    "woche|lektion|kapitel|semaine|leçon|unité|chapitre|semana|unidad|lección|tema"
)
NUMBERED_SECTION = re.compile(rf"(?:{SECTION_WORDS})\.? ?#?\d+[a-z]?\b", re.IGNORECASE)

_MARKDOWN_HEADING = re.compile(r"#{1,6}(?:\s|$)")
_FRAMED = re.compile(r"([*=~_#-])\1.*\1\1|\[[^\[\]]+\]")
_RULE = re.compile(r"[-=*_~:|+ ]{3,}|(?:```|~~~)\w*")
_CHECKBOX = re.compile(r"^\[[ xX]\] ")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,2}|`)([^\s*_`][^*_`]{0,200})(?<!\s)\1(?![\w*])")
_LINK = re.compile(r"\[([^\[\]]{1,200})\]\([^()\s]{1,500}\)")
_BREAKING_TAG = re.compile(r"</?(?:br|div|p|li|ul|ol|hr)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(
    r"</?(?:[abius]|em|strong|span|font|su[bp]|img|code)\b[^<>]*>|\[sound:[^\[\]]*\]", re.IGNORECASE
)
_ENTITY = re.compile(r"&#?\w{2,8};")
_ANY_MARKUP = re.compile(r"[<&*_`\[]")


def is_markdown_heading(line: str) -> bool:
    return bool(_MARKDOWN_HEADING.match(line))


def looks_like_heading(line: str) -> bool:
    """Kitchen:, *** Unit 3 ***, [Animals] or Week 1."""
    return len(line) <= 80 and bool(
        line.endswith(":") or _FRAMED.fullmatch(line) or NUMBERED_SECTION.match(line)
    )


def heading_text(line: str) -> str:
    return line.strip("*=~_#-[]: ")


def is_rule(line: str) -> bool:
    """An underline, a divider, the line under a Markdown table's header, or a code fence."""
    return bool(_RULE.fullmatch(line))


def has_marker(line: str) -> bool:
    return bool(LIST_MARKER.match(line))


def without_marker(line: str) -> str:
    marker = LIST_MARKER.match(line)
    return _CHECKBOX.sub("", line[marker.end() :]) if marker else line


def without_formatting(text: str) -> str:
    if not _ANY_MARKUP.search(text):
        return text
    if "<" in text or "[" in text:
        text = _LINK.sub(lambda link: link[1], _TAG.sub("", _BREAKING_TAG.sub(" ", text)))
    text = _EMPHASIS.sub(lambda emphasis: emphasis[2], text)
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text
