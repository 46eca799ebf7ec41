"""An upright phone: the hand under the thumb, tall strips and targets, and where notices lie."""

import re

from playwright.sync_api import expect

import kabal
from harness.browser.coaching import after, coach, show_plan
from harness.browser.driver import Box
from harness.browser.hands import Point
from harness.deals import CHOICES, DEAD_END, LONGEST_COLUMN, LONGEST_COLUMN_MOVES, link
from kabal.games import KINDS

SIZES = [(320, 568), (360, 640), (390, 780), (430, 932), (768, 1024)]

# Lays the game out with every column at its longest and the hand's fans full, on tables of each
# size and for each hand. Returns what is wrong.
FAULTS = """async (sizes) => {
  const scripts = document.querySelector('script[src$="pages/table.js"]').src;
  const { Layout } = await import(new URL("../table/layout.js", scripts));
  const { overlap } = await import(new URL("../table/measures.js", scripts));
  const { sceneOf } = await import(new URL("../table/scene.js", scripts));
  const reply = await fetch(`/api${location.pathname}/open`, {
    method: "POST", headers: { "content-type": "application/json" }, body: "{}" });
  const scene = sceneOf((await reply.json()).state.view.table);
  const [down, up] = scene.longestColumn;
  let id = 1000;
  const cards = (count, face) => Array.from({ length: count }, () => ({ id: id++, face }));
  for (const pile of scene.piles) {
    if (pile.fan === "down") pile.cards = [...cards(down, null), ...cards(up, "KS")];
    if (pile.fan === "sideways") pile.cards = cards(3, "KS");
  }
  const faults = new Set();
  for (const [width, height] of sizes) for (const leftHanded of [false, true]) {
    const room = { width, height, leftHanded, isUpright: true, stockBelow: true };
    const layout = new Layout(scene, room);
    const boxes = [...layout.spots.values(),
      ...scene.piles.map((pile) => ({ ...layout.places.get(pile.name), pile }))];
    const check = (holds, fault) => holds || faults.add(`${fault} at ${width}`);
    check(layout.cramped.size === 0, "a column cannot be read");
    for (const box of boxes) {
      const { x, y, pile } = box;
      check(overlap(box, { x: 0, y: 0, width, height }) === box.width * box.height, "cut off");
      check(!boxes.some((it) => it.pile.zone !== pile.zone && overlap(it, box)), "zones meet");
      if (pile.zone !== "hand") continue;
      const below = height - y - box.height;
      check(box.width >= 44 && below >= 15 && below < 30, "the hand is small or misplaced");
      if (pile.draws) check(x + box.width / 2 < width / 2 === leftHanded, "wrong thumb");
    }
  }
  return [...faults];
}"""


def box_of(locator):
    box = locator.bounding_box()
    return Box(box["x"], box["y"], box["x"] + box["width"], box["y"] + box["height"])


def meet(one, other):
    across = min(one.right, other.right) - max(one.left, other.left)
    return min(across, min(one.bottom, other.bottom) - max(one.top, other.top)) > 0


def test_the_longest_columns_of_every_game_stay_clear_of_the_hand(new_table):
    table = new_table(touch=True)
    bars = 780 - table.open("/klondike").page.locator("#table").bounding_box()["height"]
    tables = [(width, height - bars) for width, height in SIZES]
    for game in KINDS:
        table.open(f"/{game}?deal=1{'&draw=3' * ('klondike' in game)}")
        assert table.page.evaluate(FAULTS, tables) == [], game


def test_strips_and_targets_use_the_height_wherever_the_stock_lies(new_table):
    table = new_table(touch=True).open(link(LONGEST_COLUMN))
    stock = table.layout().places["s"]
    table.hand.click(Point(stock.right + 6, stock.bottom + 6))
    layout = table.settle().layout()
    table.drag(layout.grip("w"), Point(layout.places["t7"].centre.x, stock.top - 80))
    game = LONGEST_COLUMN.play(*LONGEST_COLUMN_MOVES[:2])
    table.assert_shows(game)
    before = table.layout().pile("t7")
    assert before[1].box.top - before[0].box.top == 44
    table.play(game, *LONGEST_COLUMN_MOVES[2:6])
    column = table.layout().pile("t7")
    assert column[:2] == before

    table.choose("Stock at the bottom")
    layout = table.reload().layout()
    assert layout.places["s"].top == layout.places["f1"].top
    assert layout.pile("t7") == column


def test_a_thumb_may_fall_short_of_a_card_and_the_arrow_keys_follow_the_piles(new_table):
    table = new_table(touch=True).open(link(CHOICES))
    ace = table.layout().top("t4")
    table.hand.click(Point(ace.centre.x, ace.bottom + 60))
    table.assert_shows(CHOICES)
    table.hand.click(Point(ace.centre.x, ace.bottom + 20))
    table.assert_shows(CHOICES.play("t4-f1"))

    for keys, name in [
        ("ArrowRight End", "Stock"),
        ("ArrowUp", "Column [67]"),
        ("ArrowUp", "Foundation"),
        ("ArrowDown ArrowDown", "Stock"),
    ]:
        table.type(keys)
        expect(table.page.locator(":focus")).to_have_accessible_name(re.compile(name))


def test_notices_come_one_at_a_time_and_keep_off_the_hand_and_the_hint(new_table):
    table = new_table(size=(360, 640), touch=True)
    table.page.clock.install()
    table.open("/klondike?deal=1&beat=200,100")
    notices, offer = table.page.locator("#toast .bubble"), table.page.locator(".offer")
    expect(notices).to_have_text([re.compile("3:20")])
    table.page.clock.fast_forward(12_000)
    expect(notices).to_have_text([re.compile("New to the game")])
    assert box_of(offer).bottom < table.layout().places["s"].top
    table.press("hint")
    expect(offer).to_have_count(0)

    game = kabal.deal("pyramid", 2)
    game = table.open(link(game)).play(game, "t25-t26")
    show_plan(table, game, "t19-t23 t22-t28 draw")
    layout = table.layout()
    for pile in "s", "w", "t19", "t23", "t22", "t28":
        assert not meet(box_of(coach(table)), layout.top(pile))


def test_a_dead_end_leaves_the_columns_of_a_small_phone_readable(new_table):
    table = new_table(size=(320, 568), touch=True)
    after(table, DEAD_END)
    panel = box_of(table.page.locator("#dead-end"))
    for card in table.layout().cards:
        index = card.box._replace(bottom=card.box.top + 16)
        assert not meet(panel, index), card
