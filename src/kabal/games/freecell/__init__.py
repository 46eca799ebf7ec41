"""FreeCell."""

from dataclasses import replace

from kabal.engine.errors import N_
from kabal.engine.notation import CELL
from kabal.engine.piles import (
    ANY_RANK,
    FINAL_FOUNDATION_PILE,
    Build,
    PileRules,
    Place,
    Takes,
    columns,
    ranks,
    row_of,
)
from kabal.engine.rules import Points, Rules
from kabal.games.freecell.shuffle import microsoft_shuffled
from kabal.games.kinds import GameKind

_FULL = N_("A free cell holds one card.")
_ONE_CARD = Takes(_FULL, ranks(ANY_RANK, lambda _rank, _top: False), refusal_of_runs=_FULL)
_CELLS = row_of(PileRules(CELL, N_("Free cell {number}"), "", Place("hand"), _ONE_CARD), 4)

_RULES = Rules(
    "freecell",
    (
        *(replace(cell, key=key) for cell, key in zip(_CELLS, "ZXCV", strict=True)),
        *row_of(FINAL_FOUNDATION_PILE, 4),
        *columns([7] * 4 + [6] * 4, Build.OTHER_COLOUR, face_down=False),
    ),
    runs_need_room=True,
    passes=1,
    points=Points(to_foundation=10),
    shuffle=microsoft_shuffled,
)

GAME = GameKind(N_("FreeCell"), (_RULES,), numbered_by="Microsoft")
