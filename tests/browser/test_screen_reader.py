"""What a screen reader is given: the accessibility tree, and the announcements."""

import re

import pytest
from playwright.sync_api import expect

from harness.deals import CHOICES, link
from harness.tables import DRAW_ONE, easy_game

RANKS = ["ace", *map(str, range(2, 11)), "jack", "queen", "king"]
PLAIN_PRESS = "(element) => element.click()"
# As in Blink's simulated_event_util.cc.
CHROMIUMS_PRESS = """(element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  const place = { clientX: Math.round(x + width / 2), clientY: Math.round(y + height / 2) };
  for (const type of ["pointerdown", "pointerup", "click"]) {
    const mouse = { bubbles: true, pointerType: "mouse", detail: Number(type === "click") };
    element.dispatchEvent(new PointerEvent(type, { ...place, ...mouse }));
  }
}"""


def names_in_tree(table):
    """Return the names in Chromium's own accessibility tree."""
    tree = table.page.context.new_cdp_session(table.page).send("Accessibility.getFullAXTree")
    return [
        node["name"]["value"] for node in tree["nodes"] if not node["ignored"] and "name" in node
    ]


def top_cards(names, kind):
    """Return the number, rank and suit for each pile of a kind that has a card."""
    found = (re.match(rf"{kind} (\d+): (\w+) of (\w+)", name) for name in names)
    return [(pile[1], RANKS.index(pile[2]), pile[3]) for pile in found if pile]


def heard(table):
    return table.page.get_by_role("log").get_by_role("paragraph").last


def test_a_game_is_won_with_only_keys_and_the_accessibility_tree(table):
    page = table.open(link(easy_game(DRAW_ONE)[0])).page
    while "Finish" not in (names := names_in_tree(table)):
        wanted = {suit: rank + 1 for _, rank, suit in top_cards(names, "Foundation")}
        ready = [top for top in top_cards(names, "Column") if top[1] == wanted.get(top[2], 0)]
        assert ready, names
        page.keyboard.type("".join(f"{column}f" for column, _, _ in ready))
        _, rank, suit = ready[-1]
        expect(heard(table)).to_contain_text(f"{RANKS[rank]} of {suit} to found", ignore_case=True)
    page.keyboard.press("m")
    expect(page.get_by_role("button", name="Finish the game")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog", name="You won!")).to_be_visible()
    assert "You won!" in names_in_tree(table)


def test_the_tree_names_the_face_up_cards_and_no_others(table):
    names = " ".join(names_in_tree(table.open(link(CHOICES))))
    assert set(re.findall(r"\w+ of (?:clubs|diamonds|hearts|spades)", names)) == {
        "9 of hearts",
        "10 of spades",
        "10 of clubs",
        "ace of spades",
        "2 of spades",
        "3 of hearts",
        "7 of diamonds",
    }


def test_every_change_is_told_in_the_players_language(new_table):
    table = new_table(locale="nb-NO").open(link(CHOICES))
    for keys, words in {
        "Shift+Digit7": "Kolonne 7: ruter 7, 6 med baksiden opp.",
        "1": "Tatt opp. Kan legges på kolonne 2, kolonne 3.",
        "3": "Hjerter 9 til kolonne 3. Kolonne 1, tom.",
        "d": "Trakk spar 8.",
        "w Enter": "Spar 8 til kolonne 3. Kastebunke, tom.",
        "u": "Angret. Spar 8 til kastebunke. Kolonne 3: hjerter 9.",
        "4 f": re.compile(r"^Spar ess til målbunke 1\. Snudde \w+ \w+ i kolonne 4\.$"),
    }.items():
        expect(heard(table.type(keys))).to_have_text(words)
    table.type("7 7")
    expect(table.page.get_by_role("status").filter(has_text="kortet")).to_be_visible()


def test_a_drawn_card_that_goes_straight_up_is_told(table):
    game, moves = easy_game(DRAW_ONE)
    table.open(link(game)).skip_ahead(game, moves[: moves.index("draw")])
    table.choose("Send safe cards up automatically")
    expect(heard(table.type("d"))).to_have_text("Drew 8 of clubs. 8 of clubs to foundation 1.")


def test_the_legal_moves_are_listed_and_one_is_played(table):
    table.open(link(CHOICES)).type("m")
    expect(table.page.get_by_role("dialog").get_by_role("listitem")).to_have_text(
        [
            "Ace of spades from column 4 to foundation 1",
            "9 of hearts from column 1 to column 2, on 10 of spades",
            "9 of hearts from column 1 to column 3, on 10 of clubs",
            "2 of spades from column 5 to column 6, on 3 of hearts",
            "Draw from the stock",
        ]
    )
    table.type("ArrowDown ArrowDown Enter").assert_shows(CHOICES.play("t1-t3"))


@pytest.mark.parametrize("press", [PLAIN_PRESS, CHROMIUMS_PRESS], ids=["plain", "chromium"])
def test_a_screen_readers_press_plays_the_card(table, press):
    page = table.open(link(CHOICES)).page
    page.get_by_role("button", name="ace of spades", exact=True).evaluate(press)
    page.get_by_role("button", name="Stock").evaluate(press)
    table.assert_shows(CHOICES.play("t4-f1", "draw"))


def test_what_is_read_or_listed_follows_the_moves_typed_before_it(table):
    table.open(link(CHOICES)).delay_network(150)
    expect(heard(table.type("d 4 f t"))).to_contain_text("Foundation 1: ace of spades")
    table.type("1 2 m")
    expect(table.page.locator("#move-list :focus")).to_have_count(1)
    expect(table.page.locator("#move-list")).not_to_contain_text("9 of hearts from column 1")
