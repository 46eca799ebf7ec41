"""Other programs' files, and the words for a win."""

import json
import random
import re
from itertools import islice
from pathlib import Path

import pytest

import kabal
from kabal.cli.move_text import in_words, parse_moves
from kabal.engine.cards import SUITS, spell_cards
from kabal.formats import read_position
from kabal.formats.lists import DealFile
from kabal.games import strict_rules
from tests.support.boards import as_pysol, as_solvitaire

KLONDIKE, FREECELL = kabal.deal("klondike", 5), kabal.deal("freecell", 1)
CARDS = spell_cards(KLONDIKE.deal.cards)
DIGITS = "".join(f"{card.rank:02}{SUITS.index(card.suit) + 1}" for card in KLONDIKE.deal.cards)
COLUMNS = "".join(f"{spell_cards(column)}\n" for column in FREECELL.position.columns)
ENDGAME = """\
Foundations: H-J C-T D-9 S-J
Talon: QH KC
Waste: TD
<QC> KS QD JC
:
<KD> <JD> QS
KH
:
:
:
"""


def read(text, game=None, **settings):
    (whole,) = DealFile([text]).deals()
    return read_position(whole, game, **settings)


@pytest.mark.parametrize(
    "rules", [r for r in strict_rules() if r.builds_down and r.passes != 3], ids=lambda r: r.key
)
def test_what_play_leads_to_is_read_back(rules):
    settings = dict(rules.settings)
    told = {name: value for name, value in settings.items() if name != "suits"}
    game, choice = kabal.deal(rules.game, 7, **settings), random.Random(7).choice
    for turn in range(120):
        if turn % 20 == 0:
            at = game.position
            for text in (as_pysol(at), as_pysol(at, empty=""), as_solvitaire(at)):
                assert read(text, **told) == at
        if moves := game.legal_moves():
            game = game.play(choice(moves))


@pytest.mark.parametrize(
    "text",
    [
        DIGITS,
        f"# Mine\r\n{DIGITS} \r\n",
        " ".join(DIGITS[at : at + 3] for at in range(0, 156, 3)),
        CARDS.replace(" ", "\n"),
        "\n".join(CARDS[at : at + 39] for at in range(0, 156, 39)),
        as_pysol(KLONDIKE.position).replace("<", "").replace(">", ""),
        "\ufeff#5\r\n\r\n" + as_pysol(KLONDIKE.position).lower().replace("\n", " \r\n\r\n"),
        as_solvitaire(KLONDIKE.position).upper(),
        as_solvitaire(KLONDIKE.position, indent=None).replace('["', '[" ", "'),
        as_solvitaire(KLONDIKE.position, indent=None).lower(),
        f"```json\n{as_solvitaire(KLONDIKE.position)}\n```",
        f"// Mine\n```json\n{as_solvitaire(KLONDIKE.position, indent=None)}\n```",
        f"```\n{as_pysol(KLONDIKE.position)}```",
        "# Mine\n" + as_solvitaire(KLONDIKE.position).replace('"A', '"1').replace('"K', '"13'),
    ],
)
def test_a_klondike_deal_however_it_is_written(text):
    assert read(text) == KLONDIKE.position


@pytest.mark.parametrize(
    "text",
    [
        COLUMNS,
        "".join(f": {line}\n" for line in COLUMNS.replace("T", "10").splitlines()),
        f"Founds: H-0 C-0\nFC:\n{COLUMNS}",
        "\n".join(spell_cards(FREECELL.deal.cards[at : at + 8]) for at in range(0, 52, 8)),
    ],
)
def test_a_freecell_deal_however_it_is_written(text):
    assert read(text) == FREECELL.position


@pytest.mark.parametrize(
    ("game", "sizes"),
    [
        ("klondike", [4] * 13),
        ("klondike", [7] * 7 + [3]),
        ("klondike", [7, 6, 5, 4, 3, 2, 1, 24]),
        ("double-klondike", [9, 8, 7, 6, 5, 4, 3, 2, 1, 30, 29]),
        ("pyramid", [1, 2, 3, 4, 5, 6, 7, 24]),
    ],
)
def test_a_deal_may_run_on_over_lines_that_are_no_columns(game, sizes):
    dealt = kabal.deal(game, 5)
    cards = iter(dealt.deal.cards)
    text = "\n".join(spell_cards(tuple(islice(cards, size))) for size in sizes)
    assert read_position(text, game) == dealt.position


def test_a_stock_with_no_heading_is_not_taken_for_the_end_of_a_deal():
    at = KLONDIKE.position
    with pytest.raises(kabal.DealError, match="7 columns, and this has 8"):
        read("\n".join(map(spell_cards, (*at.columns, at.stock))), "klondike")


def test_a_text_that_was_read_with_its_byte_order_mark():
    assert read_position("\ufeff" + ENDGAME, None) == read(ENDGAME)


def test_a_list_may_have_a_heading_in_brackets():
    kinds = [type(each).__name__ for each in kabal.solve_many("[deals]\n1\n2", nodes=1)]
    assert kinds == ["DealError", "Solution", "Solution"]


def test_a_position_in_the_middle_of_a_game():
    at = read(ENDGAME, draw=3)
    assert (at.rules.key, at.hidden) == ("klondike/draw3", (1, 0, 2, 0, 0, 0, 0))
    assert [spell_cards(pile[-1:]) for pile in at.foundations] == ["JH", "TC", "9D", "JS"]
    assert (spell_cards(at.stock), spell_cards(at.waste)) == ("KC QH", "TD")
    assert read(ENDGAME.replace("H-J C-T D-9 S-J", "JH TC 9D JS"), draw=3) == at
    piles = json.loads(as_solvitaire(at))
    piles["foundations"] = [card for pile in piles["foundations"] for card in pile]
    assert read(json.dumps(piles), draw=3) == at
    assert [found.verdict for found in kabal.solve_many(ENDGAME)] == ["winnable"]


def test_the_manuals_two_examples_are_one_position():
    manual = (Path(__file__).parents[1] / "docs" / "files.md").read_text("utf-8")
    examples = re.findall(r"```(?:text|json)\n(.*?)```", manual, re.DOTALL)
    assert list(map(read, examples)) == [read(ENDGAME)] * 2


def test_a_mirrored_table_gets_the_same_verdict():
    starts = [kabal.deal("klondike", number, draw=3).position for number in (2, 5)]
    mirrored = [at._replace(columns=at.columns[::-1], hidden=at.hidden[::-1]) for at in starts]
    verdicts = [found.verdict for found in kabal.solve_many(map(as_pysol, mirrored), draw=3)]
    assert verdicts == ["unwinnable", "winnable"]


def test_two_packs_that_fit_two_games_need_to_be_told():
    text = (
        "Foundations: C-K D-K H-K S-K C-K D-K H-K\nTalon:\nKS QS JS TS 9S 8S 7S\n6S 5S 4S 3S 2S AS"
    )
    with pytest.raises(kabal.DealError, match="could be Forty Thieves or Spider"):
        read(text + "\n:" * 8)
    assert read(text.replace("7S\n", "7S ") + "\n:" * 9, "spider").is_won


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ENDGAME.replace("KH", ":"), "51 cards, not 52: it lacks KH"),
        (ENDGAME.replace("KH", "KS"), "lacks KH and has too many of KS"),
        (ENDGAME.replace("<QC>", "<??>"), "Line 4: Every card must be known"),
        (ENDGAME.replace("<QC>", "##"), "Line 4: Every card must be known"),
        (ENDGAME.replace("KH", "KX2"), "Line 7: “KX2” is not a card"),
        (ENDGAME.replace("<KD>", "KD"), "a face-down card lies on the face-up KD"),
        (ENDGAME.replace("<QC>", "QC"), "in column 1, KS cannot lie on QC"),
        (ENDGAME.replace("H-J", "H-J J"), "“J” is not a foundation"),
        (ENDGAME.replace("Waste", "Reserve"), "“Reserve:” is not one of"),
        (ENDGAME.replace(":\n:\n:\n", ""), "Klondike has 7 columns, and this has 4"),
        (ENDGAME * 2, "Line 11: A file holds one position"),
        (f"FC: - - - - {COLUMNS[:2]}\n{COLUMNS[3:]}", "FreeCell has 4 free cells"),
        (COLUMNS.replace("\n", " ", 1) + ":", "cannot arise in FreeCell: in column 1"),
        (as_solvitaire(KLONDIKE.position)[:-9], "The JSON is broken at line"),
        ('{"tableau piles": ["AS"]}', 'In “tableau piles”, "AS" should be a list'),
        ('{"tableau piles": [], "reserve": ["AS"]}', "has a “reserve”"),
        ('{\n"format": "kabal"\n}', "This is neither a list"),
        ("name,score\n" + "Ola,3\n" * 9000, "This is neither a list"),
        (f"5\t{CARDS}\twinnable\n" * 3, "This is neither a list"),
        (COLUMNS * 200, "at most 20,000 characters"),
        (DIGITS[1:], "of these 155 digits"),
        ("000" + DIGITS[3:], "Every card must be known"),
        (f"{CARDS[:2]} ## {CARDS[6:8]} ## ##", "Every card must be known"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_refusal_names_the_cause(text, cause):
    with pytest.raises(kabal.KabalError, match=cause):
        read(text)


def test_what_no_play_leads_to_is_refused():
    at = KLONDIKE.position
    (first, second, *middle, last), (*stock, top) = at.columns, at.stock
    for changes, cause in [
        ({"stock": at.stock + first, "columns": ((), second, *middle, last)}, "25 cards are left"),
        (
            {
                "stock": tuple(stock),
                "columns": (first, second, *middle, (top, *last)),
                "hidden": (*at.hidden[:-1], 7),
            },
            "column 7 has 7 cards face down",
        ),
        ({"stock": tuple(stock[2:]), "foundations": ((*stock[:2], top),)}, "does not go up"),
    ]:
        with pytest.raises(kabal.DealError, match=f"cannot arise in Klondike: .*{cause}"):
            read(as_solvitaire(at._replace(**changes)))


def test_a_bad_line_in_a_list_of_any_spelling_spoils_only_itself():
    lines = [as_solvitaire(KLONDIKE.position, indent=None), "My deals", DIGITS, DIGITS[3:], CARDS]
    kinds = [type(each).__name__ for each in kabal.solve_many("\n".join(lines), nodes=1)]
    assert kinds == ["Solution", "NotationError", "Solution", "DealError", "Solution"]


def test_moves_in_words():
    assert in_words(read(ENDGAME), parse_moves("w-f3 t1-f2 t1-t2:2 draw x2")) == [
        "  1. w-f3       The 10 of diamonds from the waste to foundation 3",
        "  2. t1-f2      The jack of clubs from column 1 to foundation 2",
        "  3. t1-t2:2    The king of spades and 1 more from column 1 to column 2",
        "  4. draw x2    Draw 2 times, so that the king of clubs comes up",
    ]
    pyramid = kabal.deal("pyramid", 1).position
    assert in_words(pyramid, parse_moves("t22-f1 t23-f1 t16-t28"))[1:] == [
        "  2. t23-f1     Remove the king of hearts from row 7 place 2",
        (
            "  3. t16-t28    Remove the 5 of hearts from row 6 place 1 "
            "and the 8 of spades from row 7 place 7"
        ),
    ]
    spider = kabal.deal("spider", 1).position
    assert in_words(spider, parse_moves("draw")) == ["  1. draw       Deal a new row"]
