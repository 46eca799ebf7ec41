"""Challenging a friend, and passing a game on."""

import re

from playwright.sync_api import expect

import kabal
from harness.browser.coaching import COMPILING_MS, hold
from harness.deals import MISTAKE, link
from harness.tables import easy_deal
from kabal.games import rules_for

CARDS, MOVES = easy_deal(rules_for("tripeaks"))
EASY = kabal.deal("tripeaks", CARDS)
SHEET = """window.sent = [];
navigator.share = async (data) => {
  sent.push(data);
  if (window.outcome) throw new DOMException("", outcome);
};"""
# Quicker than a link and a win for each case.
AS_IF_LINKED = """([deal, challenge]) => {
  localStorage[`linked:beat:${deal}`] = JSON.stringify(challenge);
  dispatchEvent(new Event("online"));
}"""


def button(table, name):
    return table.page.get_by_role("button", name=name, exact=True)


def test_a_challenge_stays_with_its_deal_and_a_win_is_compared_and_sent_back(new_table):
    table = new_table(touch=True)
    page, deal = table.page, table.button("share")
    page.add_init_script(SHEET)
    table.open(f"{link(EASY)}&beat=185,112")
    expect(page.locator("#toast")).to_contain_text("A friend won this deal in 3:05 and 112 moves.")
    table.reload().press("replay")
    expect(deal).to_have_text(re.compile("Beat 3:05 · 112"))
    table.skip_ahead(EASY, MOVES)
    comparison = page.locator("#victory-challenge")
    expect(comparison).to_have_text(
        "You beat the challenge! Your friend won in 3:05 and 112 moves."
    )

    page.evaluate("() => { window.outcome = 'AbortError' }")
    button(table, "Send your result").tap()
    expect(page.locator("#share")).to_contain_text("works only on this computer")
    [sent] = page.evaluate("() => sent")
    assert (
        sent["text"] == f"I took your TriPeaks challenge, and won in 0:00 and {len(MOVES)} moves."
    )
    assert sent["url"] == f"{table.origin}{link(EASY)}&beat=0,{len(MOVES)}"
    expect(page.locator("#share")).not_to_contain_text("could not")
    page.evaluate("() => { window.outcome = 'NotAllowedError' }")
    button(table, "Share").tap()
    expect(page.locator("#share")).to_contain_text("Copy it instead.")
    page.keyboard.press("Escape")
    table.button("new").press("Enter")
    expect(deal).not_to_contain_text("Beat")


def test_the_link_is_to_the_deal_that_has_come_while_its_dialog_is_open(table):
    field = table.open("/tripeaks?deal=7").page.locator("#share-link")
    held = hold(table, "new")
    table.button("new").click()
    table.button("share").click()
    expect(field).to_have_value(re.compile("deal=7&"))
    held.release()
    number = table.settle().page.locator("#deal-name").inner_text().split()[-1]
    expect(field).to_have_value(re.compile(f"deal={number}&"))


def test_a_comparison_is_true_for_ties_splits_help_and_a_hidden_clock(table):
    page, count = table.page, len(MOVES)
    state = table.open(link(EASY)).page.request.post(f"{table.origin}/api/tripeaks/open", data={})
    state, comparison = state.json()["state"], page.locator("#victory-challenge")
    page.request.post(f"{table.origin}/api/tripeaks/watched", data={"game_id": state["id"]})
    batch = {"id": "win", "game_id": state["id"], "revision": 0, "elapsed_ms": 60_900}
    batch["commands"] = [{"action": "move", "move": move} for move in MOVES]
    page.request.post(f"{table.origin}/api/tripeaks/commands", data=batch)
    for seconds, moves, helped, verdict in [
        (60, count, True, "It is a tie."),
        (60, count, False, "A tie, but with help."),
        (61, count, False, "Better, but with help."),
        (60, count + 1, True, "You beat the challenge!"),
        (59, count, True, "Not enough this time."),
        (59, count + 1, True, "Fewer moves, but slower."),
        (61, count - 1, True, "Faster, but with more moves."),
    ]:
        challenge = {"seconds": seconds, "moves": moves, "helped": helped}
        page.evaluate(AS_IF_LINKED, [state["fingerprint"], challenge])
        expect(comparison).to_contain_text(verdict)
    page.request.post(f"{table.origin}/api/options", data={"show_clock": False})
    page.evaluate(AS_IF_LINKED, [state["fingerprint"], challenge])
    expect(comparison).to_have_text(
        f"Not enough this time. Your friend won in {count - 1} moves, with help."
    )
    page.evaluate(AS_IF_LINKED, [state["fingerprint"], {"seconds": "damaged"}])
    expect(comparison).to_have_attribute("hidden", "")


def test_a_shared_game_is_reviewed_by_a_stranger_for_whom_looking_counts_as_help(new_table):
    sender, friend = new_table(), new_table(touch=True)
    sender.open(link(MISTAKE.game)).skip_ahead(MISTAKE.game, MISTAKE.moves)
    sender.press("share")
    sender.page.get_by_label("The game", exact=True).click()
    field = sender.page.locator("#share-link")
    expect(field).to_have_value(re.compile("moves="))

    page = friend.page
    page.goto(field.input_value())
    friend.assert_shows(MISTAKE.game)
    expect(page.locator("#own-line")).to_be_hidden()
    button(friend, "Next move").tap()
    friend.assert_shows(MISTAKE.game.play(MISTAKE.moves[0]))
    page.get_by_role("button", name="Move 14: mistake").tap(timeout=COMPILING_MS)
    expect(page.get_by_role("complementary")).to_contain_text("Move 14 lost the game.")
    expect(page.get_by_role("link", name="Learn from your mistakes")).to_be_hidden()
    assert page.context.cookies() == []

    page.get_by_role("link", name="Play this deal").tap()
    expect(page.locator("#toast")).to_contain_text("a win on it sets no records")
    friend.assert_shows(MISTAKE.game)
    assert page.request.post(f"{friend.origin}/api/klondike/open", data={}).json()["state"][
        "helped"
    ]
