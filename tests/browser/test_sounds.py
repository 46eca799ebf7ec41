"""Card sounds."""

from harness.deals import CHOICES, link
from harness.puzzles import a_puzzle, game_of

COUNT_SOUNDS = """
  window.sounds = 0;
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (when) {
    window.sounds += 1;
    start.call(this, when);
  };
"""


def test_a_move_makes_one_sound_and_only_with_the_option_on(table):
    table.page.add_init_script(COUNT_SOUNDS)
    table.open(link(CHOICES)).type("d")
    assert table.page.evaluate("sounds") == 0
    table.choose("Card sounds")
    table.type("7 7 1 2")
    assert table.page.evaluate("sounds") == 1
    table.choose("Card sounds")
    table.type("d")
    assert table.page.evaluate("sounds") == 1

    table.choose("Card sounds")
    puzzle = a_puzzle("turn")
    table.open(f"/puzzles/?n={puzzle.id}").type("t")
    table.play(game_of(puzzle), *puzzle.solution)
    assert table.page.evaluate("sounds") > 0
