"""The twelve faces, with their hair and beards.

The origin is the middle of the face; the brow line of a crown is at y = -8 and the chin at 12.
"""

from .svg import (
    GOLD,
    INK,
    PAPER,
    RED,
    SKIN,
    both_sides,
    disc,
    dots,
    group,
    line,
    patch,
    shape,
    symmetric,
    use,
)

_WHITE, _GREY, _FLAX = "#f1eee8", "#b9bfc6", "#f2d288"
_COPPER, _BROWN, _DARK = "#cd7a40", "#8f5f3e", "#5d463d"
_BLUSH, _CREASE, _MOUTH = "#f4b9a6", "#b5755a", "#a5473f"

_KING_HAIR = {"C": _GREY, "D": _FLAX, "H": _COPPER, "S": _WHITE}
_QUEEN_HAIR = {"C": _BROWN, "D": _COPPER, "H": _FLAX, "S": _DARK}
_JACK_HAIR = {"C": _COPPER, "D": _BROWN, "H": _FLAX, "S": _BROWN}

# Each beard's outline from the cheek down, and the combing on its right side.
_BEARDS = {
    "C": ("C12 11 9 17 3 20L2.4 23Q4.4 26 0 30", "M7.6 10Q6.6 15 2.6 18M3.4 13Q3 15.5 1 18"),
    "D": ("C12.5 12 10 21 5 26Q1.5 23.5 0 19", "M8 10Q8.4 16 5.4 21.5M4 13Q4.6 16 3.8 19"),
    "H": (
        "Q13 7 11.4 11Q12 16 8 17.6Q7 22 3 21.6Q1.5 23.4 0 23.4",
        "M8.4 10Q8.8 13 6.4 14.6M3.6 14Q4.4 17 2.4 18.6",
    ),
    "S": ("C12.5 12 7 22 0 28", "M8 10Q7 16 4 20.5M3.6 13Q3.4 18 0.8 23"),
}


def parts() -> dict[str, str]:
    face = (
        shape(symmetric("M0 8L4 8L4.3 13Q3 15.8 0 15.8"), "#eec3a2")
        + shape(symmetric("M0 -11L9.4 -11L9.4 1C9.4 8 4.4 12.2 0 12.2"), SKIN)
        + dots([(-5.9, 4), (5.9, 4)], _BLUSH, 3.7)
        + line("M0.3 -0.6Q0.6 2 1.5 3.5Q0.6 4.7 -0.8 4.2", _CREASE, 0.6)
    )
    eyes = (
        shape(both_sides("M2.1 -0.1Q4 -2.7 6.5 -0.3Q4.3 1.5 2.1 -0.1Z"), PAPER, stroke="none")
        + dots([(-4.1, -0.45), (4.1, -0.45)], INK, 2.15)
        + dots([(-3.7, -0.8), (4.5, -0.8)], PAPER, 0.6)
        + line(both_sides("M2.1 -0.3Q4 -2.8 6.6 -0.4"), INK, 0.6)
    )
    return {"face": face + eyes}


def _brows(colour: str, width: float) -> str:
    return line(both_sides("M2.2 -3.6Q4.4 -4.9 6.7 -3.5"), colour, width)


def king(suit: str) -> str:
    hair = _KING_HAIR[suit]
    outline, combing = _BEARDS[suit]
    mane = "M0 -10L11 -10C13.5 -5 12.5 1 14.6 6C16.4 11 12 14.5 8 13"
    moustache = "M0 5.4C2 3.8 4 5.4 5.6 6.2Q7.4 7 8.6 5.6C8.4 9.6 2.6 9.8 0 7.2"
    return (
        shape(symmetric(mane), hair)
        + use("face")
        + _brows("#7d8089" if suit in "CS" else _BROWN, 1.1)
        + shape(symmetric(f"M0 6.5Q7.6 8 9.3 0.5L10.4 0.5{outline}"), hair)
        + line(both_sides(combing), INK, 0.3)
        + patch("M-3.4 7H3.4Q2.8 11 0 11Q-2.8 11 -3.4 7Z", SKIN)
        + line("M-2.3 8.6Q0 10.3 2.3 8.6", _MOUTH, 0.75)
        + shape(symmetric(moustache), hair)
        + (shape("M-3 20H3V23H-3Z", GOLD) if suit == "C" else "")
    )


def _braid(hair: str) -> str:
    links = "".join(
        f"M{x:g} {y + 5:g}q-4 -1.6 -2.8 -6q3.2 1.4 2.8 6q4 -1.6 2.8 -6q-3.2 1.4 -2.8 6"
        for x, y in ((11.8, 18), (11.8, 14.6), (11.5, 11.2), (11.1, 7.8))
    )
    strand = (
        shape("M9 4H13.4L14.4 19 11.8 23 9.2 19Z", hair)
        + shape("M11.8 23Q7.8 27 11.8 30Q15.8 27 11.8 23Z", hair)
        + shape(links, hair, stroke_width=0.4)
        + disc(11.8, 23.4, 1.4, RED)
    )
    return strand + group(strand, transform="scale(-1 1)")


def _queen_hair(suit: str) -> str:
    hair = _QUEEN_HAIR[suit]
    if suit in "CH":
        return _braid(hair) + shape(symmetric("M0 -14C13 -14 15 -3 13.2 6Q11 9 8 7"), hair)
    waves = "M0 -14C12 -14 14 -6 13.6 0C13.4 5 17 7 16.6 12C16.4 16 18 19 14 23C10 23 7 18 7 13"
    locks = "M11.4 2C11 8 14.4 9 13.6 14Q13.2 17 14 19.5M9.4 10Q11 14 10.8 18"
    return shape(symmetric(waves), hair) + line(both_sides(locks), GOLD, 0.4)


def queen(suit: str) -> str:
    hair = _QUEEN_HAIR[suit]
    parting = "M0 -13C8 -13 12 -7 10.6 2.6C9 -3.4 3.4 -4.4 0 -8.6"
    lips = "M0 7.2Q0.9 6.4 1.6 6.8L3 6.6Q1.8 9.2 0 9.1"
    return (
        _queen_hair(suit)
        + use("face")
        + line(both_sides("M2.3 -3.3Q4.2 -4.3 6.2 -3.3"), _BROWN, 0.5)
        + line(both_sides("M6.3 -0.6L7.4 -1.3"), INK, 0.5)
        + patch(symmetric(lips), RED)
        + shape(symmetric(parting), hair)
        + disc(-9.6, 6, 1.2, GOLD)
        + disc(9.6, 6, 1.2, GOLD)
    )


def jack(suit: str) -> str:
    hair = _JACK_HAIR[suit]
    bob = "M0 -11L10.6 -11C13 -5 12.4 1 13.6 5Q13.6 9.4 8 9"
    crop = "M0 -11L10.4 -11Q12.4 -5 10.4 1"
    fringe = (
        "M-10.2 -10H10.2V0Q8 -2.6 7.4 -6.2Q3 -4 -0.6 -5.4L0.4 -6.8"
        "Q-4 -4.4 -7.8 -5.4Q-8.4 -2 -10.2 0Z"
    )
    ears = disc(-9.9, 1.6, 2.1, SKIN) + disc(9.9, 1.6, 2.1, SKIN)
    return (
        (shape(symmetric(bob), hair) if suit in "HS" else shape(symmetric(crop), hair) + ears)
        + use("face")
        + _brows(_BROWN, 0.7)
        + line("M-2.9 7Q0 9.6 2.9 7", _MOUTH, 0.75)
        + shape(fringe, hair)
    )
