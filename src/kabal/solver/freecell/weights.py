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
    misfit=138, blocks=29, buries=-1, lowest=40, depth=-73, last=60, own_places=51, king=24,
    noise=139, over_next=46, in_the_way=-6, in_reach=-24, fitting=-97, rider=30,
    rider_in_the_way=45, has_place=-39, can_move=-91, cell=82, low_cell=-13, base=151, low_base=50,
    king_base=-80, no_room=210, little_room=139, some_room=80, card=98, move=93,
)  # fmt: skip
"""For any win in few nodes."""

WILD = Weights.from_buffer_copy(QUICK)
"""For the few deals that those lead astray."""
WILD.noise = 350

SHORT = Weights(
    misfit=64, blocks=46, buries=95, lowest=43, depth=-69, last=-11, own_places=32, king=49,
    over_next=36, in_the_way=-21, in_reach=-58, fitting=-38, rider=14, rider_in_the_way=34,
    has_place=-11, can_move=-49, cell=60, low_cell=-43, base=125, low_base=45, king_base=-65,
    no_room=92, little_room=106, some_room=-20, card=50, move=269,
)  # fmt: skip
"""For the beam, which wants few moves."""

NOVICE = Weights(
    misfit=100, noise=60, over_next=60, rider_in_the_way=40, cell=140, base=120, no_room=100,
    card=40,
)  # fmt: skip
"""Not tuned: what a casual player sees at a glance."""
