"""Cards travel, unless the player has asked for reduced motion."""

import pytest

from harness.deals import CHOICES, WIN_DRAWING_THREE, link
from kabal import Move

# Animations are paused and stepped through, so that a slow machine sees what a quick one does.
WATCH = """(code) => {
  window.places = [];
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (...given) {
    const animation = animate.apply(this, given);
    const card = document.querySelector(`[data-card="${code}"]`);
    // One without keyframes only holds the card under the pointer.
    if (card?.contains(this) && given[0]) {
      const { delay, activeDuration } = animation.effect.getComputedTiming();
      for (let step = 1; step < 20 && activeDuration > 1; step += 1) {
        animation.currentTime = delay + (activeDuration * step) / 20;
        const { left, right } = this.getBoundingClientRect();
        window.places.push((left + right) / 2);
      }
      animation.currentTime = 0;
    }
    return animation;
  };
}"""
FREEZE = """() => {
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (...given) {
    const animation = animate.apply(this, given);
    animation.pause();
    return animation;
  };
}"""
MOVING_CARDS_HAVE_EDGES = """() => [...new Set([...document.querySelectorAll(".card")]
  .filter((card) => card.getAnimations().length)
  .map((card) => getComputedStyle(card).boxShadow !== "none"))]"""


def journey(table, code, action):
    """Return the card's horizontal places in the course of an action's animations."""
    table.page.evaluate(WATCH, code)
    action()
    return table.settle().page.evaluate("() => window.places")


def passes_between(places, one, other):
    low, high = sorted((one.centre.x, other.centre.x))
    return sum(low + 2 < place < high - 2 for place in places) > 5


def test_a_move_and_its_undo_are_animated(new_table):
    table = new_table(motion=True).open(link(CHOICES))
    layout = table.layout()
    ends = layout.top("t1"), layout.top("t2")
    assert passes_between(journey(table, "9H", lambda: table.send("t1")), *ends)
    assert passes_between(journey(table, "9H", lambda: table.press("undo")), *ends)
    assert table.layout() == layout


def test_a_card_that_is_dropped_where_it_does_not_fit_glides_back(new_table):
    table = new_table(motion=True).open(link(CHOICES))
    layout = table.layout()
    places = journey(table, "9H", lambda: table.begin(Move("t1", "t6")))
    assert passes_between(places, layout.top("t1"), layout.top("t6"))
    assert table.layout() == layout
    assert table.button("undo").is_disabled()


@pytest.mark.parametrize("touch", [False, True], ids=["mouse", "touch"])
def test_a_card_that_cannot_move_shakes(new_table, touch):
    table = new_table(motion=True, touch=touch).open(link(CHOICES))
    layout = table.layout()
    home = layout.top("t7").centre.x
    places = journey(table, "7D", lambda: table.send("t7"))
    assert home - 20 < min(places) < home - 1
    assert home + 1 < max(places) < home + 20
    assert table.layout() == layout


def test_nothing_travels_under_reduced_motion(table):
    def move_undo_and_miss():
        table.send("t1")
        table.press("undo")
        table.begin("t1-t6")

    assert len(set(journey(table.open(link(CHOICES)), "9H", move_undo_and_miss))) <= 1
    table.assert_shows(CHOICES)


def test_cards_keep_their_edges_on_the_way_up(new_table):
    line = WIN_DRAWING_THREE
    table = new_table(motion=True).open(link(line.game))
    table.skip_ahead(line.game, line.moves[:70])
    table.page.evaluate(FREEZE)
    table.button("finish").click()
    table.page.locator("[data-won]").wait_for()
    assert table.page.evaluate(MOVING_CARDS_HAVE_EDGES) == [True]
