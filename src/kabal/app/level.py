"""The grade that suits a player: a climb on a short ladder, read from their latest games."""

from collections import defaultdict

from kabal.app.counting import Entry, History
from kabal.app.records import peeks_beside
from kabal.app.saves import Saves
from kabal.engine.rules import Rules
from kabal.games.catalogue import GRADES, Grade, grade_of

# So many that a long spell of replays and helped wins, which tell nothing, costs no level.
GAMES_READ = 200
RUNGS_PER_GRADE = 3
_TOP_RUNG = RUNGS_PER_GRADE * len(GRADES) - 1


def level_of(saves: Saves, rules: Rules, certain: str | None = None) -> Grade:
    """Go a rung up for a deal won at the first try without help, and down for one never won.

    `certain` is the id of a game that is being left with Finish showing, and so is a win.
    """
    games = [
        game._replace(won_at=game.played_at) if game.id == certain else game
        for game in saves.latest(rules.key, GAMES_READ)
    ]
    entries = History(games, beside=peeks_beside(saves, rules)).newest(0, GAMES_READ)
    deals: dict[str, list[Entry]] = defaultdict(list)
    for entry in sorted(entries, key=lambda each: each.game.created_at):
        deals[entry.game.cards].append(entry)
    rung = 0
    for tries in deals.values():
        grade, level = grade_of(rules, tries[0].game.number), rung // RUNGS_PER_GRADE
        if grade is None:
            continue
        # Winning an easier deal than one's own, or losing a harder, tells nothing.
        if tries[0].result == "won" and GRADES.index(grade) >= level:
            rung = min(rung + 1, _TOP_RUNG)
        elif not any(each.is_win for each in tries) and GRADES.index(grade) <= level:
            rung = max(rung - 1, 0)
    return GRADES[rung // RUNGS_PER_GRADE]
