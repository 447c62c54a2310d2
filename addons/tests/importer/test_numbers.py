"""The numbers of the readings are released, so they must never change."""

import pytest

from addons.importer.reading.steps import Reading

from .test_rules import choices_for

# What the preview offers as 2, 3 and so on. Scripts give these numbers to --reading.
NUMBERED = {
    "Week 1\nhen\tbird\nox\tpulls\nand ploughs\ngo (v)\tmove\nWeek 2\nfox\tsly": [
        "One list for each of Week 1, Week 2",
        "Hints run over several lines",
        "The hints are the words",
        "Without what stands in brackets",
    ],
    "Day,Tag\nSun,Sonne": [
        "The first row is a header",
        "The hints are the words",
        "Every cell is a word",
    ],
    "Farm,Wood\ncow,fox\nhen,owl\npig,elk": [
        "The first row is an entry too",
        "The hints are the words",
        "Each column is a list",
    ],
    "Farm;Wood\ncow, ox;fox\nhen, cock;owl\npig, sow;elk": [
        "The first row is an entry too",
        "The hints are the words",
        "Only the first form of each word",
    ],
    "Word;Hint\ncow, ox;big\nhen, cock;bird\npig, sow;pink": [
        "The hints are the words",
        "Only the first form of each word",
        "Each cell has several words",
    ],
    "cat     purrs\ndog     barks, bites": [
        "The hints are the words",
        "The separator is the comma",
        "Each line is one entry",
    ],
    "cat, dog, hen\npig, cow, fox": ["The first column has the words"],
    "Word,Hint,Example\ncat,pet,I have one\ndog,barks,So do you": [
        "The hints are the words",
        'The hints are in column 3 ("Example")',
        "The first row is an entry too",
    ],
    "Spelling words\n\ncat-pet\ndog-barks\nhen-bird\nfox-sly": [
        "The hyphen is the separator",
        "Headings and titles are words too",
    ],
    "Gato (m)\nthe cat\nPerro\nthe dog\nZorro\nthe fox": [
        "Every second line is a hint",
        "Without what stands in brackets",
    ],
    "".join(f"{x}\nit is a small furry animal\nthat lives on a farm, mostly\n\n" for x in "xyz"): [
        "Each hint is below its word",
        "Only the first form of each word",
    ],
    "Oak, Elm;trees\nAsh, Yew;more trees\nof the north\nFir, Box;evergreens": [
        "Hints run over several lines",
        "The hints are the words",
        "Only the first form of each word",
    ],
    "hola hello\nhelado ice cream\ngato cat\nperro dog": ["Each line is a word and its hint"],
}


@pytest.mark.parametrize("text", NUMBERED)
def test_each_reading_keeps_its_number(text):
    assert [offer.sentence for offer in choices_for(text).offered[1:]] == NUMBERED[text]


def test_every_alternative_has_a_number_here():
    offered = {type(offer.reading) for text in NUMBERED for offer in choices_for(text).offered}
    assert offered == {Reading, *Reading.__subclasses__()}
