"""Cards, moves and deals as people type them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import kabal
from harness.tables import DRAW_ONE, every_variant
from kabal import Card, DealError, KabalError, Move, NotationError
from kabal.engine.cards import spell_cards

PACK = [str(card) for card in DRAW_ONE.pack()]
LINE = " ".join(PACK)


@pytest.mark.parametrize("text", ["TD", "td", "10D", "10d", "T♦", "10♦", "10♦\ufe0f", " Td\r\n"])
def test_spellings_of_a_card(text):
    assert str(Card.parse(text)) == "TD"


def test_suit_symbols():
    assert [str(Card.parse("A" + symbol)) for symbol in "♣♦♥♠"] == ["AC", "AD", "AH", "AS"]


@pytest.mark.parametrize("text", ["", "1D", "11D", "DT", "T", "TX", "TDD", "0D"])
def test_what_is_no_card_is_quoted_back(text):
    with pytest.raises(NotationError, match=f"“{text}” is not a card"):
        Card.parse(text)


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("draw", "draw"),
        (" DRAW\r\n", "draw"),
        ("W-T3", "w-t3"),
        ("t7 - f1", "t7-f1"),
        ("f2–t4", "f2-t4"),
        ("t2-t5:3", "t2-t5:3"),
        ("t2-t10 : 12", "t2-t10:12"),
        ("t2-t5:1", "t2-t5"),
    ],
)
def test_spellings_of_a_move(text, clean):
    assert str(Move.parse(text)) == clean
    assert Move.parse(text) == Move.parse(clean)


@pytest.mark.parametrize(
    "text", ["", "w", "w-", "t0-t1", "t1-t2:0", "t1-t2:-1", "x1-t2", "w-t1-t2"]
)
def test_what_is_no_move_is_quoted_back(text):
    with pytest.raises(NotationError, match=f"“{text}” is not a move"):
        Move.parse(text)


@pytest.mark.parametrize(
    "text",
    [
        ",".join(PACK),
        ", ".join(PACK) + ",",
        "\t".join(PACK),
        "\r\n".join(PACK) + "\r\n\r\n",
        "\u00a0".join(PACK),
        f"  {LINE.lower()}  ",
        LINE.replace("T", "10").translate(str.maketrans("CDHS", "♣♦♥♠")),
    ],
    ids=["commas", "both", "tabs", "line ends", "hard spaces", "lower case", "as printed"],
)
def test_spellings_of_a_deal(text):
    assert spell_cards(kabal.deal("klondike", text).deal.cards) == LINE


@pytest.mark.parametrize("text", ["1234567", " 1234567\r\n", "#1234567", "1 234 567", "1,234,567"])
def test_spellings_of_a_deal_number(text):
    assert kabal.deal("klondike", text).deal.number == 1234567


@pytest.mark.parametrize("number", [0, -1, 2**53, "0", "-1", "1.5", "12 34", str(2**53), "9" * 999])
def test_a_bad_deal_number_gets_the_range(number):
    with pytest.raises(DealError, match="from 1 to 9007199254740991"):
        kabal.deal("klondike", number)


@pytest.mark.parametrize(
    ("cards", "cause"),
    [
        (PACK[1:], "51 cards, not 52: it lacks AC"),
        ([*PACK, "9H"], "53 cards, not 52: it has too many of 9H"),
        (["9H", *PACK[1:]], "lacks AC and has too many of 9H"),
        (["1C", *PACK[1:]], "“1C” is not a card"),
        ([], "0 cards"),
        (PACK * 1000, "at most 2000 characters"),
    ],
    ids=["missing", "extra", "doubled", "misspelt", "empty", "huge"],
)
def test_a_bad_deal_names_the_cause(cards, cause):
    with pytest.raises(KabalError, match=cause):
        kabal.deal("klondike", " ".join(cards))


@pytest.mark.parametrize(
    ("game", "names"),
    [
        ("freecell", ["FreeCell", "Free Cell", "free-cell", " free_cell "]),
        ("tripeaks", ["TriPeaks", "Tri Peaks", "tri-peaks"]),
        ("forty-thieves", ["Forty Thieves", "forty_thieves", "FortyThieves"]),
    ],
)
def test_a_game_is_known_however_its_words_are_parted(game, names):
    assert {kabal.deal(name, 1) for name in names} == {kabal.deal(game, 1)}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"game": "poker"}, "no game called “poker”.*klondike"),
        ({"draw": 2}, "one of 1, 3, not 2"),
        ({"suits": 2}, "no “suits” option"),
    ],
)
def test_a_bad_game_or_option_names_the_choices(options, cause):
    with pytest.raises(DealError, match=cause):
        kabal.deal(**options)


def test_the_name_of_a_game_may_have_capitals():
    assert kabal.deal(" Klondike ", 1) == kabal.deal("klondike", 1, draw=1)


@every_variant
def test_a_deal_written_out_reads_back_the_same(rules):
    deal = kabal.deal(rules.game, 7, draw=rules.draw, suits=rules.suit_count).deal
    assert kabal.deal(rules.game, spell_cards(deal.cards), draw=rules.draw).deal == deal


@given(st.text() | st.text("0123456789 ,#-:٣²{}tfwASD♦"))
def test_any_text_is_read_or_refused_in_a_short_message(text):
    for read in (Card.parse, Move.parse, lambda text: kabal.deal("klondike", text)):
        try:
            outcome = read(text)
        except KabalError as error:
            outcome = error
        assert 0 < len(str(outcome)) < 200
