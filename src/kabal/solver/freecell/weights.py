"""What the searches charge for. docs/freecell.md says how the values were found.

A misfit lies on a card that it does not fit. Room is the free cells and the gaps together.
"""

from ctypes import Structure, c_int64


class Weights(Structure):
    """Costs. A gain is negative."""

    _fields_ = (
        # A misfit's toll, which depends only on what lies beneath it.
        ("misfit", c_int64),
        ("blocks", c_int64),  # There is a lower card of its suit.
        ("buries", c_int64),  # There is a lower card.
        ("lowest", c_int64),  # The ranks above the lowest card there, in eighths.
        ("depth", c_int64),  # Each card there, in quarters.
        ("last", c_int64),  # There is only one.
        ("own_places", c_int64),  # Each card there that it could lie on.
        ("king", c_int64),
        ("noise", c_int64),  # The most that chance adds or takes away.
        # The four cards that go up next.
        ("over_next", c_int64),  # Each misfit over each.
        ("in_the_way", c_int64),  # Each misfit over any.
        ("in_reach", c_int64),  # Each with no more misfits over it than there is room.
        # Runs.
        ("fitting", c_int64),  # Each card that fits where it lies.
        ("rider", c_int64),  # Each of those whose run begins with a misfit.
        ("rider_in_the_way", c_int64),
        ("has_place", c_int64),  # Each misfit or cell's card that a column would take.
        ("can_move", c_int64),  # Each such misfit with nothing on it.
        # Room. A low card is a five or less, and a base is a column's first card.
        ("cell", c_int64),
        ("low_cell", c_int64),
        ("base", c_int64),
        ("low_base", c_int64),
        ("king_base", c_int64),
        ("no_room", c_int64),
        ("little_room", c_int64),  # For one card at most.
        ("some_room", c_int64),  # For two at most.
        # Progress.
        ("card", c_int64),  # Each card that is not up.
        ("move", c_int64),  # Each move so far that sent nothing up.
    )


QUICK = Weights(
    misfit=170, blocks=25, buries=28, lowest=58, depth=-105, last=70, own_places=35, king=40,
    noise=168, over_next=86, in_the_way=-57, in_reach=-42, fitting=-69, rider=43,
    rider_in_the_way=41, has_place=-25, can_move=-85, cell=125, low_cell=25, base=150, low_base=25,
    king_base=-90, no_room=132, little_room=160, some_room=100, card=62, move=76,
)  # fmt: skip
"""For any win in few nodes."""

SHORT = Weights(
    misfit=120, blocks=80, buries=60, lowest=30, depth=-30, last=20, own_places=35, king=40,
    over_next=30, in_reach=-15, fitting=-20, rider=20, rider_in_the_way=20, has_place=-10,
    can_move=-40, cell=60, low_cell=25, base=60, low_base=25, king_base=-90, no_room=40,
    little_room=40, some_room=20, card=20, move=100,
)  # fmt: skip
"""For the beam, which wants few moves."""

NOVICE = Weights(
    misfit=100, noise=60, over_next=60, rider_in_the_way=40, cell=140, base=120, no_room=100,
    card=40,
)  # fmt: skip
"""Not tuned: what a casual player sees at a glance."""
