"""Take the text out of Markdown, HTML and Anki's fields."""

import html
import re

_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,2}|`)([^\s*_`][^*`]{0,200}?)(?<![\s_])\1(?![\w*])")
_BOLD_TERM = re.compile(r"^([^*]{0,9}\*? ?\*\*[^*]{1,80}\*\*) +(?=[`_])")  # **word** `meaning`
_LINK = re.compile(r"\[([^\[\]]{1,200})\]\([^()\s]{1,500}\)")
_UNSEEN = re.compile(r"(?is)<!--.{0,2000}?-->|<(rt|rp|style|script)\b[^<>]*>[^<]*</\1>")
_BREAKING_TAG = re.compile(
    r"(?i)</?(?:br|div|p|li|[uod]l|hr|t[dhr]|table|thead|tbody|h\d|blockquote)\b[^<>]*>"
)
_ANY_TAG = re.compile(r"</?[A-Za-z][\w:-]*(?:\s[^<>]*)?/?>")
_INLINE_NAMES = "[abius]|em|strong|span|font|su[bp]|img|code|mark|kbd|small"
_INLINE_TAG = re.compile(rf"(?i)</?(?:{_INLINE_NAMES})(?:\s[^<>]*)?>")
_ENTITY = re.compile(r"&#?\w{2,8};")
_CLOZE = re.compile(r"\{\{c\d+::([^{}]{0,500}?)(?:::[^{}]{0,500})?\}\}")
# Anki writes a reading as 飲[の]む, and a space marks where its characters start.
_READING = re.compile(r"(?:(?<=[\]\u3005-\u9fff]) )?([\u3005-\u9fff]{1,20})\[[^\[\]]{1,40}\]")
_SOUND = re.compile(r"\[sound:[^\[\]]*\]")


def _without_tags(text: str, tags: re.Pattern[str]) -> str:
    text = tags.sub("", _BREAKING_TAG.sub(" ", _UNSEEN.sub("", text)))
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def from_anki(text: str) -> str:
    return _READING.sub(r"\1", _SOUND.sub("", _CLOZE.sub(r"\1", text)))


def from_html(text: str) -> str:
    return _without_tags(from_anki(text), _ANY_TAG)


def from_markdown(text: str) -> str:
    text = _LINK.sub(r"\1", _BOLD_TERM.sub(r"\1 = ", text))
    return _without_tags(_EMPHASIS.sub(lambda emphasis: emphasis[2], text), _INLINE_TAG)
