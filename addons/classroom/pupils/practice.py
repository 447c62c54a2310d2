"""A pupil's run: play, practise the missed words, and keep the results."""

from collections.abc import Callable, Sequence
from pathlib import Path

import wordlists
from wordlists import Action, Entry, LineConsole, ListError, Page, Session

from ..live import LiveConsole
from . import results
from .logbook import Logbook, similar_name


def run(session: Session, name: str, results_folder: Path) -> None:
    """There is no menu: only the pupil's name, and the list."""
    console, given_list = session.console, session.source
    if isinstance(console, LiveConsole):
        console.key_help |= {
            Action.BACK: "Esc=stop",
            Action.QUIT: "Q=quit" if name else "Q=next pupil",
        }
    while pupil := name or _ask_who_plays(console):
        logbook = _open_logbook(console, pupil, results_folder)
        try:
            _play_lists(session, logbook)
        finally:
            logbook.store()  # A signal may have come while a result was being written.
        if name:
            return
        session.source = given_list


def _ask_who_plays(console: LineConsole) -> str:
    console.show(Page(wordlists.TITLE, ["Who is playing?"]))
    return ask_name(console, "Your name: ", results.make_name)


def ask_name(console: LineConsole, prompt: str, make_name: Callable[[str], str]) -> str:
    """An empty name means that the question was cancelled."""
    while (text := console.ask(prompt)) is not None:
        try:
            if text:
                return make_name(text)
        except ListError as problem:
            console.refuse(text, str(problem))
    return ""


def _open_logbook(console: LineConsole, name: str, folder: Path) -> Logbook:
    logbook = Logbook(name, folder, console.notify)
    if logbook.is_new and (similar := similar_name(name, folder)):
        console.show(Page(wordlists.TITLE, [f"{name} has not played before."]))
        if console.confirm(f"Did you mean {similar}?"):
            return Logbook(similar, folder, console.notify)
    return logbook


def _play_lists(session: Session, logbook: Logbook) -> None:
    if session.source:
        _practise(session, logbook)
        return
    while path := _choose_list(session, logbook.name):
        try:
            wordlists.load_list(session, path)
        except ListError as problem:
            session.console.notify(f"Cannot read {wordlists.printable(path.name)}: {problem}.")
        else:
            _practise(session, logbook)


def _choose_list(session: Session, name: str) -> Path | None:
    try:
        paths = wordlists.find_lists(session.folder)
        trouble = "" if paths else "There are no lists here"
    except ListError as problem:
        paths, trouble = [], f"Cannot read the lists: {problem}"
    heading = f"{trouble}. Tell your teacher." if trouble else f"Hello, {name}. Choose a list."
    session.console.show(Page(wordlists.TITLE, [heading], [*map(wordlists.list_row, paths)]))
    action, row = session.console.choose([Action.CHOOSE, Action.QUIT])
    return paths[row] if action is Action.CHOOSE else None


def _in_order_of_need(session: Session, logbook: Logbook, list_name: str) -> list[Entry]:
    """Missed words, new ones, and then the rest."""
    missed, played = logbook.still_missed(list_name), logbook.latest(list_name)
    entries = session.chance.sample(session.current.entries, len(session.current.entries))
    return sorted(entries, key=lambda x: (x.text.lower() not in missed, x.text.lower() in played))


def _practise(session: Session, logbook: Logbook) -> None:
    """Play the current list, and then its missed words until they are won or the pupil stops."""
    assert session.source
    if not session.current.entries:
        session.console.show_score("This list has no words. Tell your teacher.", [])
        return
    list_name = wordlists.list_name(session.source)
    entries, when = _in_order_of_need(session, logbook, list_name), ""
    while True:
        missed, has_left = _play_words(session, logbook, list_name, entries, when)
        if not missed or (has_left and when):
            if isinstance(session.console, LiveConsole):
                session.console.pause()
            return
        words = "word" if len(missed) == 1 else f"{len(missed)} words"
        if not session.console.confirm(f"Practise the {words} that you missed?"):
            return
        entries = session.chance.sample(missed, len(missed))
        when = results.IN_PRACTICE


def _play_words(
    session: Session, logbook: Logbook, list_name: str, entries: Sequence[Entry], when: str
) -> tuple[list[Entry], bool]:
    """The words that were missed, and whether the pupil left before the last was over."""
    console = session.console
    if isinstance(console, LiveConsole):
        console.round_title = f"{logbook.name} is {'practising' if when else 'playing'} {list_name}"
    wins: list[bool] = []  # for each word that counts
    scene = None

    def record(result: str) -> None:
        wins.append(result == results.WON)
        logbook.add(list_name, entries[len(wins) - 1].text, result + when)

    try:
        for scene in wordlists.play(session, entries):
            if scene.state.over:
                record(results.WON if scene.state.won else results.LOST)
            elif scene.skipped:
                record(results.SKIPPED)
    finally:
        has_left = len(wins) < len(entries)
        if scene and scene.state.mistakes and not scene.over:  # Or a pupil need never lose.
            record(results.SKIPPED)
    missed = [entry for entry, is_win in zip(entries, wins, strict=False) if not is_win]
    latest, words = logbook.latest(list_name), {x.text.lower() for x in session.current.entries}
    known = sum(latest.get(word, False) for word in words)
    progress = f"You now know {known} of {wordlists.plural(len(words), 'word')} in this list."
    answers = [wordlists.new_round(entry, session.current).answer for entry in missed]
    score = wordlists.score(len(wins), len(missed), len(entries))
    if isinstance(console, LiveConsole):
        console.put_up_score(f"{score}\n{progress}", answers)
    else:
        console.show_score(f"{score} {progress}", answers)
        console.show(Page(""))
    return missed, has_left
