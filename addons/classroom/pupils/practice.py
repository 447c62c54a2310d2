"""A pupil's run: play, practise the missed words, and keep the results."""

from collections.abc import Sequence
from pathlib import Path

import wordlists
from wordlists import TITLE, Action, Entry, LineConsole, ListError, Page, Session

from ..live import LiveConsole
from . import results
from .logbook import ListNames, Logbook, similar_name


def run(session: Session, name: str, register: Sequence[str], results_folder: Path) -> None:
    """There is no menu: only the pupil's name, and the list."""
    console, has_list, list_names = session.console, bool(session.source), ListNames(results_folder)
    while pupil := name or _ask_who_plays(console, register):
        logbook = Logbook(pupil, results_folder, console.notify)
        if logbook.is_new and not register and (similar := similar_name(pupil, results_folder)):
            console.show(Page(TITLE, [f"{pupil} has not played before."]))
            if console.confirm(f"Did you mean {similar}?"):
                logbook = Logbook(similar, results_folder, console.notify)
        try:
            if has_list:
                _practise(session, logbook, list_names)
            while not has_list and _open_a_list(session, logbook.name):
                _practise(session, logbook, ListNames(results_folder))
        finally:
            logbook.store()  # A signal may have come while a result was being written.
        if name:
            return


def _ask_who_plays(console: LineConsole, register: Sequence[str]) -> str:
    """An empty name means that nobody else will."""
    console.show(Page(TITLE, ["Who is playing?"], register))
    if register:
        action, row = console.choose([Action.CHOOSE, Action.BACK])
        return register[row] if action is Action.CHOOSE else ""
    while (text := console.ask("Your name: ")) is not None:
        try:
            if text:
                return results.make_name(text)
        except ListError as problem:
            console.refuse(text, str(problem))
    return ""


def _open_a_list(session: Session, name: str) -> bool:
    """False means that the pupil has finished."""
    while True:
        paths = wordlists.lists_of(session)
        advice = "Choose a list." if paths else "There are no lists here. Tell your teacher."
        rows = [*map(wordlists.list_row, paths)]
        session.console.show(Page("Lists", [f"Hello, {name}. {advice}"], rows))
        action, row = session.console.choose([Action.CHOOSE, Action.QUIT, Action.BACK])
        if action is not Action.CHOOSE:
            return False
        try:
            wordlists.load_list(session, paths[row])
            return True
        except ListError as problem:
            session.console.notify(f"Cannot read {wordlists.list_name(paths[row])}: {problem}.")


def _practise(session: Session, logbook: Logbook, list_names: ListNames) -> None:
    """Play missed words, new ones and then the rest. Then practise until all are won."""
    assert session.source
    console, entries = session.console, session.current.entries
    if not entries:
        console.show_score("This list has no words. Tell your teacher.", [])
        return
    list_name = list_names.now(wordlists.list_name(session.source))
    known, need = logbook.known(list_name), {False: 0, None: 1, True: 2}
    shuffled = session.chance.sample(entries, len(entries))
    words, when = sorted(shuffled, key=lambda entry: need[known.get(entry.text.lower())]), ""
    while missed := _play(session, logbook, list_name, words, when):
        count = "word" if len(missed) == 1 else f"{len(missed)} words"
        if not console.confirm(f"Practise the {count} that you missed?"):
            return
        words, when = session.chance.sample(missed, len(missed)), results.IN_PRACTICE
    if isinstance(console, LiveConsole):
        console.pause()


def _play(
    session: Session, logbook: Logbook, list_name: str, entries: Sequence[Entry], when: str
) -> list[Entry]:
    """Show the score, and give the words to practise. A pupil who left practice has none."""
    console, scene = session.console, None
    if isinstance(console, LiveConsole):
        console.round_title = f"{logbook.name} is {'practising' if when else 'playing'} {list_name}"
    wins: list[bool] = []  # for each word that counts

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
        if scene and scene.state.mistakes and not scene.over:  # Leaving must not avoid a loss.
            record(results.SKIPPED)
    missed = [entry for entry, is_win in zip(entries, wins) if not is_win]
    known, words = logbook.known(list_name), session.current.entries
    count = sum(known.get(entry.text.lower(), False) for entry in words)
    score = wordlists.score(len(wins), len(missed), len(entries))
    progress = f"You now know {count} of {wordlists.plural(len(words), 'word')} in this list."
    answers = [wordlists.new_round(entry, session.current).answer for entry in missed]
    if isinstance(console, LiveConsole):
        console.put_up_score(f"{score}\n{progress}", answers)
    else:
        console.show_score(f"{score} {progress}", answers)
        console.show(Page(""))
    return [] if has_left and when else missed
