"""Names the rule of thumb that a plan follows. A game's guide has its words, if it holds there."""

from collections.abc import Sequence

from kabal.coach.explaining.gains import Gain, Kind
from kabal.coach.explaining.steps import Step
from kabal.coach.explaining.temptations import Flaw, Temptation

_LONG_RUN = 3
_BY_FLAW: dict[Flaw, str] = {
    "needed": "hold-back",
    "shifts": "order",
    "mixes": "in-suit",
    "shorter": "longest",
    "rival": "twin",
    "fills": "keep-gap",
    "blocks": "in-suit",
    "idle": "king-first",
    "covers": "",
    "deeper": "dig",
    "spends": "passes",
    "strands": "partner",
    "kept": "partner",
    "spare": "table-first",
    "frees none": "frees",
    "ends": "long-run",
    "turns none": "twin",
}
_BY_GAIN: dict[Kind, str] = {
    "gap": "gap",
    "ace": "aces",
    "shift": "order",
    "rescue": "waste",
    "look": "look-first",
    "wait": "look-first",
    "dig": "dig",
    "cell": "cells",
    "room": "cells",
    "alone": "kings",
}


def tip_for(line: Sequence[Step], length: int, gain: Gain | None, flaw: Temptation | None) -> str:
    """Name the tip for the first steps of a known line, if there is one."""
    if flaw:
        return _BY_FLAW[flaw.flaw]
    if any(step.spends_a_pass for step in line[:length]):
        return "passes"
    if sum(step.goes_on_waste for step in line[:length]) >= _LONG_RUN:
        return "long-run"
    if not gain:
        return ""
    start, last = line[0].before, line[length - 1]
    if gain.kind == "turn":
        *_, second, most = sorted([0, *start.hidden])
        return "longest" if start.face_down(last.move.source) == most > second > 0 else ""
    if gain.kind == "gap" and gain.other:
        return "king-first"
    if gain.kind == "join" and start.rules.whole_runs_leave:
        if line[-1].is_draw:
            return "tidy"
        return "in-suit" if start.rules.suit_count > 1 else ""
    return _BY_GAIN.get(gain.kind, "")
