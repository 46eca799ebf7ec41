"""Card sounds."""

from harness.browser.driver import wait_until
from harness.deals import CHOICES, link
from harness.puzzles import a_puzzle, game_of

COUNT_SOUNDS = """
  window.sounds = 0;
  window.AudioContext = class extends AudioContext {
    constructor() {
      super();
      window.audio = this;
    }
  };
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (when) {
    window.sounds += 1;
    start.call(this, when);
  };
"""


def await_audio(table):
    wait_until(table.page, lambda: table.page.evaluate("window.audio?.state") == "running")


def test_a_move_makes_one_sound_and_only_with_the_option_on(table):
    table.page.add_init_script(COUNT_SOUNDS)
    table.open(link(CHOICES)).type("d")
    assert table.page.evaluate("sounds") == 0
    table.choose("Card sounds")
    await_audio(table)
    table.type("7 7 1 2")
    assert table.page.evaluate("sounds") == 1
    table.choose("Card sounds")
    table.type("d")
    assert table.page.evaluate("sounds") == 1

    table.choose("Card sounds")
    puzzle = a_puzzle("turn")
    table.open(f"/puzzles/?n={puzzle.id}").type("t")
    await_audio(table)
    table.play(game_of(puzzle), *puzzle.solution)
    assert table.page.evaluate("sounds") > 0
