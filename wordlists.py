"""Classroom Hangman, with word lists that a teacher enters, edits and saves."""

from __future__ import annotations

import argparse
import contextlib
import enum
import io
import os
import random
import re
import shutil
import signal
import sys
import tempfile
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import count, zip_longest
from pathlib import Path
from typing import NamedTuple, NoReturn, Protocol

# The public names. Others without an underscore are internal, and shared with addons/.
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

TITLE = "THE COMPUTERIZED HANGMAN PROGRAM"
MAX_ENTRY_LENGTH = 20
_MAX_TYPED_HINT_LENGTH = 200
MAX_NAME_LENGTH = 8
MAX_ENTRIES = 60
MAX_LISTS = 60
_MAX_MISTAKES = 6
_MAX_FILE_BYTES = 1_000_000
_COLUMN_HEIGHT = 20

_A_TO_Z = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_BUNDLED_LISTS = Path(__file__).resolve().with_name("wordlists")
_IMPORTER = "the importer (python -m addons.importer, or hangman-import)"

_WRITTEN_OUT = str.maketrans({"ß": "SS", "ẞ": "SS", "Æ": "AE", "Œ": "OE", "Þ": "TH"})
_PLAIN_GREEK = str.maketrans("ΆΈΉΊΌΎΏΪΫΐΰ", "ΑΕΗΙΟΥΩΙΥΙΥ")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u2060\ufeff]")
_SPACES = re.compile(r"[^\S\x00-\x1f\x85]+")
_DEVICE_NAME = re.compile(r"CON|PRN|AUX|NUL|COM\d|LPT\d")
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


class UnknownEncodingError(ListError):
    pass


class Entry(NamedTuple):
    text: str
    hint: str = ""


class WordList(NamedTuple):
    entries: tuple[Entry, ...] = ()
    notes: tuple[str, ...] = ()  # the file's lines that start with "# "
    notices: tuple[str, ...] = ()  # what was assumed or left out in reading the file
    complete: bool = True  # False if lines of the file were left out


class Round(NamedTuple):
    """One word being guessed. new_round starts one, and make_guess gives the next state."""

    answer: str  # in capitals
    hint: str
    alphabet: str  # the letters on offer
    separate: str  # accented letters that are letters of their own
    guessed: str = ""
    mistakes: int = 0
    won: bool = False

    @property
    def over(self) -> bool:
        return self.won or self.mistakes == _MAX_MISTAKES


# Letters


def is_letter(char: str) -> bool:
    """Modifier letters are left out: the one in Hawaiʻi is an apostrophe to a pupil."""
    return len(char) == 1 and unicodedata.category(char) in ("Lu", "Ll", "Lt", "Lo")


def _is_mark(char: str) -> bool:
    return unicodedata.category(char).startswith("M")


def _script(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]


def _capital(char: str, separate: str = "") -> str:
    """One character for one, so that ß stays ß. Where İ is a letter, it is the capital of i."""
    if char == "i" and "İ" in separate:
        return "İ"
    return char.upper() if len(char.upper()) == 1 else char


def _capitals(text: str, separate: str) -> str:
    return "".join(_capital(char, separate) for char in text)


@cache
def _key_for(letter: str, separate: str = "") -> str:
    """The guess that a letter answers to: E for é, O for ø, S for ß, but Й for й."""
    capital = _capital(letter.replace("ẞ", "ß"), separate)
    base = unicodedata.normalize("NFKD", capital)[0].upper()[0]
    if capital in separate or _script(base) != "LATIN":
        return capital
    # Unicode's name has the plain letter: LATIN CAPITAL LETTER L WITH STROKE.
    name = unicodedata.name(base).partition(" WITH ")[0].split()[-1]
    return {"ETH": "D", "ENG": "N", "SCHWA": "E"}.get(name, name[0])


def _separate_letters(word_list: WordList) -> str:
    """The letters named in notes such as "# letters: Ñ"."""
    notes = [note.partition(":") for note in word_list.notes]
    named = "".join(rest for label, _, rest in notes if label.lower().split() == ["#", "letters"])
    return "".join(_capital(char) for char in named.replace("ı", "İ") if is_letter(char))


def _spelling(text: str, separate: str = "") -> str:
    """What is left of a text with case, accents, spaces and punctuation set aside."""
    kept = (char for char in text if is_letter(char) or char.isdigit())
    return "".join(_key_for(char, separate) for char in kept).translate(_PLAIN_GREEK)


def _spellings(text: str, separate: str) -> set[str]:
    """Cœur may be typed as cour, a key for each blank, or written out as coeur."""
    capitals = _capitals(text, separate)
    return {_spelling(form, separate) for form in (capitals, capitals.translate(_WRITTEN_OUT))}


def _sort_key(text: str) -> tuple[list[str], str]:
    words = text.upper().translate(_WRITTEN_OUT).replace("Ё", "Е").split()
    return [_spelling(word) for word in words], text


# A round


def new_round(entry: Entry, word_list: WordList | None = None) -> Round:
    """Start guessing an entry. Its list, if given, decides which letters are on offer."""
    word_list = word_list or WordList((entry,))
    separate = _separate_letters(word_list)
    used = set(entry.text + separate + "".join(other.text for other in word_list.entries))
    keys = {_key_for(char, separate) for char in used if is_letter(char)} | set(_A_TO_Z)
    answer = _capitals(entry.text, separate)
    return Round(answer, entry.hint, "".join(sorted(keys, key=_sort_key)), separate)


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
    mistakes = state.mistakes + (key not in needed)
    return state._replace(guessed=guessed, mistakes=mistakes, won=needed <= set(guessed))


def _guessable_key(state: Round, text: str) -> str:
    """The key for one letter of an alphabet that is in play, or else "" for any other text."""
    key = _key_for(text, state.separate) if is_letter(text) else ""
    return key if key and _script(key) in map(_script, state.alphabet) else ""


def mask(state: Round) -> str:
    """The answer with a dash for each letter that is still hidden. A finished round hides none."""
    shown = ""
    for char in state.answer:
        if is_letter(char):
            known = state.over or _key_for(char, state.separate) in state.guessed
            shown += char if known else "-"
        elif not (_is_mark(char) and shown.endswith("-")):
            shown += char
    return shown


def unused_letters(state: Round) -> str:
    return "".join(letter for letter in state.alphabet if letter not in state.guessed)


def word_lengths(text: str) -> str:
    """The count that a crossword gives: "(3,2,4)" for 4TH OF JULY, "(1-3)" for X-RAY."""
    words = (
        [len(_spelling(part)) for part in re.split("[-\u2010-\u2014]", word)]
        for word in text.split()
    )
    counts = ["-".join(str(length) for length in word if length) for word in words if any(word)]
    return f"({','.join(counts)})"


# Entries and names


def tidy(text: str) -> str:
    """Compose accents (NFC), and drop stray spaces and invisible characters."""
    if "  " in text or not text.replace("\t", "").isprintable():  # Most text needs neither.
        text = _SPACES.sub(" ", _INVISIBLE.sub("", text))
    return unicodedata.normalize("NFC", text.strip())


def printable(text: object) -> str:
    """Keep control characters in a name or a file from reaching the terminal."""
    return _CONTROL.sub("?", str(text))


def make_entry(text: str, hint: str = "") -> Entry:
    """Tidy a word or phrase and its hint. A ListError says why it cannot be an entry."""
    text = tidy(text)
    if _CONTROL.search(text):
        raise ListError("it holds a tab or another control character")
    if "\ufffd" in text:
        raise ListError("it holds a character that could not be read")
    if len(text) > MAX_ENTRY_LENGTH:
        raise ListError(f"it is over the limit of {MAX_ENTRY_LENGTH} characters")
    if not any(map(is_letter, text)):
        raise ListError("it has no letter to guess")
    if text.startswith("# "):
        raise ListError('it starts with "# ", which marks a note')
    return Entry(text, tidy(_CONTROL.sub(" ", hint)))


def _identity(entry: Entry) -> str:
    """Entries are the same if this is. It is not casefold, which would make Maße into Masse."""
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
    if _DEVICE_NAME.fullmatch(text.upper()):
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
        raise UnknownEncodingError(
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
    """Western words have an accent here and there. Misread Russian words have nothing else."""
    accented = "[^\x00-\x7f\xa0]"
    runs = re.findall(f"(?<![A-Za-z]){accented}{{3,}}(?![A-Za-z])", text)
    return 2 * sum(map(len, runs)) <= len(re.findall(accented, text))


def split_lines(text: str) -> list[str]:
    """DOS ends a file with Ctrl-Z. str.splitlines would also break at control characters."""
    return re.split("\r{0,2}\n|\r", text.rstrip("\x1a"))


def is_note(line: str) -> bool:
    return line == "#" or line.startswith("# ")


def unquoted(cell: str) -> str:
    """Drop the quotes that a spreadsheet puts around a cell."""
    inside = cell[1:-1]
    is_quoted = len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in inside.replace('""', "")
    return inside.replace('""', '"') if is_quoted else cell


def _without_markup(line: str) -> str:
    """Drop numbering or a bullet, and the quotes in a row of cells."""
    line = LIST_MARKER.sub("", line)
    return "\t".join(map(unquoted, line.split("\t"))) if "\t" in line else line


def _table_separator(lines: Sequence[str]) -> str | None:
    texts = [line.partition("\t")[0] for line in lines]
    for separator in ";", "|", "=", " : ", ",":
        if 2 * sum(separator in text for text in texts) > len(texts):
            return separator
    return None


def parse_list(data: bytes, *, plain_text: bool = False) -> WordList:
    """Read the bytes of a .HM file or, with `plain_text`, of a .txt file. Raises ListError."""
    text, encoding = decode(data)
    notes, lines = [], {}
    for number, line in enumerate(map(tidy, split_lines(text)), start=1):
        if is_note(line):
            notes.append(line)
        elif line := _without_markup(line) if plain_text else line:
            lines[number] = line
    if plain_text and (separator := _table_separator(list(lines.values()))):
        raise ListError(f'it is a table, with "{separator}" in most lines. Use {_IMPORTER}')

    entries, left_out = _collect_entries(lines)
    notices = [f"Left out {_line_numbers(numbers)}: {why}." for why, numbers in left_out.items()]
    if encoding == "Windows-1252":
        notices.insert(0, "The file is not UTF-8, so it was read as Windows-1252.")
    return WordList(entries, tuple(notes), tuple(notices), complete=not left_out)


def _collect_entries(lines: dict[int, str]) -> tuple[tuple[Entry, ...], dict[str, list[int]]]:
    """The entries in the file's order, and the numbers of the lines left out for each reason."""
    entries: dict[str, Entry] = {}
    left_out: dict[str, list[int]] = {}
    for number, line in lines.items():
        try:
            merge_entry(entries, make_entry(*line.split("\t", 1)))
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


def _line_numbers(numbers: Sequence[int]) -> str:
    return f"{'line' if len(numbers) == 1 else 'lines'} {listed(numbers)}"


def format_list(word_list: WordList) -> str:
    """The text of a .HM file: the notes, then one entry a line, with a tab before any hint."""
    lines = [f"{text}\t{hint}" if hint else text for text, hint in word_list.entries]
    return "".join(f"{line}\n" for line in (*word_list.notes, *lines))


# Files


def _is_plain_text(path: Path) -> bool:
    return path.suffix.lower() != ".hm"


def _list_name(path: Path) -> str:
    """STATES for states.hm, but a text file's whole name."""
    return tidy(printable(path.name if _is_plain_text(path) else path.stem.upper()))


def cause(problem: Exception) -> str:
    return printable(getattr(problem, "strerror", None) or problem)


def find_lists(folder: str | Path) -> list[Path]:
    """The .HM and .txt files of a folder, in alphabetical order. A missing folder has none."""
    try:
        paths = [path for path in Path(folder).iterdir() if not path.name.startswith(".")]
    except FileNotFoundError:
        return []
    except OSError as problem:
        raise ListError(cause(problem)) from problem
    lists = [path for path in paths if path.suffix.lower() in (".hm", ".txt")]
    return sorted(filter(os.path.isfile, lists), key=lambda path: _sort_key(_list_name(path)))


def find_named(paths: Iterable[Path], name: str) -> Path | None:
    """The list that is shown under a name, or whose file has it, in any letter case."""
    wanted = tidy(name).upper()
    found = [path for path in paths if wanted in (_list_name(path).upper(), path.name.upper())]
    return min(found, key=lambda path: name not in (path.name, path.stem), default=None)


def read_list(path: str | Path) -> WordList:
    """Read a .HM or .txt file, with its entries in the file's order. Raises ListError."""
    return parse_list(_read_bytes(Path(path)), plain_text=_is_plain_text(Path(path)))


def _read_bytes(path: Path) -> bytes:
    try:
        with open(path, "rb") as file:
            data = file.read(_MAX_FILE_BYTES + 1)
    except OSError as problem:
        raise ListError(cause(problem)) from problem
    if len(data) > _MAX_FILE_BYTES:
        raise ListError("it is over the limit of 1 MB")
    return data


def save_list(path: str | Path, word_list: WordList) -> None:
    """Write a .HM file whole, or raise ListError and leave what was there."""
    if _is_plain_text(Path(path)):
        raise ListError("only .HM files are ever written")
    entries = tuple(make_entry(*entry) for entry in word_list.entries)
    if not all(re.fullmatch("#( [^\r\n]*)?", note) for note in word_list.notes):
        raise ListError('a note is one line that starts with "# "')
    data = format_list(word_list._replace(entries=entries)).encode("utf-8", "replace")
    if len(data) > _MAX_FILE_BYTES:
        raise ListError("it would be over the limit of 1 MB")
    try:
        write_atomically(Path(path), data)
    except OSError as problem:
        raise ListError(cause(problem)) from problem


def write_atomically(path: Path, data: bytes) -> None:
    """Write a draft beside the file, and swap it in only when all of it is on the disk."""
    path = Path(os.path.realpath(path))
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError("the file is read-only")
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(OSError):  # A new file, or a USB stick, has no mode to keep.
            shutil.copymode(path, draft)
        os.replace(draft, path)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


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
    home = Path(os.path.expanduser("~"))
    if sys.platform == "win32":
        base = Path(os.environ.get("APPDATA") or home / "AppData/Roaming")
    elif sys.platform == "darwin":
        base = Path(os.environ.get(xdg_variable) or home / "Library/Application Support")
    else:
        base = Path(os.environ.get(xdg_variable) or home / xdg_default)
    return base / "hangman"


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
    folder = Path(os.path.abspath(os.path.expanduser(text)))
    if os.path.exists(folder) and not os.path.isdir(folder):
        raise ListError("it is a file, not a folder")
    return folder


def _bytes_free(folder: Path) -> int:
    for place in folder, *folder.parents:
        with contextlib.suppress(OSError):
            return shutil.disk_usage(place).free
    return 0


# What the screens ask of a console. This protocol is internal.


class Action(enum.Enum):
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
    selected: int | None = None


class Scene(NamedTuple):
    """What there is to see of a round."""

    holder: str
    picture: Sequence[str]
    tally: Sequence[str]
    hint: str
    status: str
    state: Round


class Console(Protocol):
    def show(self, page: Page) -> None:
        """Put up the page that choose, ask, confirm and pause then refer to."""

    def choose(self, actions: Sequence[Action]) -> tuple[Action, int]:
        """Wait for one of the actions, and give it with its row, counted from 0."""

    def ask(self, prompt: str, initial: str = "", *, many: bool = False) -> str | None:
        """Take a line of text, or None to cancel. With `many`, more lines are welcome."""

    def refuse(self, text: str, reason: str) -> None:
        """Say why the text just given cannot be used. The same question follows."""

    def confirm(self, question: str) -> bool: ...

    def notify(self, message: str) -> None: ...

    def pause(self) -> None:
        """Leave time to read the page."""

    def show_round(self, scene: Scene) -> None: ...

    def take_guess(self) -> tuple[Action, str]:
        """Wait for a GUESS with its text, or for HINT, SKIP or BACK."""

    def finish_round(self) -> bool:
        """Leave time to read the answer, and say whether to go on."""


# Screens


class Session:
    """All that the program holds in memory."""

    def __init__(self, folder: Path, flags: argparse.Namespace) -> None:
        self.folder = folder
        self.teacher: bool = flags.teacher
        self.art = _SNOWMAN if flags.gentle else _GALLOWS
        self.chance = random.Random(random.random() if flags.seed is None else flags.seed)
        self.active: WordList | None = None
        self.source: Path | None = None
        self.unsaved = False
        self.notices: list[str] = []  # to show when the console opens

    @property
    def entries(self) -> tuple[Entry, ...]:
        return self.active.entries if self.active else ()

    def activate(self, word_list: WordList, source: Path | None) -> None:
        self.active = word_list._replace(entries=_alphabetical(word_list.entries))
        self.source, self.unsaved = source, False

    def change(self, entries: tuple[Entry, ...]) -> None:
        self.active = (self.active or WordList())._replace(entries=entries)
        self.unsaved = bool(entries)

    def heading(self, name_of: Callable[[Path], str] = _list_name) -> str:
        name = name_of(self.source) if self.source else "(new list)" if self.active else ""
        name += " (not saved)" if self.unsaved else ""
        size = len(self.entries) if self.active else ""
        return f"Current List: {name:<12}  Number of words: {size}".rstrip()

    def directory(self) -> str:
        return f"Directory of {printable(self.folder)}   {_bytes_free(self.folder)} bytes free"


def _main_menu(session: Session, console: Console) -> None:
    for notice in session.notices:
        console.notify(notice)
    row = 0
    while True:
        available = plural(len(_lists_in(session, console)), "list")
        choices = [
            (f"Select Word List ({available} available)", _select_list),
            ("Play Hangman", _play),
            ("Change drive:path", _change_folder),
            ("Enter New Word List", _enter_list),
            ("Edit Current Word List", _edit_list),
            ("Save Current Word List", _save_current),
        ][: 6 if session.teacher else 3]
        heading = session.heading(_menu_name)
        console.show(Page(TITLE, [heading], [label for label, _ in choices], selected=row))
        action, row = console.choose([Action.CHOOSE, Action.TEACHER, Action.QUIT])
        if action is Action.CHOOSE:
            choices[row][1](session, console)
        elif action is Action.TEACHER:
            session.teacher, row = not session.teacher, 0
        elif _may_discard(session, console, "Quit"):
            session.unsaved = False
            return


def _menu_name(path: Path) -> str:
    """The manual's Main Menu calls STATES "States"."""
    return _list_name(path) if _is_plain_text(path) else _list_name(path).capitalize()


def _lists_in(session: Session, console: Console) -> list[Path]:
    try:
        return find_lists(session.folder)
    except ListError as problem:
        console.notify(f"Cannot read the folder: {problem}. Choose 3 for another.")
        return []


def list_row(path: Path) -> str:
    try:
        size = _count_entries(_read_bytes(path), _is_plain_text(path))
    except ListError:
        return f"{_list_name(path)} (cannot be read)"
    return f"{_list_name(path)} ({size})"


@lru_cache(maxsize=2 * MAX_LISTS)
def _count_entries(data: bytes, plain_text: bool) -> int:
    return len(parse_list(data, plain_text=plain_text).entries)


def _may_discard(session: Session, console: Console, deed: str) -> bool:
    question = f"The current list is not saved. {deed}, and lose the changes?"
    return not session.unsaved or console.confirm(question)


def _has_words(session: Session, console: Console) -> bool:
    if not session.entries:
        trouble = "The current list is empty." if session.active else "There is no current list."
        entering = ", or 4 to enter one" if session.teacher else ""
        console.notify(f"{trouble} Choose 1 to select a list{entering}.")
    return bool(session.entries)


def _select_list(session: Session, console: Console) -> None:
    actions = [Action.CHOOSE, *[Action.DELETE] * session.teacher, Action.BACK]
    row = 0
    while paths := _lists_in(session, console):
        heading = [session.directory(), session.heading()]
        console.show(Page("Select Word List", heading, [*map(list_row, paths)], selected=row))
        action, row = console.choose(actions)
        if action is Action.DELETE:
            _remove_list(paths[row], console)
        elif action is Action.BACK or _load_list(paths[row], session, console):
            return
    entering = ", or 4 to enter a list" if session.teacher else ""
    console.notify(f"This folder has no lists. Choose 3 for another folder{entering}.")


def _load_list(path: Path, session: Session, console: Console) -> bool:
    try:
        word_list = read_list(path)
    except ListError as problem:
        console.notify(f"Cannot read {printable(path.name)}: {problem}.")
        return False
    if _may_discard(session, console, f"Select {_list_name(path)}"):
        session.activate(word_list, path)
        for notice in word_list.notices:
            console.notify(notice)
    return True


def _remove_list(path: Path, console: Console) -> None:
    name = printable(path.name)
    if _is_plain_text(path):
        console.notify(f"{name} is your own text file, so this program never removes it.")
    elif console.confirm(f"Remove {name} from the disk?"):
        try:
            path.unlink()
        except OSError as problem:
            console.notify(f"Cannot remove {name}: {cause(problem)}.")
        else:
            console.notify(f"Removed {name}.")


def _play(session: Session, console: Console) -> None:
    if not _has_words(session, console):
        return
    entries = session.chance.sample(session.entries, len(session.entries))
    won, missed = 0, []
    for number, entry in enumerate(entries, start=1):
        title = f"Word {number} of {len(entries)}"
        state = _play_round(new_round(entry, session.active), title, won, session.art, console)
        if state is None:
            break
        won += state.won
        missed += [] if state.won else [state.answer]
        if not console.finish_round():
            break
    score = f"You won {won} out of {won + len(missed)}."
    console.show(Page("Score", [score, "Words missed:" if missed else "No words missed."], missed))
    console.pause()


def _play_round(state: Round, title: str, won: int, art: str, console: Console) -> Round | None:
    """Play until the word is won, lost or skipped. None means that the player left."""

    def show(letters: str, status: str) -> None:
        holder, picture = _holder(letters, state.answer), _picture(art, state.mistakes)
        tally = [
            title,
            f"Score: {won + state.won}",
            f"Mistakes: {state.mistakes} of {_MAX_MISTAKES}",
        ]
        console.show_round(Scene(holder, picture, tally, hint, status, state))

    hint = status = ""
    while not state.over:
        show(mask(state), status)
        action, text = console.take_guess()
        if action is Action.BACK:
            return None
        if action is Action.SKIP:
            break
        if action is Action.HINT:
            hint, status = f"Hint: {state.hint}" if state.hint else "This word has no hint.", ""
        else:
            before, state = state, make_guess(state, text)
            status = _comment_on(text, before, state)
    result = "You win!" if state.won else "Out of guesses." if state.over else "Skipped."
    show(state.answer, f"{result} The answer is {state.answer}")
    return state


def _holder(shown: str, answer: str) -> str:
    spaced = "".join(char if _is_mark(char) else f" {char}" for char in shown)
    return f"{spaced.strip()}   {word_lengths(answer)}"


def _picture(art: str, mistakes: int) -> list[str]:
    rows = [row.rpartition(":") for row in art.strip("\n").split("\n")]
    return [
        "".join(
            " " if step.isdigit() and int(step) > mistakes else mark
            for mark, step in zip_longest(marks, steps, fillvalue=" ")
        )
        for marks, _, steps in rows
    ]


def _comment_on(text: str, before: Round, after: Round) -> str:
    key = _guessable_key(before, tidy(text))
    if not key:
        return "That is not the answer or a letter in play. It costs nothing."
    if key in before.guessed:
        return f"You have already tried {key}."
    return f"There is no {key}." if after.mistakes > before.mistakes else f"Yes, {key} is in it."


def _change_folder(session: Session, console: Console) -> None:
    def change_to(text: str) -> None:
        folder = _parse_folder(text)
        if not os.path.isdir(folder):
            if not console.confirm(f"{printable(folder)} does not exist. Make it?"):
                return
            try:
                folder.mkdir(parents=True)
            except OSError as problem:
                raise ListError(cause(problem)) from problem
        find_lists(folder)  # Refuses a folder that cannot be read.
        session.folder = folder

    console.show(Page("Change drive:path", [session.directory()]))
    _ask_until_taken(console, "Enter drive:path: ", change_to)


def _ask_until_taken(
    console: Console,
    prompt: str,
    take: Callable[[str], None],
    initial: str = "",
    many: bool = False,
) -> bool:
    """Ask again while `take` raises ListError. False means cancelled, or left blank."""
    while (text := console.ask(prompt, initial, many=many)) is not None and (text or initial):
        try:
            take(text)
        except ListError as problem:
            console.refuse(printable(clipped(text, 60)), str(problem))
        else:
            return True
    return False


def _entries_page(title: str, session: Session, selected: int | None) -> Page:
    heading = session.heading(lambda path: printable(path.name))
    texts, hints = [text for text, _ in session.entries], [hint for _, hint in session.entries]
    return Page(title, [heading], texts, hints, selected)


def _enter_list(session: Session, console: Console) -> None:
    if not _may_discard(session, console, "Start a new one"):
        return
    before = session.active, session.source, session.unsaved
    session.activate(WordList(), None)
    try:
        _add_entries("Enter New Word List", session, console, None)
    finally:
        if not session.entries:
            session.active, session.source, session.unsaved = before


def _add_entries(title: str, session: Session, console: Console, row: int | None) -> int | None:
    """Take entries until the teacher stops, and return the row of the last."""

    def add(text: str) -> None:
        nonlocal row
        entry = make_entry(text)
        session.change(_with_entry(session.entries, entry))
        row = session.entries.index(entry)

    console.show(_entries_page(title, session, row))
    while _ask_until_taken(console, "Word or phrase: ", add, many=True):
        console.show(_entries_page(title, session, row))
    return row


def _edit_list(session: Session, console: Console) -> None:
    if not _has_words(session, console):
        return
    if len(session.entries) > MAX_ENTRIES:
        console.notify(
            f"This list has {len(session.entries)} entries, and the editor's limit is "
            f"{MAX_ENTRIES}. Split it with {_IMPORTER}."
        )
        return
    title, row = "Edit Current Word List", 0
    actions = [Action.EDIT, Action.INSERT, Action.DELETE, Action.HINT, Action.BACK]
    while True:
        console.show(_entries_page(title, session, row))
        action, row = console.choose(actions)
        if action is Action.BACK:
            return
        if action is Action.INSERT:
            row = _add_entries(title, session, console, row) or 0
        elif action is Action.DELETE:
            console.notify(f'Removed "{session.entries[row].text}".')
            session.change(session.entries[:row] + session.entries[row + 1 :])
        else:
            row = _edit_entry(row, action, session, console)


def _edit_entry(row: int, action: Action, session: Session, console: Console) -> int:
    """Change an entry's text or hint, and return the row that it then has."""
    old, others = session.entries[row], session.entries[:row] + session.entries[row + 1 :]

    def replace(text: str) -> None:
        nonlocal row
        new = make_entry(text, old.hint) if action is Action.EDIT else _with_hint(old, text)
        if new != old:
            session.change(_with_entry(others, new))
            row = session.entries.index(new)

    if action is Action.EDIT:
        _ask_until_taken(console, "New text: ", replace, old.text)
    else:
        _ask_until_taken(console, f"Hint for {old.text} (- for none): ", replace, old.hint)
    return row


def _with_hint(entry: Entry, hint: str) -> Entry:
    if _CONTROL.search(hint) or "\ufffd" in hint:
        raise ListError("it holds a control character, or one that could not be read")
    if len(hint) > _MAX_TYPED_HINT_LENGTH:
        raise ListError(f"it is over the limit of {_MAX_TYPED_HINT_LENGTH} characters")
    return make_entry(entry.text, "" if hint == "-" else hint)


def _save_current(session: Session, console: Console) -> None:
    if not _has_words(session, console):
        return
    paths = _lists_in(session, console)
    rows = [*map(list_row, paths), "New Word List"]
    row = paths.index(session.source) if session.source in paths else len(paths)
    heading = [session.directory(), session.heading()]
    console.show(Page("Save Current Word List", heading, rows, selected=row))
    action, row = console.choose([Action.CHOOSE, Action.BACK])
    if action is Action.BACK:
        return
    if row < len(paths):
        _save_as(paths[row], session, console)
    elif len(paths) >= MAX_LISTS:
        console.notify(
            f"Not saved: a folder's limit is {MAX_LISTS} lists. "
            "Replace one, remove one, or choose 3 for another folder."
        )
    else:
        _ask_until_taken(
            console, "Enter file name: ", lambda text: _save_named(text, session, console)
        )


def _save_named(text: str, session: Session, console: Console) -> None:
    file_name = f"{make_name(text)}.HM"
    path = find_named(_lists_in(session, console), file_name) or session.folder / file_name
    _save_as(path, session, console)


def _save_as(path: Path, session: Session, console: Console) -> None:
    assert session.active
    name = printable(path.name)
    if _is_plain_text(path):
        console.notify(f"Not saved: {name} is your own text file. Choose New Word List instead.")
    elif os.path.isfile(path) and not session.active.complete:
        console.notify(
            "Not saved: lines of this list's file were left out, so it needs a new name."
        )
    elif os.path.isfile(path) and not console.confirm(f"Replace {name} with the current list?"):
        console.notify("Not saved.")
    else:
        try:
            save_list(path, session.active)
        except ListError as problem:
            console.notify(f"Cannot save {name}: {problem}. The list is still here, unchanged.")
        else:
            session.activate(WordList(session.entries, session.active.notes), path)
            console.notify(f"Saved {name}.")


# The line console


def text_width(text: str) -> int:
    """Terminal columns: an accent takes none, and a Chinese character takes two."""
    return sum(
        2 if unicodedata.east_asian_width(char) in "WF" else 1
        for char in text
        if unicodedata.category(char) not in ("Mn", "Me", "Cf")
    )


def pad(text: str, width: int) -> str:
    return text + " " * (width - text_width(text))


def numbered(rows: Sequence[str]) -> list[str]:
    return [f"{number:>2}) {row}" for number, row in enumerate(rows, start=1)]


def _format_rows(rows: Sequence[str]) -> list[str]:
    """Up to three columns of twenty, or longer ones if there are more than sixty rows."""
    cells = numbered(rows)
    width = max(26, 2 + max(map(text_width, cells), default=0))
    height = max(_COLUMN_HEIGHT, -(-len(cells) // max(1, 80 // width)))
    lines = (cells[top::height] for top in range(min(height, len(cells))))
    return ["".join(pad(cell, width) for cell in line).rstrip() for line in lines]


class LineConsole:
    """One typed line at a time, over plain stdin and stdout."""

    _COMMANDS = (
        (Action.CHOOSE, r"(\d{1,9})", "a number"),
        (Action.TEACHER, "t|\x01", "T for the teacher's choices"),
        (Action.QUIT, "q|quit", "Q to quit"),
        (Action.EDIT, r"e(?:dit)? ?(\d{1,9})", "E n to edit"),
        (Action.INSERT, "i|ins", "I to insert"),
        (Action.DELETE, r"d(?:el)? ?(\d{1,9})", "D n to remove"),
        (Action.HINT, r"h(?:int)? ?(\d{1,9})", "H n for a hint"),
        (Action.BACK, "|\x1b", "Enter to go back"),
    )

    def __init__(self) -> None:
        self._page = Page("")
        self._explained = ""  # the prompt whose instructions are already on screen
        self._unused = ""

    def show(self, page: Page) -> None:
        self._page = page
        print("", page.title, *page.heading, *_format_rows(page.rows), sep="\n")

    def choose(self, actions: Sequence[Action]) -> tuple[Action, int]:
        self._explained = ""
        commands = [command for command in self._COMMANDS if command[0] in actions]
        usage = f"Type {', '.join(meaning for _, _, meaning in commands)}."
        if Action.EDIT in actions:
            print("E=Edit, Ins=insert new words, Del=remove word")
        print(usage)
        while True:
            line, complaint = tidy(input("Choice: ")).lower(), f"Not a choice. {usage}"
            for action, pattern, _ in commands:
                if match := re.fullmatch(pattern, line):
                    row = int(match[1]) if match.groups() else 1
                    if not match.groups() or 1 <= row <= len(self._page.rows):
                        return action, row - 1
                    complaint = f"There is no number {row}."
            print(complaint)

    def ask(self, prompt: str, initial: str = "", *, many: bool = False) -> str | None:
        if prompt != self._explained:
            self._explained = prompt
            now = f"Now: {initial}\n" if initial else ""
            print(now + ("An empty line ends." if many else "An empty line cancels."))
        line = input(prompt).replace("\ufeff", "").strip()
        return None if line in ("", "\x1b") else line

    def refuse(self, text: str, reason: str) -> None:
        print(f'Cannot use "{text}": {reason}.')

    def confirm(self, question: str) -> bool:
        while True:
            answer = tidy(input(f"{question} (y/n) ")).lower()
            if answer in ("y", "yes", "n", "no", "", "\x1b"):
                return answer.startswith("y")
            print("Type y or n.")

    def notify(self, message: str) -> None:
        print(message)

    def pause(self) -> None:
        pass  # What was printed stays in view.

    def show_round(self, scene: Scene) -> None:
        if scene.status:
            print(scene.status)
        picture = zip_longest(scene.picture, scene.tally, fillvalue="")
        print("", scene.holder, *(f"{row}   {note}".rstrip() for row, note in picture), sep="\n")
        if scene.hint:
            print(scene.hint)
        self._unused = unused_letters(scene.state)

    def take_guess(self) -> tuple[Action, str]:
        print("Unused letters:", *self._unused)
        line = tidy(input("A letter, the answer, /hint, /skip or /menu: "))
        commands = {"/hint": Action.HINT, "/skip": Action.SKIP, "/menu": Action.BACK}
        commands |= {"\x1bs": Action.SKIP, "\x1b": Action.BACK}  # Alt-S and Esc
        return commands.get(line.lower(), Action.GUESS), line

    def finish_round(self) -> bool:
        return True


# Starting and stopping


def warn(message: str) -> None:
    with contextlib.suppress(OSError):  # The window may be gone.
        print(printable(message), file=sys.stderr, flush=True)


def rescue(session: Session) -> None:
    """Write unsaved work to a new file, and say where."""
    if not (session.unsaved and session.active):
        return
    for folder in session.folder, None:
        with contextlib.suppress(OSError, ListError):
            path = _save_rescue_file(folder or Path(tempfile.gettempdir()), session.active)
            warn(f"The unsaved list is in {path}")
            break
    else:
        warn("The unsaved list could not be written anywhere. It held:")
        for text, hint in session.entries:
            warn(f"{text}   {hint}".rstrip())
    session.unsaved = False


@contextlib.contextmanager
def _on_stop_signals(handler: Callable[[int, object], None]) -> Iterator[None]:
    names = "SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    with contextlib.ExitStack() as restore:
        with contextlib.suppress(ValueError):  # Only the main thread can handle signals.
            for number in numbers:
                restore.callback(signal.signal, number, signal.signal(number, handler))
        yield


def run_session(session: Session, opening: contextlib.AbstractContextManager[Console]) -> None:
    """Run the Main Menu on a console. However that ends, unsaved work is rescued."""
    stopping = False

    def stop(number: int, _: object) -> None:
        nonlocal stopping
        if not stopping:  # A second signal must not interrupt the rescue.
            stopping = True
            sys.exit(128 + number)

    with _on_stop_signals(stop):
        try:
            with opening as console:
                _main_menu(session, console)
        except EOFError:
            if session.unsaved:
                sys.exit(1)
        finally:
            stopping = True
            rescue(session)


def run_on_console(job: Callable[[], None]) -> None:
    """Run a job so that odd bytes, Ctrl-C and closed streams end without a traceback."""
    sys.stdin, sys.stdout = sys.stdin or io.StringIO(), sys.stdout or io.StringIO()
    _set_encoding(sys.stdin, "utf-8")
    _set_encoding(sys.stdout, None)
    try:
        try:
            job()
        finally:
            print(end="", flush=True)  # Find out here if nobody is reading any more.
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError:  # The output was closed, so Python must not flush it on the way out.
        sys.stdout = None
        sys.exit(1)


def _set_encoding(stream: object, encoding: str | None) -> None:
    if isinstance(stream, io.TextIOWrapper):
        with contextlib.suppress(OSError):  # It is already being read.
            stream.reconfigure(encoding=encoding, errors="replace")


def print_entries(entries: Iterable[Entry]) -> None:
    """Print in UTF-8 whatever the locale, so that the output is itself a list's file."""
    _set_encoding(sys.stdout, "utf-8")
    print(format_list(WordList(tuple(entries))), end="")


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


def open_named(session: Session, name: str) -> None:
    """Make a list of the session's folder active. Raises ListError."""
    path = _path_of(name, session.folder)
    word_list = read_list(path)
    session.activate(word_list, path)
    session.notices += word_list.notices


def _path_of(name: str, folder: Path) -> Path:
    if path := find_named(find_lists(folder), name):
        return path
    raise ListError(f"there is no such list in {folder}")


def start_session(parser: FlagParser, flags: argparse.Namespace, folder: Path) -> Session:
    session = Session(folder, flags)
    if flags.list is not None:
        try:
            open_named(session, flags.list)
        except ListError as problem:
            parser.error(f"cannot read {flags.list}: {problem}")
    return session


def print_list(name: str, folder: Path) -> None:
    is_file = os.path.exists(name) and not os.path.isdir(name)
    try:
        word_list = read_list(name if is_file else _path_of(name, folder))
    except ListError as problem:
        sys.exit(printable(f"Cannot read {name}: {problem}."))
    for notice in word_list.notices:
        warn(notice)
    if not word_list.entries:
        warn(f"{name} has no entries. For a file in another shape, use {_IMPORTER}.")
    print_entries(word_list.entries)


def _run(argv: Sequence[str]) -> None:
    parser = flag_parser("hangman-lists", __doc__)
    flags = parser.parse_args(argv)
    folder = flags.dir or default_folder()
    if flags.print is not None:
        print_list(flags.print, folder)
    else:
        run_session(start_session(parser, flags, folder), contextlib.nullcontext(LineConsole()))


def main(argv: Sequence[str] = ()) -> None:
    """Run the program. `argv` holds the flags, as in main(["--list", "STATES"])."""
    run_on_console(lambda: _run(argv))


def _command() -> None:
    main(sys.argv[1:])


if __name__ == "__main__":
    _command()
