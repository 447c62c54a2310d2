"""Classroom Hangman, with word lists that a teacher enters, edits and saves."""

# The sections, in order. The first four are pure functions.
#   Letters                which guess finds which letter, in any alphabet
#   A round                the rules of the game
#   Entries and names      what a list may hold
#   The text of a list     reading and writing the .HM and .txt formats
#   Files                  finding lists, and saving them safely
#   The current list       how opening, editing and saving change it (pure again)
#   Consoles               how the screens reach the player
#   Screens                the Main Menu and its six choices
#   Starting and stopping  flags, signals, and the rescue of unsaved work

from __future__ import annotations

import argparse
import contextlib
import enum
import errno
import io
import math
import os
import random
import re
import shutil
import signal
import sys
import tempfile
import textwrap
import time
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import accumulate, count, zip_longest
from pathlib import Path
from types import BuiltinFunctionType
from typing import NamedTuple, NoReturn, Union

__all__ = [
    "Entry",
    "ListError",
    "Round",
    "WordList",
    "find_lists",
    "format_list",
    "main",
    "make_entry",
    "make_guess",
    "mask",
    "new_round",
    "parse_list",
    "read_list",
    "save_list",
    "unused_letters",
    "word_lengths",
]
# Other names without an underscore are shared with addons/, and can change in any release.

TITLE = "THE COMPUTERIZED HANGMAN PROGRAM"
MAX_ENTRY_LENGTH = 20
_MAX_MARKS = 80  # accents and vowel signs in an entry, which do not count as characters
_MAX_TYPED_HINT_LENGTH = 200
MAX_NAME_LENGTH = 8
MAX_ENTRIES = 60
MAX_LISTS = 60
MAX_MISTAKES = 6
_MAX_FILE_BYTES = 1_000_000
_COLUMN_HEIGHT = 20
_SECONDS_BEFORE_RETRIES = 0.05, 0.1, 0.2, 0.4
_SECONDS_TO_WAIT_FOR_LOCK = 10

_BUNDLED_LISTS = Path(__file__).resolve().with_name("wordlists")
_IMPORTER = "the importer (python -m addons.importer, or hangman-import)"

# The first and last letter of each alphabet in Unicode. Arabic comes in two runs.
_ALPHABETS = "AZ", "ΑΩ", "АЯ", "ԱՖ", "აჰ", "अह", "กๅ", "あん", "アン", "את", "ءغ", "في"
_PLAIN_FORMS = str.maketrans("ЁЀЍךםןףץٱةى", "ЕЕИכמנפצاهي")  # Й is a letter of its own.
_SAME_LETTERS = str.maketrans("ẞکی", "ßكي")  # Persian and Arabic keyboards differ in two letters.
_WRITTEN_OUT = str.maketrans({"ß": "SS", "ẞ": "SS", "Æ": "AE", "Œ": "OE", "Þ": "TH"})
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_INVISIBLE = re.compile("[\xad\u061c\u200b\u200e\u200f\u2060\ufeff]")
_PILE_OF_MARKS = re.compile(r"(?<![^\w\0-\x7f])[^\w\0-\x7f]{200}")
_EDITING_KEY = re.compile(r"\x1b[\[O][0-9;]*[A-DFH]|\x1b\[[1-8](;\d+)?~")  # arrows, Ins, Del...
_SPACES = re.compile(r"[^\S\x00-\x1f\x85]+")
DEVICE_NAME = re.compile(r"CON|PRN|AUX|NUL|COM\d|LPT\d")
LIST_MARKER = re.compile(
    r"^\s*(?:\(?\d+(?:\.?\)|\.(?!\d)|:\s|\s[-\u2013]\s|\t)"  # 1.  1)  (1)  1:  1 -
    r"|\(?[a-z]\)\s"  # a)  (a)
    r"|[-*+\u2013\u2014]\s|[•◦▪‣●○■·\uf0b7])\s*"
)

# Each picture stands beside a map of the mistake that draws each of its marks.
_GALLOWS = r"""
  +-------+      :
  |      _|_     :         1 1
  |     /o o\    :        12 21
  |     \_~_/    :        11211
  |      _|_     :         434
  |     |   |    :        4   4
  |     |___|    :        44444
  |      / \     :         6 5
==+==  _/   \_   :       66   55
"""
_SNOWMAN = r"""
 *     ___       :       666
     _|___|_   * :     6666666
      (o o)      :      34 43
  \   ( > )   /  :  5   3 4 3   5
   \_(  :  )_/   :   552  2  255
     (  :  )     :     2  2  2
*   (       )    :    1       1
    (_______)  * :    111111111
~~~~~~~~~~~~~~~~~:
"""


class ListError(ValueError):
    """An entry, a name or a file was refused. The message says why, in a teacher's words."""


class Entry(NamedTuple):
    text: str
    hint: str = ""


class WordList(NamedTuple):
    entries: tuple[Entry, ...] = ()
    notes: tuple[str, ...] = ()  # the file's lines that start with "# "
    notices: tuple[str, ...] = ()  # what was assumed or left out in reading the file
    complete: bool = True  # False if lines of the file were left out


_Words = Union[WordList, Iterable[Union[Entry, str]]]  # A plain string can stand for an entry.


class Round(NamedTuple):
    """One word being guessed. new_round starts one, and make_guess gives the next state."""

    answer: str  # in capitals
    hint: str  # with the answer blanked
    alphabet: str  # the letters on offer
    separate: str  # accented letters that are letters of their own
    guessed: str = ""
    mistakes: int = 0
    won: bool = False

    @property
    def over(self) -> bool:
        return self.won or self.mistakes == MAX_MISTAKES


# Letters


def is_letter(char: str) -> bool:
    """Modifier letters are left out: the one in Hawaiʻi is an apostrophe to a pupil."""
    return len(char) == 1 and unicodedata.category(char) in ("Lu", "Ll", "Lt", "Lo")


def is_mark(char: str) -> bool:
    return unicodedata.category(char).startswith("M")


def _script(letter: str) -> str:
    """The name of a letter's alphabet. Korean syllables are kept apart from their parts."""
    return "KOREAN" if "가" <= letter <= "힣" else unicodedata.name(letter, "").partition(" ")[0]


def _capital(char: str, separate: str = "") -> str:
    """The capital as one character, so ß stays ß. If İ is a letter, it is the capital of i."""
    if char == "i" and "İ" in separate:
        return "İ"
    return char.upper() if len(char.upper()) == 1 else char


def _capitals(text: str, separate: str) -> str:
    return "".join(_capital(char, separate) for char in text)


@cache
def _key_for(letter: str, separate: str = "") -> str:
    """The guess that finds a letter. A letter in `separate` is found only by itself.

    >>> [_key_for(letter) for letter in "éøßόй"]
    ['E', 'O', 'S', 'Ο', 'Й']
    >>> _key_for("ñ"), _key_for("ñ", separate="Ñ")
    ('N', 'Ñ')
    """
    capital = _capital(letter.translate(_SAME_LETTERS), separate)
    base = unicodedata.normalize("NFKD", capital)[0].upper()[0]
    if capital in separate:
        return capital
    if _script(base) != "LATIN":
        sheds_marks = _script(base) in ("GREEK", "HEBREW", "ARABIC")
        return (base if sheds_marks else capital).translate(_PLAIN_FORMS)
    # Unicode's name has the plain letter: LATIN CAPITAL LETTER L WITH STROKE.
    name = unicodedata.name(base).partition(" WITH ")[0].split()[-1]
    return {"ETH": "D", "ENG": "N", "SCHWA": "E"}.get(name, name[0])


def _separate_letters(word_list: WordList) -> str:
    """The letters that a list's notes set apart from their plain forms.

    >>> _separate_letters(WordList(notes=("# Unit 1", "# letters: ñ, ç")))
    'ÑÇ'
    """
    named = ""
    for note in word_list.notes:
        label, _, letters = note.partition(":")
        if label.lower().split() == ["#", "letters"]:
            named += letters
    return "".join(_capital(char) for char in named.replace("ı", "İ") if is_letter(char))


def _spelling(text: str, separate: str = "") -> str:
    """What is left of a text with case, accents, spaces and punctuation set aside.

    >>> _spelling("L'été 2")
    'LETE2'
    """
    kept = (char for char in text if is_letter(char) or char.isdigit())
    return "".join(_key_for(char, separate) for char in kept)


def _spellings(text: str, separate: str) -> set[str]:
    """An answer may be typed with one key for each blank, or written out.

    >>> sorted(_spellings("cœur", ""))
    ['COEUR', 'COUR']
    """
    capitals = _capitals(text, separate)
    return {_spelling(form, separate) for form in (capitals, capitals.translate(_WRITTEN_OUT))}


def _sort_key(text: str) -> tuple[list[str], str]:
    words = text.upper().translate(_WRITTEN_OUT).split()
    return [_spelling(word) for word in words], text


# A round


def new_round(entry: Entry | str, word_list: _Words | None = None) -> Round:
    """Start guessing an entry. Its list, if given, decides which letters are on offer."""
    entry, word_list = _as_list([entry]).entries[0], _as_list(word_list or ())
    separate = _separate_letters(word_list)
    used = entry.text + separate + "".join(other.text for other in word_list.entries)
    hint = _without_answer(entry.hint, entry.text, separate)
    return Round(_capitals(entry.text, separate), hint, _alphabet(used, separate), separate)


def _alphabet(used: str, separate: str) -> str:
    """Every alphabet in use is offered whole, because a few letters would give the answer away."""
    keys = {_key_for(char, separate) for char in set(used) if is_letter(char)}
    for ends in _ALPHABETS:
        first, last = ends[0], ends[1]
        if _script(first) in map(_script, keys):
            chars = map(chr, range(ord(first), ord(last) + 1))
            keys |= {_key_for(char) for char in chars if is_letter(char)}
    return "".join(sorted(keys, key=_sort_key))


def _without_answer(hint: str, answer: str, separate: str) -> str:
    """Blank the answer in a hint, and its longest word. Under four letters, only as a whole word.

    >>> _without_answer("A football is one", "ball", "")
    'A foot____ is one'
    >>> _without_answer("Cats catch mice", "cat", "")
    '____s catch mice'
    """
    if not _spelling(answer):
        return hint
    pattern = "|".join(_pattern_for(text, separate) for text in (answer, *_longest_words(answer)))
    # The search runs over the hint's keys. `places` leads from each key back into the hint.
    places = [place for place, char in enumerate(hint) if not is_mark(char)] + [len(hint)]
    shown, done = "", 0
    for found in re.finditer(pattern, _keys(hint, separate)):
        shown += hint[done : places[found.start()]] + "____"
        done = places[found.end()]
    return shown + hint[done:]


def _longest_words(answer: str) -> list[str]:
    """The words outside brackets that have the most letters: "borrow", in "to borrow (money)"."""
    words = re.split(r"[(\[{（].*?[)\]}）]|[\s/,;]", answer)
    letters = {word: sum(map(is_letter, word)) for word in words}
    return [word for word in letters if 0 < letters[word] == max(letters.values())]


def _keys(text: str, separate: str) -> str:
    """The text without its marks, and with each letter as the guess that finds it."""
    chars = [char for char in text if not is_mark(char)]
    return "".join(_key_for(char, separate) if is_letter(char) else char for char in chars)


def _pattern_for(answer: str, separate: str) -> str:
    """Matches the answer's keys, with any punctuation between its words."""
    spellings = []
    for form in answer, answer.translate(_WRITTEN_OUT):
        words = re.findall(r"\w+", _keys(form, separate))
        spellings.append(r"\W{0,9}".join(words))
    pattern = "|".join(spellings)
    # Alphabets with capitals put spaces between words. Chinese and Thai do not.
    has_capitals = _capitals(answer, "") != answer.lower()
    if has_capitals and len(_spelling(answer)) < 4:
        return rf"\b(?:{pattern})(?=(E?S)?\b)"  # a whole word, or its plural
    return pattern


def make_guess(state: Round, text: str) -> Round:
    """Guess a letter or the whole answer. Anything else leaves the round as it was."""
    if state.over:
        return state
    text = tidy(text)
    if _spellings(text, state.separate) & _spellings(state.answer, state.separate):
        return state._replace(won=True)
    key = _guessable_key(state, text)
    if not key or key in state.guessed:
        return state
    needed = {_key_for(char, state.separate) for char in state.answer if is_letter(char)}
    guessed = state.guessed + key
    mistakes = state.mistakes if key in needed else state.mistakes + 1
    return state._replace(guessed=guessed, mistakes=mistakes, won=needed <= set(guessed))


def _guessable_key(state: Round, text: str) -> str:
    """The key for one letter of an alphabet in play, with any marks on it. Otherwise ""."""
    if not is_letter(text[:1]) or not all(map(is_mark, text[1:])):
        return ""
    key = _key_for(text[0], state.separate)
    return key if _script(key) in map(_script, state.alphabet) else ""


def is_hidden(state: Round, char: str) -> bool:
    """Whether a character of the answer is still to be found. A finished round hides none."""
    if state.over or not is_letter(char):
        return False
    return _key_for(char, state.separate) not in state.guessed


def mask(state: Round, blank: str = "-") -> str:
    """The answer with a dash for each letter that is still hidden.

    >>> mask(make_guess(new_round(Entry("élève")), "e"))
    'É-È-E'
    """
    shown = ""
    for char in state.answer:
        if is_hidden(state, char):
            shown += blank
        elif not (is_mark(char) and shown.endswith(blank)):  # A mark hides with its letter.
            shown += char
    return shown


def unused_letters(state: Round) -> str:
    return "".join(letter for letter in state.alphabet if letter not in state.guessed)


def word_lengths(text: str) -> str:
    """The count that a crossword gives.

    >>> word_lengths("4TH OF JULY"), word_lengths("X-RAY")
    ('(3,2,4)', '(1-3)')
    """
    counts = []
    for word in text.split():
        parts = [_spelling(part) for part in re.split("[-\u2010-\u2014]", word)]
        if any(parts):
            counts.append("-".join(str(len(part)) for part in parts if part))
    return f"({','.join(counts)})"


# Entries and names


def tidy(text: str) -> str:
    """Compose accents (NFC), and drop stray spaces and invisible characters."""
    text = _SPACES.sub(" ", _INVISIBLE.sub("", text))
    if len(text) >= 200 and not text.isascii() and _PILE_OF_MARKS.search(text):
        return text.strip()  # Composing takes minutes for thousands of marks on one letter.
    return unicodedata.normalize("NFC", text.strip())


def printable(text: object) -> str:
    """Keep control characters in a name or a file from reaching the terminal."""
    return _CONTROL.sub("?", _INVISIBLE.sub("", str(text)))


def make_entry(text: str, hint: str = "") -> Entry:
    """Tidy a word or phrase and its hint. A ListError says why it cannot be an entry."""
    text = tidy(text)
    if _CONTROL.search(text):
        raise ListError("it holds a tab or another control character")
    if "\ufffd" in text:
        raise ListError("it holds a character that could not be read")
    marks = sum(map(is_mark, text))
    if len(text) - marks > MAX_ENTRY_LENGTH:
        raise ListError(f"it is over the limit of {MAX_ENTRY_LENGTH} characters")
    if marks > _MAX_MARKS:
        raise ListError(f"it is over the limit of {_MAX_MARKS} accents and vowel signs")
    if not any(map(is_letter, text)):
        raise ListError("it has no letter to guess")
    if text.startswith("# "):
        raise ListError('it starts with "# ", which marks a note')
    return Entry(text, tidy(_CONTROL.sub(" ", hint)))


def _as_list(words: _Words) -> WordList:
    if isinstance(words, WordList):
        return words._replace(entries=_as_list(words.entries).entries)
    words = [words] if isinstance(words, str) else words
    return WordList(tuple(make_entry(word) if isinstance(word, str) else word for word in words))


def _parse_entry(line: str) -> Entry:
    text, _, hint = line.partition("\t")
    return make_entry(text, hint)


def _with_hint(entry: Entry, hint: str) -> Entry:
    if _CONTROL.search(hint) or "\ufffd" in hint:
        raise ListError("it holds a control character, or one that could not be read")
    if len(hint) > _MAX_TYPED_HINT_LENGTH:
        raise ListError(f"it is over the limit of {_MAX_TYPED_HINT_LENGTH} characters")
    return make_entry(entry.text, "" if hint == "-" else hint)


def _identity(entry: Entry) -> str:
    """The key by which repeated entries are found. casefold would confuse Maße with Masse."""
    return entry.text.lower()


def _with_entry(entries: Sequence[Entry], entry: Entry) -> tuple[Entry, ...]:
    if _identity(entry) in map(_identity, entries):
        raise ListError("it is already in the list")
    if len(entries) >= MAX_ENTRIES:
        raise ListError(f"the list is at its limit of {MAX_ENTRIES} entries")
    return _alphabetical([*entries, entry])


def _alphabetical(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    return tuple(sorted(entries, key=lambda entry: _sort_key(entry.text)))


def make_name(text: str) -> str:
    """A list's name in capitals, or a ListError that says what a name may be."""
    if not re.fullmatch(f"[A-Za-z0-9-]{{1,{MAX_NAME_LENGTH}}}", text):
        raise ListError(f"a name is 1 to {MAX_NAME_LENGTH} letters (A to Z), digits and dashes")
    if DEVICE_NAME.fullmatch(text.upper()):
        raise ListError("Windows keeps that name for a device")
    return text.upper()


def plural(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(items: Sequence[object], most: int = 60) -> str:
    more = f" and {len(items) - most} more" if len(items) > most else ""
    return ", ".join(map(str, items[:most])) + more


def clipped(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[: length - 3]}..."


# The text of a list


def decode(data: bytes) -> tuple[str, str]:
    """A file's text, and its encoding: UTF-8, UTF-16, UTF-32, or else Windows-1252."""
    if wide := _wide_encoding(data):
        return data.decode(wide, "replace"), wide
    with contextlib.suppress(UnicodeDecodeError):
        return data.decode("utf-8-sig"), "UTF-8"
    if b"\0" in data:
        raise ListError("it is not a text file")
    # Line by line, because a file that two programs have written to can be in two encodings.
    lines, guessed = [], []
    for line in data.splitlines():
        try:
            lines.append(line.decode("utf-8-sig"))
        except UnicodeDecodeError:
            lines.append(line.removeprefix(b"\xef\xbb\xbf").decode("cp1252", "replace"))
            guessed.append(lines[-1])
    if not _looks_western("\n".join(guessed)):
        raise ListError(
            "it is not UTF-8, and as Windows-1252 it would be mostly accented letters. "
            f"Save it as UTF-8, or give --encoding to {_IMPORTER}"
        )
    return "\n".join(lines), "Windows-1252"


def _wide_encoding(data: bytes) -> str:
    if data.startswith((b"\xff\xfe\0\0", b"\0\0\xfe\xff")):
        return "UTF-32"
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return "UTF-16"
    if b"\0" not in data:
        return ""
    # With no byte order mark, UTF-16 shows in the zero byte that goes with each line end.
    guess = "UTF-16-LE" if data[1::2].count(0) > data[::2].count(0) else "UTF-16-BE"
    text = data.decode(guess, "replace")
    paired, ends = text.count("\n") + text.count("\r"), data.count(b"\n") + data.count(b"\r")
    likely = 2 * paired > ends if ends else 2 * data.count(0) > len(text)
    return guess if likely and "\0" not in text else ""


def _looks_western(text: str) -> bool:
    """Western words have few accents. Russian that is misread as Western is all accents."""
    accented = "[^\x00-\x7f\xa0]"
    runs = re.findall(f"(?<![A-Za-z]){accented}{{3,}}(?![A-Za-z])", text)
    return 2 * sum(map(len, runs)) <= len(re.findall(accented, text))


def split_lines(text: str) -> list[str]:
    """DOS ends a file with Ctrl-Z. str.splitlines would also break at control characters."""
    return re.split("\n|\r\n|\r\r\n|\r", text.rstrip("\x1a"))


def is_note(line: str) -> bool:
    return line == "#" or line.startswith("# ")


def unquoted(cell: str) -> str:
    """Drop the quotes that a spreadsheet puts around a cell."""
    inside = cell[1:-1]
    is_quoted = len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in inside.replace('""', "")
    return inside.replace('""', '"') if is_quoted else cell


def _without_markup(line: str) -> str:
    """Drop numbering or a bullet, and the quotes in a row of cells.

    >>> [_without_markup(line) for line in ("1. one", "- two", "-ing", "3.14 pie")]
    ['one', 'two', '-ing', '3.14 pie']
    """
    line = LIST_MARKER.sub("", line)
    return "\t".join(map(unquoted, line.split("\t"))) if "\t" in line else line


def _table_separator(lines: Iterable[str]) -> str | None:
    """A separator that stands in most of the lines, before any tab.

    >>> _table_separator(["chat = cat", "chien = dog", "oui, merci"])
    '='
    """
    texts = [line.partition("\t")[0] for line in lines]
    for separator in ";", "|", "=", " : ", ",":
        if sum(separator in text for text in texts) > len(texts) / 2:
            return separator
    return None


def parse_list(data: bytes, *, plain_text: bool = False) -> WordList:
    """Read the bytes of a .HM file or, with `plain_text`, of a .txt file. Raises ListError."""
    text, encoding = decode(data)
    notes, lines = [], {}
    for number, line in enumerate(map(tidy, split_lines(text)), start=1):
        if is_note(line):
            notes.append(line)
            continue
        if plain_text:
            line = _without_markup(line)
        if line:
            lines[number] = line
    if plain_text and (separator := _table_separator(lines.values())):
        raise ListError(f'it is a table, with "{separator}" in most lines. Use {_IMPORTER}')

    entries, left_out = _collect_entries(lines)
    notices = [
        f"Left out {'line' if len(numbers) == 1 else 'lines'} {listed(numbers)}: {why}."
        for why, numbers in left_out.items()
    ]
    if encoding == "Windows-1252":
        notices.insert(0, "The file is not UTF-8, so it was read as Windows-1252.")
    return WordList(entries, tuple(notes), tuple(notices), complete=not left_out)


def _collect_entries(lines: dict[int, str]) -> tuple[tuple[Entry, ...], dict[str, list[int]]]:
    """The entries in the file's order, and the numbers of the lines left out for each reason."""
    entries: dict[str, Entry] = {}
    left_out: dict[str, list[int]] = {}
    for number, line in lines.items():
        try:
            merge_entry(entries, _parse_entry(line))
        except ListError as problem:
            left_out.setdefault(str(problem), []).append(number)
    return tuple(entries.values()), left_out


def merge_entry(entries: dict[str, Entry], entry: Entry) -> bool:
    """Add an entry under its identity, and say if it was new. A repeat can only add a hint."""
    first = entries.setdefault(_identity(entry), entry)
    if entry.hint and entry.hint != first.hint:
        if first.hint:
            raise ListError("it repeats an entry, with another hint")
        entries[_identity(entry)] = Entry(first.text, entry.hint)
    return first is entry


def format_list(word_list: _Words) -> str:
    """The text of a .HM file: the notes, then one entry a line, with a tab before any hint."""
    word_list = _as_list(word_list)
    lines = [f"{text}\t{hint}" if hint else text for text, hint in word_list.entries]
    return "".join(f"{line}\n" for line in (*word_list.notes, *lines))


# Files


def _is_plain_text(path: Path) -> bool:
    return path.suffix.lower() != ".hm"


def list_name(path: Path) -> str:
    """STATES for states.hm, but a text file's whole name."""
    return tidy(printable(path.name if _is_plain_text(path) else path.stem.upper()))


def cause(problem: Exception) -> str:
    return printable(getattr(problem, "strerror", None) or problem)


@contextlib.contextmanager
def as_list_error() -> Iterator[None]:
    """Turn the system's complaint about a file into a ListError."""
    try:
        yield
    except OSError as problem:
        raise ListError(cause(problem)) from problem
    except UnicodeEncodeError as problem:
        raise ListError("the locale allows no such letters in a file's name") from problem


@as_list_error()
def find_lists(folder: str | Path) -> list[Path]:
    """The .HM and .txt files of a folder, in alphabetical order. A missing folder has none."""
    try:
        paths = [path for path in Path(folder).iterdir() if not path.name.startswith(".")]
    except FileNotFoundError:
        return []
    lists = [path for path in paths if path.suffix.lower() in (".hm", ".txt")]
    return sorted(filter(os.path.isfile, lists), key=lambda path: _sort_key(list_name(path)))


def find_named(paths: Iterable[Path], name: str) -> Path | None:
    """The list that is shown under a name, or whose file has it, in any letter case."""
    wanted = tidy(name).upper()
    found = [path for path in paths if wanted in (list_name(path), tidy(path.name).upper())]
    same_case = [path for path in found if name in (path.name, path.stem)]
    return next(iter(same_case or found), None)


def path_of(name: str, folder: Path) -> Path:
    if path := find_named(find_lists(folder), name):
        return path
    raise ListError(f"there is no such list in {folder}")


@as_list_error()
def read_list(path: str | Path) -> WordList:
    """Read a .HM or .txt file, with its entries in the file's order. Raises ListError."""
    with open(path, "rb") as file:
        data = file.read(_MAX_FILE_BYTES + 1)
    if len(data) > _MAX_FILE_BYTES:
        raise ListError("it is over the limit of 1 MB")
    return parse_list(data, plain_text=_is_plain_text(Path(path)))


@as_list_error()
def save_list(path: str | Path, word_list: _Words) -> None:
    """Write a .HM file whole, or raise ListError and leave what was there."""
    if _is_plain_text(Path(path)):
        raise ListError("only .HM files are ever written")
    word_list = _as_list(word_list)
    entries = tuple(make_entry(*entry) for entry in word_list.entries)
    if not all(re.fullmatch("#( [^\r\n]*)?", note) for note in word_list.notes):
        raise ListError('a note is one line that starts with "# "')
    data = format_list(word_list._replace(entries=entries)).encode("utf-8", "replace")
    if len(data) > _MAX_FILE_BYTES:
        raise ListError("it would be over the limit of 1 MB")
    write_atomically(Path(path), data)


def write_atomically(path: Path, data: bytes) -> None:
    """Write a draft beside the file, and swap it in only when all of it is on the disk."""
    path = Path(os.path.realpath(path))
    if path.exists() and not path.is_file():
        raise OSError("it is a folder or a device, not a file")
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError("the file is read-only")
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _copy_permissions(path, draft)
        replace_patiently(draft, path)
    finally:
        _remove_if_possible(draft)


def replace_patiently(source: Path, target: Path) -> None:
    """Windows cannot replace a file while a pupil's program reads it, but that is soon over."""
    for seconds in _SECONDS_BEFORE_RETRIES:
        try:
            os.replace(source, target)
            return
        except PermissionError:
            time.sleep(seconds)
    os.replace(source, target)


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Let one program at a time save in a folder. The system frees the lock after a crash.

    Where a drive has no locks, the save goes ahead without one.
    """
    with contextlib.ExitStack() as release:
        with contextlib.suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            if sys.platform == "win32":
                import msvcrt

                lock = folder / ".lock"  # Windows can lock only a file.
                release.callback(_remove_if_possible, lock)
                descriptor = os.open(lock, os.O_CREAT | os.O_RDWR)
                release.callback(os.close, descriptor)
                give_up_at = time.monotonic() + _SECONDS_TO_WAIT_FOR_LOCK
                while time.monotonic() < give_up_at:
                    with contextlib.suppress(OSError):  # Somebody else has it.
                        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
                        break
                    time.sleep(0.05)
            else:
                import fcntl

                descriptor = os.open(folder, os.O_RDONLY)
                release.callback(os.close, descriptor)
                fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield


def _remove_if_possible(path: Path) -> None:
    with contextlib.suppress(OSError):
        path.unlink()


def _held_by(path: Path) -> WordList | None:
    """The list that a file holds now. None if there is no file, or no list in it."""
    try:
        return read_list(path) if os.path.isfile(path) else None
    except ListError:
        return None


def _copy_permissions(old: Path, new: Path) -> None:
    """Keep what the system allows: a USB stick has no modes, and only root can set an owner."""
    with contextlib.suppress(OSError, AttributeError):  # Windows has no chown.
        shutil.chown(new, group=old.stat().st_gid)
        shutil.chown(new, user=old.stat().st_uid)
    with contextlib.suppress(OSError):
        shutil.copymode(old, new)


def _save_rescue_file(folder: Path, word_list: WordList) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    taken = {name.upper() for name in os.listdir(folder)}
    for number in count(1):
        path = folder / f"RESCUE-{number}.HM"
        with contextlib.suppress(FileExistsError):
            if path.name not in taken:
                path.touch(exist_ok=False)  # Claim the name: a whole class may share the folder.
                break
    try:
        save_list(path, word_list)
    except ListError:
        path.unlink()
        raise
    return path


def user_folder(xdg_variable: str, xdg_default: str) -> Path:
    """Where this user's data or settings belong."""
    chosen, usual = os.environ.get(xdg_variable, ""), xdg_default
    if sys.platform == "win32":
        chosen, usual = os.environ.get("APPDATA", ""), "AppData/Roaming"
    elif sys.platform == "darwin":
        usual = "Library/Application Support"
    # The XDG specification says to ignore a relative path.
    return Path(chosen if os.path.isabs(chosen) else os.path.expanduser(f"~/{usual}"), "hangman")


def default_folder() -> Path:
    """wordlists/ beside the script. An installed copy uses a folder that a reinstall spares."""
    if _BUNDLED_LISTS.parent.name not in ("site-packages", "dist-packages"):
        return _BUNDLED_LISTS
    folder = user_folder("XDG_DATA_HOME", ".local/share") / "wordlists"
    if not os.path.exists(folder):
        try:
            draft = shutil.copytree(_BUNDLED_LISTS, folder.with_suffix(".tmp"), dirs_exist_ok=True)
            os.replace(draft, folder)
        except OSError as problem:
            warn(f"Could not put the bundled lists in {folder}: {cause(problem)}.")
    return folder


@as_list_error()
def _parse_folder(text: str) -> Path:
    """A folder as people type or paste it: in quotes, from ~, or a bare drive such as B:."""
    text = text.strip()
    if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'":
        text = text[1:-1]
    if re.search("[\x00-\x1f]", text):
        raise ListError("it holds a control character")
    if re.match(r"[A-Za-z]:($|\\)", text):
        if os.name != "nt":
            raise ListError("drive letters work only on Windows")
        text += "\\"
    try:
        folder = Path(os.path.abspath(os.path.expanduser(text)))
    except FileNotFoundError as problem:
        raise ListError("the working folder has been removed, so give the whole path") from problem
    if os.path.exists(folder) and not os.path.isdir(folder):
        raise ListError("it is a file, not a folder")
    return folder


def _bytes_free(folder: Path) -> int:
    for place in folder, *folder.parents:
        with contextlib.suppress(OSError):
            return shutil.disk_usage(place).free
    return 0


# The current list


class _CurrentList(NamedTuple):
    """The list in hand. The functions below give the next one after each kind of change."""

    word_list: WordList | None = None
    source: Path | None = None  # None until a new list is saved
    unsaved: bool = False
    last_seen: Mapping[str, WordList] = {}  # what its files held, by their real paths

    @property
    def entries(self) -> tuple[Entry, ...]:
        return self.word_list.entries if self.word_list else ()


def _opened(word_list: WordList, source: Path, real_path: str) -> _CurrentList:
    in_order = word_list._replace(entries=_alphabetical(word_list.entries))
    return _CurrentList(in_order, source, last_seen={real_path: word_list})


def _started_anew(current: _CurrentList) -> _CurrentList:
    return _CurrentList(WordList(), last_seen=current.last_seen)


def _edited(current: _CurrentList, entries: tuple[Entry, ...]) -> _CurrentList:
    """A list that was emptied has nothing to save, so it does not count as unsaved."""
    word_list = (current.word_list or WordList())._replace(entries=entries)
    return current._replace(word_list=word_list, unsaved=bool(entries))


def _saved(current: _CurrentList, source: Path, real_path: str) -> _CurrentList:
    assert current.word_list
    written = WordList(current.entries, current.word_list.notes)
    return _CurrentList(written, source, last_seen={**current.last_seen, real_path: written})


def _summary(current: _CurrentList, name_of: Callable[[Path], str] = list_name) -> str:
    if current.word_list is None:
        return f"Current List: {'':<12}  Number of words:"
    name = name_of(current.source) if current.source else "(new list)"
    if current.unsaved:
        name += " (not saved)"
    return f"Current List: {name:<12}  Number of words: {len(current.entries)}"


# Consoles


class Action(enum.Enum):
    """What the player means to do, whatever was typed or pressed for it."""

    CHOOSE = enum.auto()
    BACK = enum.auto()
    TEACHER = enum.auto()
    QUIT = enum.auto()
    EDIT = enum.auto()
    INSERT = enum.auto()
    DELETE = enum.auto()
    HINT = enum.auto()
    GUESS = enum.auto()
    SKIP = enum.auto()


class Page(NamedTuple):
    title: str
    heading: Sequence[str] = ()
    rows: Sequence[str] = ()  # The console numbers them from 1.
    hints: Sequence[str] | None = None  # one for each row, where the rows are entries
    selected: int = 0  # where a highlighter starts


class Scene(NamedTuple):
    """A round, and what else a console needs to show it."""

    state: Round
    word_list: WordList
    title: str  # such as "Word 2 of 20"
    earlier_wins: int
    art: str
    status: str = ""  # what the last guess did
    hint_asked: bool = False
    skipped: bool = False

    @property
    def over(self) -> bool:
        return self.skipped or self.state.over

    def holder(self, blank: str = "-") -> str:
        """The answer, spaced out, with a blank for each hidden letter."""
        shown = self.state.answer if self.over else mask(self.state, blank)
        return "".join(char if is_mark(char) else f" {char}" for char in shown).strip()

    def picture(self) -> list[str]:
        rows = []
        for line in self.art.strip("\n").split("\n"):
            marks, _, steps = line.rpartition(":")
            row = ""
            for mark, step in zip_longest(marks, steps, fillvalue=" "):
                is_to_come = step.isdigit() and int(step) > self.state.mistakes
                row += " " if is_to_come else mark
            rows.append(row)
        return rows

    def tally(self) -> list[str]:
        score = self.earlier_wins + 1 if self.state.won else self.earlier_wins
        return [self.title, f"Score: {score}", f"Mistakes: {self.state.mistakes} of {MAX_MISTAKES}"]

    def hint(self) -> str:
        if not self.hint_asked:
            return ""
        return f"Hint: {self.state.hint}" if self.state.hint else "This word has no hint."


def text_width(text: str) -> int:
    """Terminal columns: an accent takes none, and a Chinese character takes two.

    >>> text_width("cafe\\u0301"), text_width("小猫")
    (4, 4)
    """
    return sum(
        2 if unicodedata.east_asian_width(char) in ("W", "F") else 1
        for char in text
        if unicodedata.category(char) not in ("Mn", "Me", "Cf")
    )


def pad(text: str, width: int) -> str:
    return text + " " * (width - text_width(text))


def numbered(rows: Sequence[str]) -> list[str]:
    return [f"{number:>2}) {row}" for number, row in enumerate(rows, start=1)]


def wrapped(text: str, width: int) -> list[str]:
    """Break a text at its spaces. Wide characters take two columns, so fewer fit on a line."""
    most = width // 2 if text_width(text) > max(width, len(text)) else width
    return textwrap.wrap(text, most, break_long_words=False, break_on_hyphens=False) or [""]


def _format_rows(rows: Sequence[str], height: int = _COLUMN_HEIGHT, width: int = 26) -> list[str]:
    """Rows in columns, which grow wider or longer than asked if they must."""
    cells = numbered(rows)
    width = max(width, 2 + max(map(text_width, cells), default=0))
    height = max(height, math.ceil(len(cells) / max(1, 80 // width)))
    lines = (cells[top::height] for top in range(min(height, len(cells))))
    return ["".join(pad(cell, width) for cell in line).rstrip() for line in lines]


# For each action: what to type for it, where a group is a row's number, and how to say so.
_COMMANDS = {
    Action.CHOOSE: (r"(\d{1,9})", "a number"),
    Action.TEACHER: ("t|\x01", "T for the teacher's choices"),
    Action.QUIT: ("q|quit", "Q to quit"),
    Action.EDIT: (r"(?:e|edit) ?(\d{0,9})", "E n to edit"),
    Action.INSERT: (r"i|ins|\x1b\[2~", "I to insert"),  # The last is the Ins key.
    Action.DELETE: (r"(?:d|del|\x1b\[3~) ?(\d{0,9})", "D n to remove"),  # and the Del key
    Action.HINT: (r"(?:h|hint) ?(\d{0,9})", "H n for a hint"),
    Action.BACK: ("|\x1b", "Enter to go back"),
}
PLAY_COMMANDS = {"/hint": Action.HINT, "/skip": Action.SKIP, "/menu": Action.BACK}
_FULL_SCREEN_KEYS = "The arrow keys, Ins and Del work in python -m addons.classroom."


class LineConsole:
    """Typed lines, over plain stdin and stdout. The other consoles override these methods."""

    def __init__(self) -> None:
        self._page = Page("")
        self._explained = ""  # the prompt whose instructions are already on screen

    def show(self, page: Page) -> None:
        """Put up the page that choose, ask, confirm and pause then refer to."""
        self._page = page
        print("", page.title, *page.heading, *_format_rows(page.rows), sep="\n")

    def choose(self, actions: Sequence[Action]) -> tuple[Action, int]:
        """Wait for one of the actions, and give it with its row, counted from 0."""
        self._explained = ""
        usage = f"Type {', '.join(_COMMANDS[action][1] for action in actions)}."
        keys = ["E=Edit, Ins=insert new words, Del=remove word"] if Action.EDIT in actions else []
        while True:
            line = tidy(self._input("Choice: ", [*keys, usage]))
            for action in actions:
                if match := re.fullmatch(_COMMANDS[action][0], line.lower()):
                    break
            if not match:
                self._reject(line, usage)
            elif not match.groups():
                return action, 0
            elif not match[1]:
                self.notify(f"A number must follow, as in {action.name[0]} 1.")
            elif 1 <= int(match[1]) <= len(self._page.rows):
                return action, int(match[1]) - 1
            else:
                self.notify(f"There is no number {int(match[1])}.")

    def _reject(self, line: str, usage: str) -> None:
        is_key = _EDITING_KEY.search(line)
        self.notify(f"{usage} {_FULL_SCREEN_KEYS}" if is_key else f"Not a choice. {usage}")

    def ask(self, prompt: str, initial: str = "", *, many: bool = False) -> str | None:
        """Take a line of text, or None to cancel. With `many`, more lines are welcome."""
        instructions = [f"Now: {initial}"] if initial else []
        instructions.append("An empty line ends." if many else "An empty line cancels.")
        line = self._read(prompt, "Type it again, and correct it with Backspace.", instructions)
        line = line.replace("\ufeff", "").strip()
        return None if line in ("", "\x1b") else line

    def refuse(self, text: str, reason: str) -> None:
        """Say why the text just given cannot be used. The same question follows."""
        self.notify(f'Cannot use "{text}": {reason}.')

    def confirm(self, question: str) -> bool:
        while True:
            answer = tidy(self._read(f"{question} (y/n) ", "Type y or n.")).lower()
            if answer in ("y", "yes", "n", "no", "", "\x1b"):
                return answer.startswith("y")
            self.notify("Type y or n.")

    def notify(self, message: str) -> None:
        print(message)

    def pause(self) -> None:
        """Leave time to read the page. Printed lines stay in view, so they need none."""

    def show_round(self, scene: Scene) -> None:
        if scene.status:
            self.notify(scene.status)
        beside = zip_longest(scene.picture(), scene.tally(), fillvalue="")
        lines = [f"{row}   {note}".rstrip() for row, note in beside]
        hint = [scene.hint()] if scene.hint_asked else []
        self.show(Page(f"{scene.holder()}   {word_lengths(scene.state.answer)}", lines + hint))

    def take_guess(self, scene: Scene) -> tuple[Action, str]:
        """Wait for a GUESS with its text, or for HINT, SKIP or BACK."""
        self._explained = ""
        unused = " ".join(["Unused letters:", *unused_letters(scene.state)])
        prompt = "A letter, the answer, /hint, /skip or /menu: "
        line = tidy(self._read(prompt, "Type a letter, then Enter.", [unused]))
        commands = {**PLAY_COMMANDS, "\x1bs": Action.SKIP, "\x1b": Action.BACK}  # Alt-S and Esc
        return commands.get(line.lower(), Action.GUESS), line

    def finish_round(self, scene: Scene) -> bool:
        """Show the answer, leave time to read it, and say whether to go on."""
        self.show_round(scene)
        return True

    def _read(self, prompt: str, usage: str, instructions: Sequence[str] = ()) -> str:
        """Read a line, and explain the keys that only the full screen has."""
        while _EDITING_KEY.search(line := self._input(prompt, instructions)):
            self.notify(f"{usage} {_FULL_SCREEN_KEYS}")
        return line

    def _input(self, prompt: str, instructions: Sequence[str]) -> str:
        if instructions and prompt != self._explained:
            self._explained = prompt
            print(*instructions, sep="\n")
        return input(prompt)


class _TerminalConsole(LineConsole):
    """Typed lines for a person. Old lines scroll away, so each question comes with its page."""

    def __init__(self) -> None:
        super().__init__()
        self._notices: list[str] = []
        self._refused: dict[str, list[str]] = {}  # the texts that were refused for each reason
        self._is_entering = False  # until the next choice, because a paste may still be arriving

    def show(self, page: Page) -> None:
        self._page = page

    def choose(self, actions: Sequence[Action]) -> tuple[Action, int]:
        action, row = super().choose(actions)
        if action is not Action.BACK:
            self._is_entering, self._refused = False, {}
        return action, row

    def _reject(self, line: str, usage: str) -> None:
        if not self._is_entering or _EDITING_KEY.search(line):
            super()._reject(line, usage)
        elif line:
            cause = "not a choice, and an empty line had ended the entering"
            self.refuse(printable(clipped(line, 60)), f"{cause}. To go on, type I in 5) Edit")

    def ask(self, prompt: str, initial: str = "", *, many: bool = False) -> str | None:
        self._is_entering = many
        return super().ask(prompt, initial, many=many)

    def refuse(self, text: str, reason: str) -> None:
        self._refused.setdefault(reason, []).append(f'"{text}"')

    def notify(self, message: str) -> None:
        self._notices.append(message)

    def pause(self) -> None:
        """The score is said under the next page, with the missed words that fit in 700 columns."""
        missed = self._page.rows
        most = sum(end <= 700 for end in accumulate(text_width(f"{word}, ") for word in missed))
        if self._page != score_page([]):
            self.notify(" ".join([*self._page.heading, listed(missed, most)]))

    def show_round(self, scene: Scene) -> None:
        if scene.status and not scene.state.hint:  # "No hint" is said only when it is asked for.
            scene = scene._replace(hint_asked=False)
        super().show_round(scene)
        if scene.over:
            print(*self._screen(), sep="\n")

    def take_guess(self, scene: Scene) -> tuple[Action, str]:
        while (move := super().take_guess(scene)) == (Action.GUESS, ""):
            self.notify("Type one letter or the whole answer, then Enter. /menu goes back.")
        return move

    def _input(self, prompt: str, instructions: Sequence[str]) -> str:
        unsaid = [line for line in instructions if line not in " ".join(self._notices)]
        *lines, last_line = self._screen(*unsaid, prompt)
        print(*lines, sep="\n")
        return input(f"{last_line} ")

    def _screen(self, *question: str) -> list[str]:
        """The page, the notices and the question. Each notice is said once."""
        width, height = shutil.get_terminal_size()
        refusals = [f"Cannot use {', '.join(each)}: {why}." for why, each in self._refused.items()]
        above = self._page.title, *(clipped(text, 500) for text in self._page.heading)
        below = *self._notices, *refusals, *question
        top = [line for text in above for line in wrapped(text, width - 1)]
        bottom = [line for text in below for line in wrapped(text, width - 1)]
        rows = _format_rows(self._page.rows)
        if len(top + rows + bottom) > height:
            rows = _format_rows(self._page.rows, height=1, width=0)  # in as many columns as fit
        self._notices, self._refused = [], self._refused if self._is_entering else {}
        return ["", *top, *rows, *bottom]


def _typed_console() -> LineConsole:
    """A pipe, or a test that has replaced `input`, gets each line once and in a fixed order."""
    is_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    is_typed = isinstance(input, BuiltinFunctionType)
    return _TerminalConsole() if is_terminal and is_typed else LineConsole()


# Screens


def list_row(path: Path) -> str:
    try:
        return f"{list_name(path)} ({len(read_list(path).entries)})"
    except ListError:
        return f"{list_name(path)} (cannot be read)"


class Session:
    """What the screens share during one run of the program."""

    def __init__(self, folder: Path, flags: argparse.Namespace, console: LineConsole) -> None:
        self.folder = folder
        self.console = console
        self.current = _CurrentList()
        self.teacher: bool = flags.teacher
        self.art = _SNOWMAN if flags.gentle else _GALLOWS
        self.chance = random.Random(random.random() if flags.seed is None else flags.seed)
        # The classroom add-on changes these two.
        self.list_row: Callable[[Path], str] = list_row
        self.score_page: Callable[[Sequence[Round]], Page] = score_page


def _directory(folder: Path) -> str:
    return f"Directory of {printable(folder)}   {_bytes_free(folder)} bytes free"


def _lists(session: Session) -> list[Path]:
    try:
        return find_lists(session.folder)
    except ListError as problem:
        session.console.notify(f"Cannot read the folder: {problem}. Choose 3 for another.")
        return []


def _may_discard(session: Session, deed: str) -> bool:
    question = f"The current list is not saved. {deed}, and lose the changes?"
    return not session.current.unsaved or session.console.confirm(question)


def _has_words(session: Session) -> bool:
    if session.current.entries:
        return True
    is_open = session.current.word_list is not None
    trouble = "The current list is empty." if is_open else "There is no current list."
    entering = ", or 4 to enter one" if session.teacher else ""
    session.console.notify(f"{trouble} Choose 1 to select a list{entering}.")
    return False


def _ask_until_taken(
    console: LineConsole,
    prompt: str,
    take: Callable[[str], None],
    initial: str = "",
    many: bool = False,
) -> bool:
    """Ask again while `take` raises ListError. False means cancelled, or left blank."""
    while True:
        text = console.ask(prompt, initial, many=many)
        if text is None or (not text and not initial):
            return False
        try:
            take(text)
            return True
        except ListError as problem:
            console.refuse(printable(clipped(text, 60)), str(problem))


def _menu_name(path: Path) -> str:
    """The manual's Main Menu calls STATES "States"."""
    return list_name(path) if _is_plain_text(path) else list_name(path).capitalize()


def main_menu(session: Session) -> bool:
    """Show the Main Menu, and carry out one choice. False means that it was to quit."""
    screens = {
        f"Select Word List ({plural(len(_lists(session)), 'list')} available)": _select_list,
        "Play Hangman": _play_current,
        "Change drive:path": _change_folder,
    }
    if session.teacher:
        screens["Enter New Word List"] = _enter_list
        screens["Edit Current Word List"] = _edit_list
        screens["Save Current Word List"] = _save_current
    rows = list(screens)
    session.console.show(Page(TITLE, [_summary(session.current, _menu_name)], rows))
    action, row = session.console.choose([Action.CHOOSE, Action.TEACHER, Action.QUIT])
    if action is Action.CHOOSE:
        screen = screens[rows[row]]
        screen(session)
    elif action is Action.TEACHER:
        session.teacher = not session.teacher
    elif _may_discard(session, "Quit"):
        session.current = session.current._replace(unsaved=False)
        return False
    return True


# 1) Select Word List


def _select_list(session: Session) -> None:
    actions = [Action.CHOOSE, Action.BACK]
    if session.teacher:
        actions = [Action.CHOOSE, Action.DELETE, Action.BACK]
    while paths := _lists(session):
        heading = [_directory(session.folder), _summary(session.current)]
        session.console.show(Page("Select Word List", heading, [*map(session.list_row, paths)]))
        action, row = session.console.choose(actions)
        try:
            if action is Action.CHOOSE:
                load_list(session, paths[row])
            if action is not Action.DELETE:
                return
            _remove_list(session.console, paths[row])
        except ListError as problem:
            deed = "remove" if action is Action.DELETE else "read"
            session.console.notify(f"Cannot {deed} {printable(paths[row].name)}: {problem}.")
    entering = ", or 4 to enter a list" if session.teacher else ""
    session.console.notify(f"This folder has no lists. Choose 3 for another folder{entering}.")


def load_list(session: Session, path: Path) -> None:
    """Make a file's list the current one. Raises ListError."""
    word_list = read_list(path)
    if _may_discard(session, f"Select {list_name(path)}"):
        session.current = _opened(word_list, path, os.path.realpath(path))
        for notice in word_list.notices:
            session.console.notify(notice)


def _remove_list(console: LineConsole, path: Path) -> None:
    name = printable(path.name)
    if _is_plain_text(path):
        console.notify(f"{name} is your own text file, so this program never removes it.")
    elif console.confirm(f"Remove {name} from the disk?"):
        with as_list_error():
            path.unlink()
        console.notify(f"Removed {name}.")


# 2) Play Hangman


def _play_current(session: Session) -> None:
    if _has_words(session):
        scenes = play(session, shuffled(session, session.current.entries))
        session.console.show(session.score_page([scene.state for scene in scenes if scene.over]))
        session.console.pause()


def shuffled(session: Session, entries: Sequence[Entry]) -> list[Entry]:
    return session.chance.sample(entries, len(entries))


def play(
    session: Session,
    entries: Sequence[Entry],
    label: str = "Word",
    record: Callable[[Entry, Scene], None] = lambda entry, scene: None,
) -> list[Scene]:
    """Play until the words run out or the player leaves, and give each word's last scene.

    `record` is given that scene too, even if the program is stopped.
    """
    word_list, console = session.current.word_list or WordList(), session.console
    scenes: list[Scene] = []
    for number, entry in enumerate(entries, start=1):
        title, wins = f"{label} {number} of {len(entries)}", sum(each.state.won for each in scenes)
        scene = Scene(new_round(entry, word_list), word_list, title, wins, session.art)
        try:
            while not scene.over and (after := _take_turn(console, scene)):
                scene = after
        finally:
            record(entry, scene)
        scenes.append(scene)
        if not (scene.over and console.finish_round(scene._replace(status=_verdict(scene)))):
            break
    return scenes


def _take_turn(console: LineConsole, scene: Scene) -> Scene | None:
    """The next scene, or None if the player leaves."""
    console.show_round(scene)
    action, text = console.take_guess(scene)
    if action is Action.BACK:
        return None
    if action is Action.SKIP:
        return scene._replace(skipped=True)
    if action is Action.HINT:
        return scene._replace(hint_asked=True, status="")
    state = make_guess(scene.state, text)
    return scene._replace(state=state, status=_comment_on(text, scene.state, state))


def _comment_on(text: str, before: Round, after: Round) -> str:
    key = _guessable_key(before, tidy(text))
    if not key:
        return "That is not the answer or a letter in play. It costs nothing."
    if key in before.guessed:
        return f"You have already tried {key}."
    return f"There is no {key}." if after.mistakes > before.mistakes else f"Yes, {key} is in it."


def _verdict(scene: Scene) -> str:
    result = "You win!" if scene.state.won else "Out of guesses."
    if scene.skipped:
        result = "Skipped."
    return f"{result} The answer is {scene.state.answer}"


def score_page(rounds: Sequence[Round]) -> Page:
    missed = [state.answer for state in rounds if not state.won]
    score = f"You won {len(rounds) - len(missed)} out of {len(rounds)}."
    return Page("Score", [score, "Words missed:" if missed else "No words missed."], missed)


# 3) Change drive:path


def _change_folder(session: Session) -> None:
    def change_to(text: str) -> None:
        folder = _parse_folder(text)
        if not os.path.isdir(folder):
            if not session.console.confirm(f"{printable(folder)} does not exist. Make it?"):
                return
            with as_list_error():
                folder.mkdir(parents=True)
        find_lists(folder)  # Refuses a folder that cannot be read.
        session.folder = folder

    session.console.show(Page("Change drive:path", [_directory(session.folder)]))
    _ask_until_taken(session.console, "Enter drive:path: ", change_to)


# 4) Enter New Word List


def _enter_list(session: Session) -> None:
    if not _may_discard(session, "Start a new one"):
        return
    before, session.current = session.current, _started_anew(session.current)
    try:
        _add_entries(session, "Enter New Word List")
    finally:
        if not session.current.entries:
            session.current = before


def _entries_page(title: str, current: _CurrentList) -> Page:
    heading = _summary(current, lambda path: printable(path.name))
    texts = [entry.text for entry in current.entries]
    return Page(title, [heading], texts, hints=[entry.hint for entry in current.entries])


def _add_entries(session: Session, title: str) -> None:
    def add(line: str) -> None:  # It may be pasted from a document, so it is read as .txt is.
        entry = _parse_entry(_without_markup(tidy(line)))
        session.current = _edited(session.current, _with_entry(session.current.entries, entry))

    session.console.show(_entries_page(title, session.current))
    while _ask_until_taken(session.console, "Word or phrase: ", add, many=True):
        session.console.show(_entries_page(title, session.current))


# 5) Edit Current Word List


def _edit_list(session: Session) -> None:
    if len(session.current.entries) > MAX_ENTRIES:
        size = f"{len(session.current.entries)} entries, and the editor's limit is {MAX_ENTRIES}"
        session.console.notify(f"This list has {size}. Split it with {_IMPORTER}.")
        return
    if not _has_words(session):
        return
    title = "Edit Current Word List"
    actions = [Action.EDIT, Action.INSERT, Action.DELETE, Action.HINT, Action.BACK]
    while True:
        session.console.show(_entries_page(title, session.current))
        action, row = session.console.choose(actions)
        if action is Action.BACK:
            return
        if action is Action.INSERT:
            _add_entries(session, title)
        else:
            _edit_entry(session, row, action)


def _edit_entry(session: Session, row: int, action: Action) -> None:
    entries = session.current.entries
    old, others = entries[row], entries[:row] + entries[row + 1 :]

    def replace(text: str) -> None:
        new = make_entry(text, old.hint) if action is Action.EDIT else _with_hint(old, text)
        if new != old:
            session.current = _edited(session.current, _with_entry(others, new))

    if action is Action.EDIT:
        _ask_until_taken(session.console, "New text: ", replace, old.text)
    elif action is Action.HINT:
        _ask_until_taken(session.console, f"Hint for {old.text} (- for none): ", replace, old.hint)
    else:
        session.current = _edited(session.current, others)
        session.console.notify(f'Removed "{old.text}".')


# 6) Save Current Word List


def _save_current(session: Session) -> None:
    def save_named(text: str) -> None:
        file_name = f"{make_name(text)}.HM"
        path = find_named(_lists(session), file_name) or session.folder / file_name
        session.console.notify(_save_as(session, path))

    if not _has_words(session):
        return
    paths, source = _lists(session), session.current.source
    rows = [*map(session.list_row, paths), "New Word List"]
    row = paths.index(source) if source in paths else len(paths)
    heading = [_directory(session.folder), _summary(session.current)]
    session.console.show(Page("Save Current Word List", heading, rows, selected=row))
    action, row = session.console.choose([Action.CHOOSE, Action.BACK])
    if action is Action.BACK:
        return
    if row < len(paths):
        session.console.notify(_save_as(session, paths[row]))
    elif len(paths) >= MAX_LISTS:
        advice = "Replace one, remove one, or choose 3 for another folder."
        session.console.notify(f"Not saved: a folder's limit is {MAX_LISTS} lists. {advice}")
    else:
        _ask_until_taken(session.console, "Enter file name: ", save_named)


def _save_as(session: Session, path: Path) -> str:
    """Save the current list unless that would lose something, and say what happened."""
    current, name, real_path = session.current, printable(path.name), os.path.realpath(path)
    assert current.word_list
    advice = "Your work is still here: save it under a new name."
    has_changed = f"Not saved: {name} has changed on the disk since you opened it. {advice}"

    held = _held_by(path)
    if os.path.isfile(path):
        if _is_plain_text(path):
            return f"Not saved: {name} is your own text file. Choose New Word List instead."
        if not current.word_list.complete:
            return "Not saved: lines of this list's file were left out, so it needs a new name."
        if real_path in current.last_seen and current.last_seen[real_path] != held:
            return has_changed
        if not session.console.confirm(f"Replace {name} with the current list?"):
            return "Not saved."
    with locked(Path(real_path).parent):
        if _held_by(path) != held:  # Somebody else saved it while the question waited.
            return has_changed
        try:
            save_list(path, current.word_list)
        except ListError as problem:
            return f"Cannot save {name}: {problem}. The list is still here, unchanged."
    session.current = _saved(current, path, real_path)
    return f"Saved {name}."


# Starting and stopping


def _rescue(session: Session) -> None:
    """Write unsaved work to a new file, and say where. Every run ends with this."""
    word_list = session.current.word_list
    if not session.current.unsaved or word_list is None:
        return
    try:
        try:
            path = _save_rescue_file(session.folder, word_list)
        except (OSError, ListError):
            path = _save_rescue_file(Path(tempfile.gettempdir()), word_list)
        warn(f"The unsaved list is in {path}")
    except (OSError, ListError):
        warn("The unsaved list could not be written anywhere. It held:")
        for text, hint in word_list.entries:
            warn(f"{text}   {hint}".rstrip())
    session.current = session.current._replace(unsaved=False)


def warn(message: str) -> None:
    with contextlib.suppress(OSError):  # The window may be gone.
        print(printable(message), file=sys.stderr, flush=True)


@contextlib.contextmanager
def _on_stop_signals(stop: Callable[[int, object], None], session: Session) -> Iterator[None]:
    def window_closing(event: int) -> bool:
        """Windows sends no signal for this, and ends the program as soon as this returns."""
        if event != 0:  # Event 0 is Ctrl-C, which does arrive as a signal.
            _rescue(session)
        return False

    names = "SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"
    with contextlib.ExitStack() as restore:
        with contextlib.suppress(ValueError):  # Only the main thread can handle signals.
            for number in (getattr(signal, name) for name in names if hasattr(signal, name)):
                restore.callback(signal.signal, number, signal.signal(number, stop))
        if sys.platform == "win32":
            import ctypes

            handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(window_closing)
            ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
            restore.callback(ctypes.windll.kernel32.SetConsoleCtrlHandler, handler, False)
        yield


def _run_menu(session: Session) -> None:
    while main_menu(session):
        pass


def _run_session(session: Session, screens: Callable[[Session], None]) -> None:
    """However the screens end, unsaved work is rescued."""
    stopping = False

    def stop(number: int, _: object) -> None:
        nonlocal stopping
        if not stopping:  # A second signal must not interrupt the rescue.
            stopping = True
            sys.exit(128 + number)

    with _on_stop_signals(stop, session):
        try:
            screens(session)
        except EOFError:
            if session.current.unsaved:
                sys.exit(1)
        finally:
            stopping = True
            _rescue(session)


@contextlib.contextmanager
def tolerant_streams() -> Iterator[None]:
    """Keep odd bytes, Ctrl-C and closed streams from ending the program with a traceback."""
    sys.stdin = sys.stdin or io.StringIO()
    if isinstance(sys.stdin, io.TextIOWrapper):
        with contextlib.suppress(OSError):  # It is already being read.
            sys.stdin.reconfigure(encoding="utf-8", errors="replace")
    try:
        with contextlib.ExitStack() as at_the_end:
            if isinstance(sys.stdout, io.TextIOWrapper):
                # Putting the settings back also flushes, which shows a full disk or a closed pipe.
                encoding, errors = sys.stdout.encoding, sys.stdout.errors
                at_the_end.callback(sys.stdout.reconfigure, encoding=encoding, errors=errors)
                sys.stdout.reconfigure(errors="replace")
            yield
    except KeyboardInterrupt:
        sys.exit(130)
    except MemoryError:
        sys.exit("The program stopped: it ran out of memory, perhaps on an endless line of input.")
    except OSError as problem:
        pipe_closed = problem.errno in (errno.EPIPE, errno.EINVAL)  # Windows gives the second.
        sys.exit(1 if pipe_closed else f"The program stopped: {cause(problem)}.")


@contextlib.contextmanager
def as_command() -> Iterator[None]:
    """Only a command may replace sys.stdout. The caller of main() still needs it afterwards."""
    sys.stdout = sys.stdout or io.StringIO()
    try:
        yield
    finally:
        try:
            sys.stdout.flush()
        except OSError:
            sys.stdout = None  # Otherwise Python would try to write it again on the way out.


def print_entries(entries: Iterable[Entry]) -> None:
    """Print in UTF-8 whatever the locale, so that the output is itself a list's file."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    print(format_list(entries), end="")


class FlagParser(argparse.ArgumentParser):
    """Reports a bad flag in one line, and prints its help without color."""

    def __init__(self, prog: str, description: str | None) -> None:
        super().__init__(prog, description=description)
        self.color = False

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {printable(message)}\n")


def folder_flag(text: str) -> Path:
    try:
        return _parse_folder(text)
    except ListError as problem:
        raise argparse.ArgumentTypeError(f"cannot use {text}: {problem}") from problem


def flag_parser(program: str, description: str | None) -> FlagParser:
    parser = FlagParser(program, description)
    add = parser.add_argument
    add("--dir", type=folder_flag, metavar="FOLDER", help="the folder of word lists")
    add("--list", metavar="NAME", help="start with this list active")
    add("--seed", type=int, metavar="N", help="shuffle the same way every time")
    add("--teacher", action="store_true", help="start with the teacher's choices shown")
    add("--gentle", action="store_true", help="build a snowman, with no hanging")
    add("--print", metavar="NAME_OR_FILE", help="print a list's entries and hints, and stop")
    return parser


def _print_list(name: str, folder: Path) -> None:
    is_file = os.path.exists(name) and not os.path.isdir(name)
    try:
        word_list = read_list(name if is_file else path_of(name, folder))
    except ListError as problem:
        sys.exit(printable(f"Cannot read {name}: {problem}."))
    for notice in word_list.notices:
        warn(notice)
    if not word_list.entries:
        warn(f"{name} has no entries. For a file in another shape, use {_IMPORTER}.")
    print_entries(word_list.entries)


def start_session(
    parser: FlagParser,
    flags: argparse.Namespace,
    session: Session,
    screens: Callable[[Session], None] = _run_menu,
) -> None:
    """Do what the flags ask: print a list, or run the screens with any list that they name."""
    if flags.print is not None:
        _print_list(flags.print, session.folder)
        return
    if flags.list is not None:
        try:
            load_list(session, path_of(flags.list, session.folder))
        except ListError as problem:
            parser.error(f"cannot read {flags.list}: {problem}")
    _run_session(session, screens)


def main(argv: Sequence[str] = ()) -> None:
    """Run the program. `argv` holds the flags, as in main(["--list", "STATES"])."""
    with tolerant_streams():
        command = Path(__file__).name if __name__ == "__main__" else "hangman-lists"
        parser = flag_parser(command, __doc__)
        flags = parser.parse_args(argv)
        start_session(
            parser, flags, Session(flags.dir or default_folder(), flags, _typed_console())
        )


def _command() -> None:
    with as_command():
        main(sys.argv[1:])


if __name__ == "__main__":
    _command()
