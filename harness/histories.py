"""Long histories, for tests and benchmarks of importing."""

import json
import re
from itertools import permutations


def repeated(export: bytes, count: int, first: int = 0) -> bytes:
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
        file["games"][-1] |= {"id": f"g{hour}", "cards": cards, "number": None, "on_table": False}
    return json.dumps(file).encode()
