"""The page that ends a game."""

from collections.abc import Sequence

from wordlists import Page, Round, plural, score_page


def page(rounds: Sequence[Round], words: int, notes: Sequence[str] = ()) -> Page:
    """The script's score, and how many of the game's words were not played."""
    plain, unplayed = score_page(rounds), words - len(rounds)
    score, missed = plain.heading
    if not unplayed:
        return plain._replace(heading=[score, *notes, missed])
    not_played = f"{plural(unplayed, 'word')} {'was' if unplayed == 1 else 'were'} not played."
    return plain._replace(heading=[score, not_played, *notes, *([missed] if plain.rows else [])])
