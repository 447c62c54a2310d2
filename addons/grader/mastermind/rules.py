"""The rules of Mastermind. Each plays a few games, and yields a Failure unless it saw them work."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import permutations, product

from mastermind import STANDARD_BOARD, format_result, get_feedback
from wordlists import plural

from ..marks import BEHAVIOR, WORDING, Failure, Rule, differ_in_formatting
from .form import Code
from .games import MOST_GUESSES_TOLD, SEEDS, Games, Turn
from .pegs import PEGS, has_repeats, probes
from .probes import FIRST_GUESS

Check = Callable[[Games], Iterator[Failure]]
CHECKS: dict[Rule, Check] = {}

_KINDS = "black", "white"
_BLACK, _WHITE = 0, 1  # their places in a pair of pegs
_ATTEMPTS = STANDARD_BOARD.attempts
_WIN_MESSAGE = "Congratulations! You have cracked the code!"
_SAYS_WIN = re.compile(r"(?i)congrat|\byou('ve| have)? (cracked|w[io]n)\b(?!')")
_SAYS_LOSS = re.compile(r"(?i)\bout of (attempts|guesses|tries|turns)|\br[au]n out|\blos[et]\b")
_MISFIT = "No one code fits these answers."
_NOT_SEEN = Failure("")  # The judge fills in the names of the rules.


def _rule(meaning: str, kind: str = BEHAVIOR) -> Callable[[Check], Check]:
    def register(check: Check) -> Check:
        CHECKS[Rule(check.__name__, meaning, kind)] = check
        return check

    return register


def _misworded(turn: Turn, what: str, expected: str, lines: Sequence[str]) -> Failure:
    close = [line for line in lines if differ_in_formatting(expected, line)]
    problem = f"The {what} differs from the assignment's." if lines else f"There was no {what}."
    return turn.failure(problem, expected, close or lines)._replace(only_formatting=bool(close))


def _spelled(games: Games, code: Code) -> str:
    return " ".join(games.form.colors[peg] for peg in code)


def _says_win(turn: Turn) -> bool:
    return any(map(_SAYS_WIN.search, turn.news))


def _wrong_pegs(games: Games, kinds: Sequence[int], with_repeats: bool) -> Iterator[Failure]:
    """Judge the turns with repeats, or those without. If there are none, any turn will do."""
    scored = [(turn, code, has_repeats(turn.guesses[-1], code)) for turn, code in games.scored]
    for turn, code, repeats in [each for each in scored if each[-1] == with_repeats] or scored:
        right, given = get_feedback(turn.guesses[-1], code), turn.pegs or (0, 0)
        if wrong := [_KINDS[kind] for kind in kinds if given[kind] != right[kind]]:
            alone = games.play(turn.guesses[-1:], turn.seed)
            if [each.pegs for each in alone] != [turn.pegs]:  # The code may have changed.
                yield _misfit(games, turn.seed)
                continue
            when = " when a color repeats" if repeats else ""
            problem = f"The {' and '.join(wrong)} pegs were miscounted{when}."
            expected = f"{format_result(*right)}\n(the code was {_spelled(games, code)})"
            yield alone[0].failure(problem, expected, alone[0].lines)
    if not any(turn.pegs and turn.pegs[kind] for turn, _ in games.scored for kind in kinds):
        yield _NOT_SEEN


def _misfit(games: Games, seed: int) -> Failure:
    """The first guesses of a game, up to the answer that rules out the last possible code."""
    codes = [*product(range(games.colors), repeat=PEGS)]
    lines: list[str] = []
    for turn in games.play(probes(games.colors)[:MOST_GUESSES_TOLD], seed):
        guess, lines = turn.guesses[-1], lines + turn.lines
        codes = [code for code in codes if turn.pegs in (None, get_feedback(guess, code))]
        if not codes:
            return turn.failure(_MISFIT, "(answers that all fit one code)", lines)
    problem = "Over several games that began alike, no one code fits its answers."
    return Failure("", games.form.typed(probes(games.colors)), seed=seed, problem=problem)


def _wins(games: Games, attempt: int) -> list[Turn]:
    """The turns in which the code is guessed at this attempt, in the games that get so far."""
    turns = []
    for seed, code in games.known[:4]:
        turns += games.play([*games.misses(seed)[: attempt - 1], code], seed)[attempt - 1 :]
    return turns


def _losses(games: Games) -> list[Turn]:
    """The last turn of games in which every guess is a miss."""
    turns = [turn for seed in [*games.codes][:4] for turn in games.lose(seed)[-1:]]
    return [turn for turn in turns if not _says_win(turn) or len(turn.guesses) >= _ATTEMPTS]


def _last_words(games: Games, turn: Turn) -> set[str]:
    """What is said at the end of a game, apart from the pegs and the opening of the next one."""
    welcome = games.opening_screen(turn.seed).split("\n")
    return {games.words(line) for line in turn.news if line in turn.lines and line not in welcome}


@_rule("A black peg is given for each right color in the right place")
def black_pegs(games: Games) -> Iterator[Failure]:
    yield from (_misfit(games, seed) for seed, code in games.codes.items() if code is None)
    yield from _wrong_pegs(games, [_BLACK], with_repeats=False)


@_rule("A white peg is given for each right color in the wrong place")
def white_pegs(games: Games) -> Iterator[Failure]:
    yield from _wrong_pegs(games, [_WHITE], with_repeats=False)


@_rule("With repeated colors, each peg of the code is counted once")
def repeated_colors(games: Games) -> Iterator[Failure]:
    yield from _wrong_pegs(games, [_BLACK, _WHITE], with_repeats=True)


@_rule("Guessing the code wins, and ends the game")
def four_blacks_win(games: Games) -> Iterator[Failure]:
    turns = [*_wins(games, 1), *_wins(games, 2), *_wins(games, _ATTEMPTS)]
    # In any words, the message for a loss is what a lost game ends with.
    losses = [_last_words(games, turn) for turn in _losses(games) if turn.is_over]
    for turn in turns:
        expected = f"(a win at attempt {len(turn.guesses)}, and the end of the game)"
        if not turn.is_over:
            yield turn.failure("Guessing the code did not end the game.", expected)
        elif any(said and said <= _last_words(games, turn) for said in losses):
            problem = "The winner was also given the message that ends a lost game."
            yield turn.failure(problem, expected, turn.lines)
    if all(turn.trouble and not turn.news for turn in turns):
        yield _NOT_SEEN


@_rule("No other guess wins")
def only_four_blacks_win(games: Games) -> Iterator[Failure]:
    for seed, code in games.known[:4]:
        near = [(*code[:peg], (code[peg] + 1) % games.colors, *code[peg + 1 :]) for peg in range(4)]
        near += [*permutations(code)][1::4]
        allowed = [each for each in near if games.takes_repeats or len({*each}) == PEGS]
        turns = [turn for each in allowed if each != code for turn in games.play([each], seed)]
        lost = games.lose(seed)
        for turn in turns + lost:
            ends_early = turn.is_over and not turn.trouble and len(turn.guesses) < len(lost)
            if ends_early or _says_win(turn):
                problem = f"A wrong guess {'won' if _says_win(turn) else 'ended'} the game."
                expected = f"(no win, as the code was {_spelled(games, code)})"
                yield turn.failure(problem, expected, turn.lines)
    if not games.known:
        yield _NOT_SEEN


@_rule("The player has ten attempts")
def ten_attempts(games: Games) -> Iterator[Failure]:
    turns = [turn for turn in _losses(games) if not turn.trouble or len(turn.guesses) >= _ATTEMPTS]
    for turn in turns:
        if len(turn.guesses) != _ATTEMPTS:
            deed = "ended" if turn.is_over else "still went on"
            problem = f"The game {deed} after {plural(len(turn.guesses), 'attempt')}."
            yield turn.failure(problem, f"(the end after {_ATTEMPTS} wrong guesses)")
    if not turns:
        yield _NOT_SEEN


@_rule("The code is secret, and drawn at random from all the colors")
def code_varies(games: Games) -> Iterator[Failure]:
    if len(known := games.known) < 2:
        yield _NOT_SEEN
        return
    seed, code = known[0]
    used = tuple(sorted({color for _, code in known for color in code}))
    about_codes = Failure("", games.form.typed(games.misses(seed)[:1]), seed=seed)
    leaks = [_leak(games, *game) for game in known[:4]]
    if len({code for _, code in known}) == 1:
        detail = f"It was always {_spelled(games, code)}."
        yield about_codes._replace(problem="The code was the same in every game.", detail=detail)
    elif leaks[0] and all(leaks):  # In one game alone it could be an example, or the colors.
        yield leaks[0]
    elif len(used) != games.colors_wanted:
        problem = f"The codes used {plural(len(used), 'color')}, and not {games.colors_wanted}."
        detail = f"In {len(known)} games they used {_spelled(games, used)}."
        crashes = any(games.program.play([games.form.opening], x)[0].trouble for x in SEEDS)
        cause = "runs_to_the_end" if crashes else ""  # Those starts may have had the other colors.
        yield about_codes._replace(problem=problem, detail=detail, follows_from=cause)


def _leak(games: Games, seed: int, code: Code) -> Failure | None:
    """The first place at which the code is printed while the player can still guess."""
    problem, expected = "The secret code was printed during the game.", "(the code stays secret)"
    shows_code = re.compile(games.form.pattern(code)).search
    if lines := [*filter(shows_code, games.opening_screen(seed).split("\n"))]:
        return Failure("", games.form.opening, expected, lines[0], seed=seed, problem=problem)
    for turn in games.lose(seed)[: _ATTEMPTS - 1]:
        if not turn.is_over and (lines := [*filter(shows_code, turn.lines)]):
            return turn.failure(problem, expected, lines)
    return None


@_rule("A lost game ends with a message")
def loss_announced(games: Games) -> Iterator[Failure]:
    turns = [turn for turn in _losses(games) if turn.is_over and (turn.news or not turn.trouble)]
    for turn in turns:
        prompt_says_so = any(map(_SAYS_LOSS.search, turn.news))  # "You lost. Play again?"
        if not (_last_words(games, turn) or prompt_says_so):
            problem = "A lost game ended without a message."
            yield turn.failure(problem, "(a message that the game is lost)")
    if not turns:
        yield _NOT_SEEN._replace(follows_from="ten_attempts")  # A game with no limit is never lost.


@_rule("The program does not crash, hang or flood the screen")
def runs_to_the_end(games: Games) -> Iterator[Failure]:
    typed = games.form.typed([FIRST_GUESS])
    starts = {seed: games.program.play([typed], seed)[0] for seed in SEEDS}
    crashes = {seed: played for seed, played in starts.items() if played.trouble}
    detail = f"This happened at {len(crashes)} of {len(starts)} starts, so it depends on chance."
    for seed, played in crashes.items():
        failure = Failure("", typed[: len(played.screens) - 1], trouble=played.trouble, seed=seed)
        yield failure._replace(detail=detail if crashes != starts else "")
    for turn in [*_wins(games, 1), *_losses(games), *games.turns]:
        if turn.trouble:
            yield turn.failure("", None)._replace(trouble=turn.trouble)


@_rule("The result is worded as in the assignment", WORDING)
def result_message(games: Games) -> Iterator[Failure]:
    misses = [turn for seed in [*games.codes][:4] for turn in games.lose(seed)]
    for turn in misses + _wins(games, 1):
        code = games.codes[turn.seed]
        right = get_feedback(turn.guesses[-1], code) if code else (0, 0)
        expected = format_result(*(turn.pegs or right))
        if expected not in turn.lines and not turn.trouble:
            yield _misworded(turn, "line with the pegs", expected, turn.lines)


@_rule("The message for a win is worded as in the assignment", WORDING)
def win_message(games: Games) -> Iterator[Failure]:
    turns = [turn for turn in _wins(games, 1) if turn.news or not turn.trouble]
    for turn in turns:
        if _WIN_MESSAGE not in turn.lines:
            said = [line for line in turn.news if line in turn.lines]
            yield _misworded(turn, "message for a win", _WIN_MESSAGE, said)
    if not turns:
        yield _NOT_SEEN
