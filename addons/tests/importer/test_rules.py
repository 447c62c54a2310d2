"""The importer's rules one by one, the files that are hard to read, and what holds for any file."""

import json
import random
import re

import pytest
from runner import ROOT

from addons.importer import choices, notices, plan
from addons.importer.model import BOLD, Flags, Row
from addons.importer.reading import outline, separators
from addons.importer.reading.cutting import cut
from addons.importer.reading.sheets import read
from addons.importer.reading.ways import WAYS
from addons.importer.sources import read_sheets
from wordlists import ListError

HARD, MIXED = (ROOT / "addons/tests/importer/lists" / name for name in ("hard", "mixed"))
EXPECTED = {
    folder / name: expected
    for folder in (HARD, MIXED)
    for name, expected in json.loads((folder / "expected.json").read_text("utf-8")).items()
}


# What a teacher can choose in any file
CHOICES = [
    {},
    *({"read_as": (way,)} for way in WAYS),
    *({"header": line} for line in (0, 1)),
    *({"column": column} for column in ("1", "all")),
    {"keep_all": True},
    {"by_section": True},
]


def reading_of(data, suffix=".txt", **chosen):
    data, flags = data.encode() if isinstance(data, str) else data, Flags(**chosen)
    return read(read_sheets(data, suffix, flags), flags)


def best_items(text):
    return reading_of(text).items


def as_text(item):
    return f"{item.word}>{item.hint}" if item.hint else item.word


def about(reading):
    return [*notices.about_the_file(reading, has_keys=True)]


def checks(reading):
    return [line for line in about(reading) if not line.startswith("A table's first row")]


@pytest.mark.parametrize("path", EXPECTED, ids=lambda path: path.name)
def test_a_hard_file(path):
    expected = EXPECTED[path]
    by_section, chosen = "lists" in expected, expected.get("choice", {})
    reading = reading_of(path.read_bytes(), path.suffix, by_section=by_section, **chosen)
    found = json.loads(json.dumps(plan.sections_of(reading)))
    right = expected.get("lists") or {"": expected["entries"]}
    if expected.get("note") == "in any order":
        assert sorted(found[""]) == sorted(right[""])
    elif expected["reading"] == "doubted":
        trusted = [[item.word, item.hint] for item in reading.items if not item.doubt]
        assert trusted
        assert all(entry in right[""] for entry in trusted)
    else:
        assert found == right


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        (
            "hidden.xlsx",
            ['column 1, "old1x"', 'line 2, "dog", "barks": it is hidden'],
        ),
        ("formula.xlsx", ['line 3, "=UPPER("dog")": it is a formula with no stored value']),
        (
            "articles.csv",
            ['column 3 ("Plural"), "die Bären", "die Katzen", "die Pferde"'],
        ),
        ("sheet-for-each-week.xlsx", ['another sheet ("Week 2"), "arrive", "believe"']),
        ("false-header-notice.txt", ["line 1, "]),
    ],
)
def test_what_is_left_out_is_named_once(name, expected):
    reading = reading_of((HARD / name).read_bytes(), (HARD / name).suffix)
    printed = "\n".join(notices.left_out(reading))
    assert [printed.count(notice) for notice in expected] == [1] * len(expected)


READINGS = [
    ("Vocab-expression,Vocab-kana,Vocab-meaning\n見る,みる,see\n円,えん,yen", "見る>see|円>yen"),
    ("| A | B |\n|--|--|\n| Ja | yes |\n\n> More words can be added as needed.", "Ja>yes"),
    ("Bär = bear\nEnglisch = English\nHund = dog", "Bär>bear|Englisch>English|Hund>dog"),
    ("- [Pets](#pets)\n\n## Pets\n- cat\n- dog", "cat|dog"),
    (
        "# Sport\n<table>\n<tr><th>FR</th><th>EN</th></tr>\n<tr><td>foot</td><td>ball</td></tr>",
        "foot>ball",
    ),
    (
        "it is a pet that purrs a lot,cat\nit is a pet that barks a lot,dog",
        "cat>it is a pet that purrs a lot|dog>it is a pet that barks a lot",
    ),
    (
        "all ears,keen\nthe early bird catches the worm,haste\nred tape,rules",
        "all ears>keen|red tape>rules",
    ),
    ("cat (pet)\ndog (barks)", "cat>pet|dog>barks"),
    ("yes, sir\nhello\nbye\nthanks", "yes, sir|hello|bye|thanks"),
    ("1\tcat = pet\n2\tdog = barks", "cat>pet|dog>barks"),
    ("go (v.)\tmove\nX-ray\tscan", "go (v.)>move|X-ray>scan"),
    ("id-1,cat,pet\nid-2,dog,barks", "cat>pet|dog>barks"),
    ("H2O,water\nO2,oxygen", "H2O>water|O2>oxygen"),
    ("ב,cat\nж,dog\nβ,hen\nب,fox", "ב>cat|ж>dog|β>hen|ب>fox"),
    ("Oak,tree\ncat,pet", "Oak>tree|cat>pet"),
    ("cat,/kæt/,pet\ndog,/dɒg/,barks", "cat>pet|dog>barks"),
    ("one,1\ntwo,2", "one>1|two>2"),
    ("Meaning,Word\npet,cat\nbarks,dog", "cat>pet|dog>barks"),
    ("Day,Tag\nSun,Sonne", "Day>Tag|Sun>Sonne"),
    ("Oak,tree\ncat,pet", "Oak>tree|cat>pet"),
    ("1,cat,pet\n2,dog,barks", "cat>pet|dog>barks"),
    ("Element,Abbreviation\nTin,Sn\nIron,Fe\nGold,Au", "Tin>Sn|Iron>Fe|Gold>Au"),
    ("front,avant\nleft,gauche", "front>avant|left>gauche"),
    ("go,went,gone\nsee,saw,seen", "go>went|see>saw"),
    ("cat, dog, hen\npig, cow, fox", "cat|dog|hen|pig|cow|fox"),
    ("Animal,Sound\ncat,purr\ndog,bark\nhen,cluck", "cat>purr|dog>bark|hen>cluck"),
    ("7 Sep,14 Sep\ncat,hen\ndog,fox", "cat|dog|hen|fox"),
    ('Week,Words\n1,"cat, dog"\n2,"hen, fox"', "cat|dog|hen|fox"),
    ("Hund, der;dog\nOhr, das;ear", "Hund, der>dog|Ohr, das>ear"),
    ("ryba\nkoń\nłoś\nmysz".encode("cp1250"), "ryba|koń|łoś|mysz"),
    ("père\nmère".encode("cp1252"), "père|mère"),
    ("Week 1\ncat,pet\ndog\nhen,bird\nWeek 2\nfox,sly", "cat>pet|dog|hen>bird|fox>sly"),
    ("Day 1\nDay 2", "Day 1|Day 2"),
    (
        "- Maze: a puzzle\n-Intro: a start\n-nectar: sweet",
        "Maze>a puzzle|Intro>a start|nectar>sweet",
    ),
    ("---\nlayout: post\ntitle: Pets\n---\ncat: pet\ndog: barks", "cat>pet|dog>barks"),
    ("---\ncat: pet\nhen: bird\n---\ndog: barks", "cat>pet|hen>bird|dog>barks"),
    ("hola = Hallo\nel inglés = Englisch\nsí = ja", "hola>Hallo|el inglés>Englisch|sí>ja"),
    ("| IT | EN |\n|-|-|\n| pane | bread |\n| riso | rice |\n|  |  |", "pane>bread|riso>rice"),
    (
        "Deu,Fra,Deu,Fra\nAlt,Vieux,Bär,Ours\nFrei,Libre,Baum,Arbre",
        "Alt>Vieux|Frei>Libre|Bär>Ours|Baum>Arbre",
    ),
    ("un,il pane,bread\nuna,la mela,apple", "il pane>bread|la mela>apple"),
    ("你,nǐ,you\n八,bā,eight", "你>you|八>eight"),
    ("ir,voy,to go\nver,veo,to see\nleer,,to read", "ir>to go|ver>to see|leer>to read"),
    (
        "abase v. To lower, in rank\nabbot n. A head monk",
        "abase>v. To lower, in rank|abbot>n. A head monk",
    ),
    ("pick /pɪk/ choose\ntame /teɪm/ not wild", "pick>/pɪk/ choose|tame>/teɪm/ not wild"),
    (
        'fiets,vélo\n"de akker\nde leuze\nde eigendom","champ\ndevise\npropriété"',
        "fiets>vélo|de akker>champ|de leuze>devise|de eigendom>propriété",
    ),
    ("1. abate •\n2. abbey\n3. acumen •", "abate|abbey|acumen"),
    ("Test1,Test2,Test3\ncat,hen,owl\ndog,fox,bee", "cat|dog|hen|fox|owl|bee"),
    ("**Pets**\ncat\ndog\n**Trees**\noak\nelm", "cat|dog|oak|elm"),
    (
        'Wort;Deutsch;Lektion\n"eo, ire";gehen;1\n"do, dare";geben;1',
        "eo, ire>gehen|do, dare>geben",
    ),
    (
        "## A\n| 집 | house |\n| 물 | water |\n"
        "## B\n| 학생 | pupil | 전공 | major |\n| 영어 | tea | 말 | horse |",
        "집>house|물>water|학생>pupil|영어>tea|전공>major|말>horse",
    ),
    (  # A tab wins over a mark that more of the lines have.
        "a=b\tsum\nc=d\ttotal\ne=f\tresult\nx=y\nm=n",
        "a=b>sum|c=d>total|e=f>result|x>y|m>n",
    ),
    (  # These are no lists of words, because the later cells are long.
        "cat, a small pet that likes to purr, noun\ndog, a big pet that likes to bark, noun",
        "cat>a small pet that likes to purr|dog>a big pet that likes to bark",
    ),
    ("-ing\n-tion\n-ed", "-ing|-tion|-ed"),
    (
        "Elated: very happy and excited\tGerman: hoch erfreut und aufgeregt\n"
        "Weary: tired after a long effort\tGerman: erschöpft nach der Arbeit",
        "Elated>very happy and excited German: hoch erfreut und aufgeregt|"
        "Weary>tired after a long effort German: erschöpft nach der Arbeit",
    ),
    (
        "oak,\nelm,\nash,\nfir,\nyew\n\nhot: warm\nbig: large, huge\nwee: small",
        "oak|elm|ash|fir|yew|hot>warm|big>large, huge|wee>small",
    ),
]


@pytest.mark.parametrize(("text", "right"), READINGS)
def test_the_best_reading(text, right):
    assert "|".join(as_text(item) for item in best_items(text)) == right


# For each rule: a text, the rows that it claims there, and a text in which it claims none.
OUTLINE = {
    outline.is_dressed_as_heading: ("Kitchen:\npan\n[Garden]\ntree", {0, 2}, "Day 1\nDay 2\nDay 3"),
    outline.heads_a_sublist: ("- Tools\n  - saw\n  - axe", {0}, "- saw\n  - cuts\n- axe"),
    outline.opens_each_paragraph: ("Pets\ncat\n\nTrees\noak", {0, 2}, "Paris\nRome\n\nOslo\nBern"),
    outline.is_a_title: ("Spelling words\ncat\ndog", {0}, "Middle class\nWorking class\nPeasant"),
    outline.stands_between_blocks: (
        "Pets\ncat = pet\ndog = barks",
        {0},
        "cat = pet\nOak\ndog = barks",
    ),
    outline.is_prose_around_a_list: ("1. cat\n2. dog\nlearn these", {2}, "- cat\ndog\nhen"),
}
# For each reason: a text, and the one entry that it doubts there.
DOUBTS = {
    "it may be a heading": ("cat\ndog\nhen\nfox\n\nTrees\noak\nelm", "Trees"),
    "it may be a heading or an instruction": (
        "cat\ndog\nNew York\nhen\nfox\nowl\nLearn these",
        "Learn these",
    ),
    "it has a separator inside": ("cat\ndog\nhen|bird\nfox\nowl", "hen|bird"),
    "it has a stray mark": ("cat\ndog**\nhen\nsnake_case", "dog**"),
    "it may be a word and its meaning in one": ("cat\ndog\nhenкура\nfox", "henкура"),
    "it is in another alphabet than the rest": ("cat\ndog\nкура\nfox", "кура"),
    "it has no hint, where the others have one": ("cat,pet\ndog\nhen,bird", "dog"),
}


def claimed_by(rule, rows):
    return {rows.index(line.row) for line in rule(outline.Page(rows))}


def test_every_rule_has_its_examples():
    assert set(OUTLINE) == set(outline.RULES)


@pytest.mark.parametrize("rule", OUTLINE, ids=lambda rule: rule.__name__)
def test_an_outline_rule(rule):
    def claimed(text):
        return claimed_by(rule, cut(reading_of(text).sheet, None))

    example, rows, counterexample = OUTLINE[rule]
    assert (claimed(example), claimed(counterexample)) == (rows, set())


@pytest.mark.parametrize("reason", DOUBTS)
def test_a_doubt(reason):
    text, doubted = DOUBTS[reason]
    found = {item.word: item.doubt for item in best_items(text) if item.doubt}
    assert found == {doubted: reason}


@pytest.mark.parametrize(
    "text",
    ["Correct,Wrong\nAthens,Athems\nyour,youe\nwhich,wich", "FR\tEN\nChat\tCat\nChien\tDog"],
)
def test_it_says_when_a_tables_first_row_is_an_entry(text):
    first = re.match(r"\w+", text)[0]
    notice = f"""A table's first row, "{first}", is taken as an entry. For a header, type t 1"""
    assert about(reading_of(text)) == [notice]
    assert about(reading_of(text, header=1)) == about(reading_of(text, header=0)) == []


def test_a_first_row_that_is_left_out_is_not_said_to_be_an_entry():
    reading = reading_of("a line that is far too long,x\ncat,pet\ndog,barks\nhen,bird")
    assert (reading.items[0].word, about(reading)) == ("cat", [])


def test_a_grid_of_words_puts_the_reading_in_doubt_and_no_one_word():
    reading = reading_of("whee,vial,foist\nstifle,mirage,charade\nbygone,fuselage,sentient")
    assert notices.doubts(reading.items) == []
    assert checks(reading) == [
        'Check: the columns beside "whee" look like words too.',
        "It may help to type w all",
    ]


NOUNS = "cat dog hen fox owl bee ant elk ram eel yak cow"
# A text, the start of the doubt about its reading, and the first entry of the reading that helps
DOUBTED_READINGS = [
    ("chagrin [1]\nmascot\nmanicure", 'some words have brackets, such as "chagrin [1]"', "chagrin"),
    ("Bär (der)\tbear\nBaum (der)\ttree", "some words have brackets", "Bär>bear"),
    (
        "\n".join(f"{noun}o\nthe {noun}" for noun in NOUNS.split()),
        'every second line after "cato" may be a hint',
        "cato>the cat",
    ),
    (
        "\n".join(f"## {x}\nIt is an animal of farms.\nIt eats grass all day." for x in "ABC"),
        "many lines give no word",
        "A>It is an animal of farms. It eats grass all day.",
    ),
    ("Set A,Set B,Set C\ncat,hen,owl\ndog,fox,bee\nant,elk,ram", "the columns beside", "cat"),
    (
        "\n\n".join(
            f"{x}\nthe {x} is a small animal\nthe {x} lives on a farm"
            for x in ("cat", "dog", "hen")
        ),
        "many lines give no word",
        "cat>the cat is a small animal the cat lives on a farm",
    ),
    ("cat-pet\ndog-barks\nhen-bird\nfox-sly", '"cat-pet" and many others may be two', "cat>pet"),
]


@pytest.mark.parametrize(("text", "doubt", "first"), DOUBTED_READINGS)
def test_a_doubt_about_the_reading_comes_with_one_that_helps(text, doubt, first):
    notice, advice = checks(reading_of(text))
    assert notice.startswith(f"Check: {doubt}")
    key, value = advice.split()[-2:]
    mended = reading_of(text, **choices.changed(Flags(), choices.FIELDS[key], value)._asdict())
    assert (as_text(mended.items[0]), checks(mended)) == (first, [])


def test_a_column_of_plurals_is_not_taken_for_the_hints():
    rows = [f"{noun},{noun}s,animal {number}" for number, noun in enumerate(NOUNS.split())]
    assert best_items("\n".join(rows[:10]))[0].hint == "animal 0"
    assert best_items("\n".join(rows[:9]))[0].hint == "cats"


def test_a_short_line_among_instructions_is_doubted():
    steps = "1. Log in to the site as a parent\n2. Add each of the words to a list\n3. Save"
    items = best_items(f"## Words\n1. Cat\n2. Dog\n3. Hen\n## How to\n{steps}")
    assert [item.word for item in items if item.doubt] == ["Save"]


def test_rows_with_only_a_number_raise_no_doubt():
    rows = ["No.,Word,Hint", "1,cat,pet", *(f"{number},," for number in range(2, 9))]
    assert about(reading_of("\n".join(rows))) == []


def test_a_title_in_the_middle_of_plain_words_is_doubted():
    items = best_items("at\nbat\ncat\nEveryday Words\nand\nam")
    assert [item.word for item in items if item.doubt] == ["Everyday Words"]


def test_a_line_under_a_weeks_heading_does_not_take_its_name():
    items = best_items("## Week 1\n\nShort a\n\n1. cat\n2. hat\n\n## Week 2\n\nShort a\n\n1. bat")
    assert [item.section for item in items] == ["Week 1", "Week 1", "Week 2"]


@pytest.mark.parametrize(
    "text",
    [
        "cat\nsea lion\nX-ray\ndon't\nParis",
        "Paris\nRome\nNew York",
        'Word,Hint\ncat,pet\ndog,"barks, bites"',
        "Hund, der;dog\nOhr, das;ear",
        "кот - cat\nпёс - dog",
        "die Speise, -n: dish\ndas Brot, -e: bread\nder Saft, -e: juice",
        "tag\ncat\ndog",
        "populus; -i\tpeople\nservus; -i\tslave",
        "Polizist(in);officer\nArzt;doctor",
        "学校\tschool\nえんぴつ\tpencil\nテスト\ttest",
        "## Week 1\n1. cat\n2. dog\n\n## Week 2\n1. hen",
    ],
)
def test_a_clean_list_raises_no_doubt(text):
    reading = reading_of(text)
    assert reading.items
    assert [*checks(reading), *notices.doubts(reading.items)] == []


def words_in(texts):
    return set(re.findall(r"[^\W\d]+", " ".join(texts).lower()))


def test_each_cell_is_either_in_an_entry_or_named():
    chance, checked = random.Random(3), 0
    cells = [
        "cat",
        "dog",
        "Oak",
        "sea lion",
        "Word",
        "Hint",
        "Week 1",
        "1",
        "",
        "der",
        "- hen",
        "x" * 21,
        "Pets:",
        "é",
        "a b",
    ]
    for _ in range(400):
        mark = chance.choice([",", ";", "\t", " = ", ", "])
        lines = [
            mark.join(chance.choices(cells, k=chance.choice([1, 2, 2, 3, 5])))
            for _ in range(chance.randint(1, 8))
        ]
        for chosen in [{}, *chance.sample(CHOICES, 2)]:
            try:
                result = reading_of("\n".join(lines), **chosen)
            except ListError:
                continue
            if chosen == {"read_as": ("first-form",)}:
                continue  # The teacher asks it to cut words short.
            if any(remark.whole for remark in result.remarks):
                continue  # A column is named once, and not cell by cell.
            saved = [text for item in result.items for text in (item.word, item.hint)]
            named = [cell for remark in result.remarks for cell in remark.cells]
            assert words_in(lines) <= words_in(saved + named), (lines, chosen)
            checked += 1
    assert checked > 300


@pytest.mark.parametrize(("bold_lines", "titles"), [(1, {0}), (2, {0, 1}), (3, set()), (4, set())])
def test_bold_makes_a_title_only_if_most_lines_are_not_bold(bold_lines, titles):
    words = enumerate(["Oak", "Elm", "Ash", "Yew"])
    rows = [Row(place + 1, (word,), BOLD if place < bold_lines else "") for place, word in words]
    assert claimed_by(outline.is_a_title, rows) == titles


@pytest.mark.parametrize("separator", separators.TABLE, ids=lambda separator: separator.name)
def test_each_name_and_alias_gives_its_separator(separator):
    assert {separators.named(name) for name in (separator.name, *separator.aliases)} == {separator}


@pytest.mark.parametrize("mark", ["=", "→", " -> "])
def test_a_sign_of_equality_is_known_wherever_it_stands(mark):
    in_a_run = best_items(f"cat\ndog\nhen\nfox\nowl{mark}bird\nbee{mark}insect\nelk{mark}deer")
    alone = best_items(f"cat: pet\ndog: barks\nowl{mark}bird\nhen: lays")
    uncut = best_items(f"cat,pet\ndog,barks\nowl{mark}bird,\nhen,lays")
    assert as_text(in_a_run[4]) == as_text(alone[2]) == "owl>bird"
    assert uncut[2].doubt == "it has a separator inside"
