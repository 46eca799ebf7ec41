"""What a player sees of their stored data, in a form that outlasts changes to the routes."""

import re
from datetime import date
from pathlib import Path

from kabal.app import lessons, puzzling, vegas
from kabal.app.clock import Clock
from kabal.games import GAMES

RELEASED = Path(__file__).parents[1] / "released"
LESSON_DAY = date(2025, 5, 17)
_FIGURES = "played won streak best-streak time score moves"


def seen_by(tab):
    seen = {}
    for tab.game in GAMES:
        state = tab.open()["state"]
        view = state["view"]
        seen |= {f"option {name}": value for name, value in state["options"].items()}
        seen[f"{tab.game} deal"] = [state["number"], state["settings"]]
        seen[f"{tab.game} steps"] = [view["step"], view["steps"], state["elapsed_ms"]]
        seen[f"{tab.game} points"] = state["score"]["points"]
        seen[f"{tab.game} figures"] = tab.figures(_FIGURES, "lang=en")
        seen[f"{tab.game} faces"] = " / ".join(" ".join(p["faces"]) for p in view["table"]["piles"])
    tab.game = "klondike"
    for query in ("draw=1&lang=en", "draw=3&lang=en"):
        page = tab.http.get(f"/klondike/statistics?{query}").text
        seen[f"figures {query}"] = tab.figures(_FIGURES, query)
        seen[f"history {query}"] = sorted(re.findall(r'data-result="(\w+)"', page))
    with tab.player() as player:
        seen["vegas"] = sorted(vegas.results(player.saves, "klondike"))
    return seen | _learnt_by(tab)


def _learnt_by(tab):
    page = tab.http.get("/klondike/statistics?draw=3&lang=en").text
    seen = {"kinds of mistake": re.findall(r'data-kind="(\w+)"', page)}
    with tab.player() as player:
        for clock in (Clock(day=LESSON_DAY), Clock(day=LESSON_DAY.replace(day=18))):
            agenda = lessons.outlook(player.saves, clock)
            seen[f"lessons on {clock.day}"] = [agenda.due, agenda.waiting, agenda.learnt]
        puzzles = puzzling.summary(player.saves, clock)
        seen["puzzles"] = [puzzles.tried, puzzles.solved, puzzles.at_first_try]
        seen["lessons"] = [
            [str(each.frame.position), each.moment.worse, each.moment.better, each.moment.kind]
            for each in lessons.due(player.saves, clock)
        ]
    return seen
