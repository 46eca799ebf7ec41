"""What a player sees of their stored data, in a form that outlasts changes to the routes."""

import json
import re
from itertools import permutations
from pathlib import Path

RELEASED = Path(__file__).parents[1] / "released"
_GAMES = "klondike", "double-klondike", "spider", "forty-thieves"
_FIGURES = "played won streak best-streak time score moves"


def seen_by(tab):
    seen = {}
    for tab.game in _GAMES:
        state = tab.open()["state"]
        view = state["view"]
        seen |= {f"option {name}": value for name, value in state["options"].items()}
        seen[f"{tab.game} deal"] = [state["number"], state["settings"]]
        seen[f"{tab.game} steps"] = [view["step"], view["steps"], state["elapsed_ms"]]
        seen[f"{tab.game} points"] = state["score"]["points"]
        seen[f"{tab.game} faces"] = " / ".join(" ".join(p["faces"]) for p in view["table"]["piles"])
    tab.game = "klondike"
    for query in ("draw=1&lang=en", "draw=3&lang=en"):
        page = tab.http.get(f"/klondike/statistics?{query}&month=2026-05").text
        seen[f"figures {query}"] = tab.figures(_FIGURES, query)
        seen[f"history {query}"] = sorted(re.findall(r'data-result="(\w+)"', page))
    return seen


def repeated(export, count, first=0):
    """Make a long history of an export's last game: once an hour, with the suits changed round."""
    file = json.loads(export)
    game = file["games"][-1]
    file["games"] = []
    # Cards that were built on one another must keep their colours apart.
    builds = re.search(r"-t\d", game["steps"])
    orders = [o for o in permutations("SCHD") if not builds or set(o[:2]) == set("SC")]
    swaps = [str.maketrans("SCHD", "".join(order)) for order in orders]
    for hour in range(first, first + count):
        at = 1.6e9 + 3600 * hour
        win = game["win"] and game["win"] | {"at": at}
        file["games"].append(game | {"created_at": at, "played_at": at, "win": win})
        cards = game["cards"].translate(swaps[hour % len(swaps)])
        file["games"][-1] |= {"cards": cards, "number": None, "on_table": False}
    return json.dumps(file).encode()
