import pytest

from addons.grader.hangman import judge
from addons.grader.marks import Failure

from .mutants import mutants_of, mutants_that_differ
from .solutions import FLAT, WITH_A_CLASS, failed, judged

SHARES = 6  # so that parallel workers can split the work


@pytest.fixture(scope="module")
def mutants():
    return [*mutants_that_differ()]


def test_the_number_of_mutants_is_the_one_in_the_docs(mutants):
    assert (len([*mutants_of(FLAT), *mutants_of(WITH_A_CLASS)]), len(mutants)) == (221, 210)


@pytest.mark.parametrize("share", range(SHARES))
def test_a_named_rule_catches_every_mutant_whose_output_differs(
    share, mutants, tmp_path, monkeypatch
):
    # Any inexact output costs a mark as a last resort. Here that mark names no rule.
    monkeypatch.setattr(judge, "_first_inexact_game", lambda *_: Failure("no rule"))

    def is_caught(mutant):
        return set(failed(judged(mutant, tmp_path, seconds=0.2))) - {"no rule"}

    assert [mutant for mutant in mutants[share::SHARES] if not is_caught(mutant)] == []
