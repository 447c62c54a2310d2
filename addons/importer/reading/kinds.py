"""What a cell looks like, and what the names of columns mean."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import TypeVar

from wordlists import LIST_MARKER, MAX_ENTRY_LENGTH, is_letter

_T = TypeVar("_T")


def _names(text: str) -> set[str]:
    return {name + ending for name in text.split("|") for ending in ("", "s")}


_SECTION_WORDS = (
    "week|unit|lesson|chapter|list|part|section|module|set|group|level|grade|year|term|day|topic|"
    "test|quiz|woche|lektion|kapitel|semaine|leçon|unité|chapitre|semana|unidad|lección|tema"
)
WORD_NAMES = _names(
    "word|term|entry|entries|phrase|vocabulary|vocab|keyword|front|spelling|"
    "wort|wörter|vokabel|begriff|mot|terme|palabra|término|parola|palavra|woord|слово"
)
HINT_NAMES = _names(
    "hint|clue|meaning|definition|translation|description|explanation|comment|back|bedeutung|"
    "übersetzung|hinweis|définition|traduction|sens|indice|significado|definición|traducción|pista|"
    "перевод|значение"
)
SECTION_NAMES = _names(f"{_SECTION_WORDS}|category|deck|theme") - WORD_NAMES
BOOKKEEPING_NAMES = SECTION_NAMES | _names(
    "#|no|nr|n°|num|number|id|index|rank|date|tag|guid|notetype|type|pos|part of speech|frequency"
)
LANGUAGE_NAMES = _names(
    "english|spanish|french|german|italian|portuguese|dutch|russian|turkish|latin|greek|polish|"
    "swedish|chinese|japanese|arabic|deutsch|englisch|français|anglais|español|inglés|"
    "francais|espanol|ingles|allemand|espagnol|italien|französisch|spanisch|latein|francés|alemán|"
    "nederlands|engels|duits|frans|spaans|italiano|inglese|português|inglês|svenska|engelska|"
    "polski|angielski|русский|английский|türkçe|korean|hindi|hebrew|norwegian|danish|finnish|"
    "eng|engelsk|norsk|dansk|welsh"
)
CONTENT_NAMES = (
    WORD_NAMES | HINT_NAMES | LANGUAGE_NAMES | _names("example|sentence|note|answer|question|name")
)
SOUND_NAME = re.compile(
    "(?i)pron[uú]n|phonet|aussprache|ipa|pinyin|romaji|reading|translit|音|транскр"
)
PINYIN = re.compile("[ǎǐǒǔ]")
# These often head a column, but are as often words to learn.
TOPIC_NAMES = _names(
    "country|capital|city|state|element|symbol|abbreviation|animal|verb|noun|adjective|infinitive|"
    "singular|plural|synonym|antonym|opposite|item|title|text|language|kanji|kana|hanzi|expression"
)
ARTICLES = re.compile("der|die|das|l[aeo]s?|l'|un[aeo]?|el|il|de|het|en|ett|an?|the|to")
NUMBERED_SECTION = re.compile(rf"(?:{_SECTION_WORDS})\.? ?#?\d+[a-z]?\b", re.IGNORECASE)
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(
    rf"(?i)(?:[\w/]+,? )?(?:\d+[-/.]\d+[-/.\d]*|\d\w{{0,3}}[ -]{_MONTH}[ \d-]*|{_MONTH}[ -]\d.*)"
)
# A number or a bullet, perhaps with a box to tick. A picture such as ✅ is a bullet too.
_MARKER = re.compile(
    rf"(?:[\u2600-\u27bf\U0001f300-\U0001faff]\ufe0f? +(?=\S)(?:\[\d+\]\.? |\d+[.)] )?|\[\d+\]\.? +"
    rf"|{LIST_MARKER.pattern})(?:\[[ xX]\] )?"
)
_KINDS = {
    "number": r"[#(]?\d+[.)]?",
    "address": r"(?:https?://|www\.)\S+|\S+\.(?:mp3|wav|ogg|png|jpe?g|gif|svg)",
    "identifier": r"(?=\S*\d)[A-Za-z]+[-_][\w-]*\d|[\da-f-]{12,}",
    "pronunciation": r"(?:\S{1,2} ?)?(?:/[^/]+/|\[[^\]]+\])|.*[ˈˌːəɪʊ].*",
    "word_class": r"(?i:n|v|noun|verb|adj(?:ective)?|adv(?:erb)?|prep(?:osition)?|pron(?:oun)?)\.?",
}
_ANY_KIND = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items()))
TITLE = re.compile(r"(?i)\b(words|list|spellings?|vocab(ulary)?|glossary|(class|grade) \d)")
NOT_LATIN = "[\u0370-\u1dff\u3040-\ud7a3]"
TWO_ALPHABETS = re.compile(f"[A-Za-z]{{2}}.*{NOT_LATIN}|{NOT_LATIN}.*[A-Za-z]{{2}}")


def kind_of(cell: str) -> str:
    """One of the kinds above, or else the name of the cell's alphabet."""
    found = _ANY_KIND.fullmatch(cell) if len(cell) < 200 else None
    return found.lastgroup if found and found.lastgroup else alphabet_of(cell)


def alphabet_of(text: str) -> str:
    """That of its first letter, in capitals. Japanese mixes three, which count as one."""
    letter = next(filter(is_letter, text), "")
    if letter.isascii():
        return "LATIN" if letter else "symbols"
    name = unicodedata.name(letter, "?").partition(" ")[0]
    return "CJK" if name in ("HIRAGANA", "KATAKANA") else name


def is_alphabet(kind: str) -> bool:
    """True for the kind of a word or a meaning, and False for an ID, an address or the like."""
    return kind not in (*_KINDS, "symbols", "?", "")


def is_short(cell: str) -> bool:
    return len(cell) <= MAX_ENTRY_LENGTH


def is_number(cell: str) -> bool:
    return cell.strip("#().").isdecimal()


def share(cells: Sequence[_T], test: Callable[[_T], object]) -> float:
    return sum(bool(test(cell)) for cell in cells) / max(1, len(cells))


def plain_name(cell: str) -> str:
    return cell.lower().strip(" .:")


def is_named(cell: str, names: set[str]) -> bool:
    """Spelling word, and Definition (English), count as well."""
    name = plain_name(cell)
    words = re.split("[ _/-]+", name.partition("(")[0].strip())
    return name in names or (len(words) <= 2 and words[-1] in names)


def names_a_list(cell: str) -> bool:
    """Week 1, or a date."""
    return len(cell) <= 80 and bool(NUMBERED_SECTION.match(cell) or _DATE.fullmatch(cell))


def has_marker(text: str) -> bool:
    return bool(_MARKER.match(text))


def without_marker(text: str) -> str:
    marker = _MARKER.match(text)
    return text[marker.end() :] if marker else text


def items_in(cell: str) -> list[str]:
    return [item.strip() for item in re.split("[,;\n]", cell) if item.strip()]
