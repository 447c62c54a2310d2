"""The marks for Hangman. Each rule is its name, its meaning, and the games that must show it.

A game is judged by its last screen. It must also stay on course until then, so that it cannot pass
by accident. A rule of behavior needs all of its games, and a rule of wording any one of them.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from hangman import MAX_LETTER_GUESSES

from ..marks import BEHAVIOR, WORDING, Rule
from ..running.program import Typed
from . import symptoms as must
from .model import Setup, Words
from .player import Habits
from .symptoms import WORDED, Check

ORDINALS = "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"
SEEDS = range(8)  # A word that is drawn at random can be the assigned one at some starts.


class Trial(NamedTuple):
    typed: Typed
    checks: list[Check]
    setup: Setup | None = None  # if the rule is about the program's own words or limit
    seed: int = 0


Trials = Iterator[Trial]
_RULES: dict[Rule, Callable[[Habits], Trials]] = {}


def _rule(meaning: str, kind: str = BEHAVIOR) -> Callable[[Callable[[Habits], Trials]], None]:
    def add(trials: Callable[[Habits], Trials]) -> None:
        _RULES[Rule(trials.__name__, meaning, kind)] = trials

    return add


def _is_assigned_word(place: int, word: str, own: Habits) -> Trials:
    words = (*own.setup.words[:place], word, *own.setup.words[place + 1 :])
    setup, start = own.setup._replace(words=words), own.up_to(place)
    for seed in SEEDS:
        if own.takes_words:
            yield Trial(start + own.keys(word), [], setup, seed)
        else:  # If the masks have spelled the word already, one letter confirms it.
            letters = own.right(place)[:1] if word == own.setup.words[place] else word
            for letter in dict.fromkeys(letters):
                yield Trial(start + own.keys(letter), [must.shows_mask], setup, seed)


@_rule("A round opens with a blank for each letter")
def blank_mask(own: Habits) -> Trials:
    yield Trial((), [must.shows_blanks])


@_rule("Guessing the word wins")
def word_wins(own: Habits) -> Trials:
    yield Trial(own.keys(own.word), [must.is_won])
    if not own.takes_words:  # Then it wins only if any word does.
        yield Trial(own.keys(own.miss()), [])


@_rule("A word is accepted in any letter case")
def word_in_any_case(own: Habits) -> Trials:
    for case in str.upper, str.lower, str.title:
        yield Trial((case(own.word),), [must.is_won])
    if not own.takes_words:
        yield Trial(own.keys(own.miss()), [])


@_rule("After a wrong word, the same mask is shown and the round goes on")
def wrong_word(own: Habits) -> Trials:
    for miss in own.near_misses():
        yield Trial(own.keys(miss), [must.goes_on, must.shows_mask])


@_rule("Word guesses do not count toward the six")
def wrong_words_are_free(own: Habits) -> Trials:
    yield Trial(own.keys(own.miss(), *own.losing()), [must.is_lost])
    yield Trial(own.keys(*own.losing()[:-1], own.miss()), [must.goes_on])


@_rule("A right letter is revealed, and the round goes on")
def right_letter(own: Habits) -> Trials:
    single = [letter for letter in own.right() if own.word.count(letter) == 1]
    for letter in single or own.right():
        yield Trial(own.keys(letter), [must.goes_on, must.shows_mask])


@_rule("Every occurrence of a letter is revealed")
def every_occurrence(own: Habits) -> Trials:
    for place, word in enumerate(own.setup.words):
        if word.count(letter := own.right(place)[-1]) > 1:
            yield Trial(own.up_to(place) + own.keys(letter), [must.shows_mask])
            return


@_rule("A wrong letter is listed, and changes nothing else")
def wrong_letter(own: Habits) -> Trials:
    yield Trial(own.keys(own.wrong()[0]), [must.goes_on, must.shows_mask, must.lists_guesses])


@_rule("Letters that were revealed stay so")
def letters_stay_revealed(own: Habits) -> Trials:
    first, second, *others = own.right()
    if others:
        yield Trial(own.keys(first, second), [must.shows_mask])
    else:
        yield Trial(own.keys(first, own.wrong()[0]), [must.shows_mask])


@_rule("A letter is accepted in either case")
def lower_case_letter(own: Habits) -> Trials:
    for case in str.lower, str.upper:
        yield Trial((case(own.right()[0]),), [must.shows_mask])


@_rule("The guesses so far are listed")
def guesses_listed(own: Habits) -> Trials:
    yield Trial(own.keys(own.right()[0]), [must.lists_guesses])
    yield Trial(own.keys(own.right()[0], own.wrong()[0]), [must.lists_guesses])


@_rule("Word guesses are not listed")
def words_not_listed(own: Habits) -> Trials:
    typed = own.keys(own.right()[0], own.miss(), own.wrong()[0])
    yield Trial(typed, [must.has_a_list, must.lists_no_others])


@_rule("A repeated letter, and nothing else, is called a repeat")
def repeat_noticed(own: Habits) -> Trials:
    right, wrong = own.right()[0], own.wrong()[0]
    for guesses in [right, right], [right, wrong, right], [right], [wrong]:
        yield Trial(own.keys(*guesses), [must.notices_repeats])


@_rule("So is a repeated wrong letter")
def repeat_of_wrong_letter(own: Habits) -> Trials:
    wrong = own.wrong()[0]
    yield Trial(own.keys(wrong, wrong), [must.notices_repeats])


@_rule("So is a letter repeated in the other case")
def repeat_in_other_case(own: Habits) -> Trials:
    letter = own.right()[0]
    yield Trial((letter.lower(), letter), [must.notices_repeats])
    yield Trial((letter, letter.lower()), [must.notices_repeats])


@_rule("The mask and the guesses follow a repeat")
def repeat_shows_guesses(own: Habits) -> Trials:
    right, wrong = own.right()[0], own.wrong()[0]
    yield Trial(own.keys(wrong, wrong), [must.shows_mask])
    for repeat in right, wrong:
        yield Trial(own.keys(right, wrong, repeat), [must.has_a_list])


@_rule("A repeated letter does not count as a guess")
def repeat_is_free(own: Habits) -> Trials:
    yield Trial(own.keys(own.wrong()[0], *own.losing()), [must.is_lost])
    yield Trial(own.keys(*own.losing()[:-1], own.wrong()[0]), [must.goes_on])


@_rule("A round is lost on the sixth letter, and no sooner")
def six_letters_lose(own: Habits) -> Trials:
    *five, sixth = own.wrong()[:MAX_LETTER_GUESSES]
    setup = own.setup._replace(limit=MAX_LETTER_GUESSES)
    yield Trial(own.keys(*five), [must.goes_on], setup)
    yield Trial(own.keys(*five, sixth), [must.is_lost], setup)


@_rule("Right letters count toward the six as well")
def right_letters_count(own: Habits) -> Trials:
    setup = own.setup._replace(right_letters_count=True)
    yield Trial(own.keys(own.right()[0], *own.losing()[:-1]), [must.is_lost], setup)


@_rule("A loss shows the round's word")
def loss_reveals_word(own: Habits) -> Trials:
    yield Trial(own.keys(*own.losing()), [must.reveals_word])


def _round_with_few_letters(own: Habits, most: int) -> int | None:
    places = range(len(own.setup.words))
    return next((place for place in places if len(own.right(place)) <= most), None)


@_rule("Letters win once all are revealed, and no sooner")
def win_by_letters(own: Habits) -> Trials:
    most = own.setup.limit if own.setup.right_letters_count else len(own.word)
    if (place := _round_with_few_letters(own, most)) is not None:
        for letters in own.right(place), own.right(place)[::-1]:
            yield Trial(own.up_to(place) + own.keys(*letters[:-1]), [must.goes_on])
            yield Trial(own.up_to(place) + own.keys(*letters), [must.is_won])


@_rule("Revealing the word with the sixth letter wins")
def win_on_sixth_letter(own: Habits) -> Trials:
    if (place := _round_with_few_letters(own, MAX_LETTER_GUESSES)) is not None:
        right, setup = own.right(place), own.setup._replace(limit=MAX_LETTER_GUESSES)
        letters = own.wrong(place)[: MAX_LETTER_GUESSES - len(right)] + right
        yield Trial(own.up_to(place) + own.keys(*letters), [must.is_won], setup)


@_rule("A round ends by saying whether it was won or lost")
def result_announced(own: Habits) -> Trials:
    yield Trial(own.winning(), [must.says_result])
    yield Trial(own.keys(*own.losing()), [must.says_result])


@_rule("The next round opens with its own blanks")
def next_round_mask(own: Habits) -> Trials:
    for place in range(1, len(own.setup.words)):
        yield Trial(own.up_to(place), [must.shows_blanks])


@_rule("Each round starts afresh")
def new_round_forgets_guesses(own: Habits) -> Trials:
    if len(own.setup.words) > 1:
        right, wrong = own.right(1)[0], own.wrong(1)[0]
        start = own.game([right])
        yield Trial(start + own.keys(wrong), [must.shows_mask, must.lists_no_others])
        yield Trial(start + own.keys(right), [must.goes_on, must.notices_repeats])
        yield Trial(own.game(own.wrong()[-1:]) + own.keys(*own.losing(1)[:-1]), [must.goes_on])


@_rule("The game ends with the number of rounds won")
def score(own: Habits) -> Trials:
    yield Trial(own.whole_game(), [must.shows_score])


@_rule("A lost round does not add to the score")
def score_counts_only_wins(own: Habits) -> Trials:
    yield Trial(own.whole_game(own.losing()), [must.shows_score])


@_rule("The program does not crash, hang or flood the screen")
def runs_to_the_end(own: Habits) -> Trials:
    yield Trial(own.whole_game(), [must.ends])


@_rule("The mask is a line of capitals and underscores", WORDING)
def mask_line(own: Habits) -> Trials:
    for guesses in [], own.right()[:1]:
        yield Trial(own.keys(*guesses), [WORDED["mask"]])


@_rule("The prompt is worded as in the assignment", WORDING)
def prompt(own: Habits) -> Trials:
    yield Trial((), [WORDED["prompt"]])


@_rule("The line of guesses is worded as in the assignment", WORDING)
def guesses_line(own: Habits) -> Trials:
    for letter in own.wrong()[0], own.right()[0]:
        yield Trial(own.keys(letter), [WORDED["guesses"]])


@_rule("The guesses are listed in the order guessed", WORDING)
def guesses_in_order(own: Habits) -> Trials:
    for letters in own.wrong()[:2], own.right()[1::-1]:
        yield Trial(own.keys(*letters), [must.lists_guesses, must.keeps_order])


@_rule("The message for a repeat is worded as in the assignment", WORDING)
def repeat_message(own: Habits) -> Trials:
    for letter in own.right()[0], own.wrong()[0]:
        yield Trial(own.keys(letter, letter), [WORDED["repeat"]])


@_rule("The message for a win is worded as in the assignment", WORDING)
def win_message(own: Habits) -> Trials:
    for typed in own.winning(), own.keys(own.word):
        yield Trial(typed, [WORDED["win"]])


@_rule("The message for a loss is worded as in the assignment", WORDING)
def loss_message(own: Habits) -> Trials:
    yield Trial(own.keys(*own.losing()), [WORDED["loss"]])


@_rule("The score is worded as in the assignment", WORDING)
def score_message(own: Habits) -> Trials:
    yield Trial(own.whole_game(), [WORDED["score"]])


@_rule("Nothing else is printed, and the lines come in order", WORDING)
def extra_output(own: Habits) -> Trials:
    for guesses in own.right()[:1], [own.miss()], []:
        yield Trial(own.keys(*guesses), [must.has_nothing_extra])


@lru_cache(maxsize=20)
def trials_for(assigned: Words, own: Habits) -> dict[Rule, list[Trial]]:
    """A rule that the assigned words cannot test is left out: CAT has no letter twice."""
    rules: dict[Rule, Callable[[Habits], Trials]] = {}
    for place, word in enumerate(assigned):
        rule = Rule(f"{ORDINALS[place]}_word", f"The {ORDINALS[place]} word is {word}")
        rules[rule] = partial(_is_assigned_word, place, word)
    right_program = Habits(Setup(assigned))
    rules |= {rule: trials for rule, trials in _RULES.items() if [*trials(right_program)]}
    return {rule: [*trials(own)] for rule, trials in rules.items()}


def rules_for(words: Words) -> list[Rule]:
    return [*trials_for(words, Habits(Setup(words)))]
