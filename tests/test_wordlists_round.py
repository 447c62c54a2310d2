import unicodedata

import pytest

from wordlists import (
    Entry,
    make_entry,
    make_guess,
    mask,
    new_round,
    parse_list,
    unused_letters,
    word_lengths,
)


def play(list_text, guesses):
    word_list = parse_list(list_text.encode())
    state = new_round(word_list.entries[0], word_list)
    for guess in guesses:
        state = make_guess(state, guess)
    return state


@pytest.mark.parametrize(
    ("list_text", "guesses", "shown", "mistakes"),
    [
        ("4th of July", "", "4-- -- ----", 0),
        ("can't", "Tzz", "---'T", 1),
        ("Straße", "s", "S---ß-", 0),
        ("Straße", "ẞ", "S---ß-", 0),
        ("élève", "é", "É-È-E", 0),
        ("niño", "n", "N-Ñ-", 0),
        ("niño\n# letters: ñ", "n", "N---", 0),
        ("nino\n# Letters : Ñ, Ç", "ñ", "----", 1),
        ("ılık iş\n# letters: ı", "i", "---- İ-", 0),
        ("чай", "и", "---", 1),
        ("чай", "й", "--Й", 0),
        ("cat", "ж", "---", 0),
        ("Hawaiʻi", "i", "----IʻI", 0),
        ("ọ\u0300rẹ\u0301", "e", "--Ẹ\u0301", 0),
        ("cat", ["7", "", "dog", "a t", "?"], "---", 0),
    ],
)
def test_what_guesses_show_and_cost(list_text, guesses, shown, mistakes):
    state = play(list_text, guesses)
    assert (mask(state), state.mistakes, state.over) == (shown, mistakes, False)


@pytest.mark.parametrize(
    ("text", "keys"),
    [("smørbrød", "smorbd"), ("Łódź", "lodz"), ("ışık", "isk"), ("cœur", "cour"), ("þæð", "tad")],
)
def test_a_plain_keyboard_wins(text, keys):
    state = play(text, keys)
    assert (state.won, state.mistakes) == (True, 0)


def test_no_latin_letter_needs_a_special_key():
    for char in map(chr, [*range(0xC0, 0x149), *range(0x14A, 0x250), *range(0x1E00, 0x1F00)]):
        if unicodedata.name(char).startswith("LATIN"):
            assert len(new_round(make_entry(char)).alphabet) == 26, char


@pytest.mark.parametrize(
    ("text", "answer", "won"),
    [
        ("X-ray", "x ray", True),
        ("l'été", "LETE", True),
        ("Straße", "strasse", True),
        ("coeur", "cœur", True),
        ("νερό", "ΝΕΡΟ", True),
        ("4th of July", "5th of July", False),
        ("чай", "чаи", False),
    ],
)
def test_the_whole_answer(text, answer, won):
    assert play(text, [answer]).won == won


def test_the_sixth_mistake_loses_for_good():
    assert not play("cat", "bdefg").over
    state = play("cat", [*"bdefgh", "cat"])
    assert (state.over, state.won, mask(state)) == (True, False, "CAT")


def test_unused_letters_include_those_of_the_whole_list():
    assert unused_letters(play("cat\nда\n# letters: Ñ", "ac")) == "BDEFGHIJKLMNÑOPQRSTUVWXYZАД"
    assert len(unused_letters(new_round(Entry("café")))) == 26


@pytest.mark.parametrize(
    ("text", "count"),
    [("X-RAY", "(1-3)"), ("CAN'T", "(4)"), ("4TH OF JULY", "(3,2,4)"), ("Fuß & -ball", "(3,4)")],
)
def test_word_lengths(text, count):
    assert word_lengths(text) == count
