"""What each court figure holds. The origin is the hand; things reach up to y = -45."""

from .pips import pip
from .rose import rose
from .svg import (
    BLUE,
    BRONZE,
    GOLD,
    GREEN,
    INK,
    PAPER,
    SKIN,
    STEEL,
    SUIT,
    at,
    both_sides,
    disc,
    group,
    line,
    shape,
    symmetric,
)


def _staff(top: float, colour: str) -> str:
    return shape(f"M-1.1 {top}H1.1V14H-1.1Z", colour)


def _stem(top: float) -> str:
    leaves = "M0 -9Q6.5 -10 7 -18Q0.5 -16.5 0 -9ZM0 -15Q-6 -16 -6.5 -23Q-0.5 -22 0 -15Z"
    return line(f"M0 {top}V14", INK, 1.9) + line(f"M0 {top}V14", GREEN, 0.9) + shape(leaves, GREEN)


def _sword() -> str:
    return (
        shape(symmetric("M0 -45L2.9 -39.5L2.9 -7"), STEEL)
        + line("M0 -38V-9", BLUE, 0.7)
        + _staff(-6, BRONZE)
        + shape(symmetric("M0 -7.6Q4 -7.6 7 -9.4L7.6 -6.6Q4 -4.6 0 -4.6"), GOLD)
        + disc(0, 6.4, 2.2, GOLD)
    )


def _axe() -> str:
    return (
        _staff(-43, BRONZE)
        + shape("M-3 -39H1Q5 -39 8 -42.5Q12.4 -33 6.6 -24.5Q6 -32 1 -33H-3Z", STEEL)
        + line("M7.4 -39Q9.2 -34 7.6 -29.5", BLUE, 0.7)
        + shape("M-1.8 -40H1.8V-32H-1.8Z", GOLD)
    )


def _sceptre(head: str) -> str:
    knobs = "".join(disc(0, y, 2, GOLD) for y in (-27, -12))
    return _staff(-32, GOLD) + knobs + head


def _flower(petals: int, colour: str) -> str:
    petal = shape("M0 0C-5 -3 -3.4 -8 0 -8C3.4 -8 5 -3 0 0Z", colour)
    ring = (group(petal, transform=at(0, -33, turn=360 * i / petals)) for i in range(petals))
    return _stem(-30) + "".join(ring) + disc(0, -33, 2.5, GOLD)


def _tulip() -> str:
    return (
        _stem(-30)
        + shape(symmetric("M0 -42Q4 -39 3 -32"), GOLD)
        + shape(both_sides("M0 -27.5C7 -27.5 6.4 -35 6.2 -40C1 -38 -1 -33 0 -27.5Z"), SUIT)
    )


def _wheat() -> str:
    ears = "".join(
        both_sides(f"M0 {y}Q4.6 {y - 1} 4.4 {y - 6}Q0.4 {y - 4.6:g} 0 {y}Z")
        for y in (-34, -29.5, -25)
    )
    return _stem(-30) + shape("M0 -35Q-3.4 -39 0 -44Q3.4 -39 0 -35Z" + ears, GOLD)


def _spear() -> str:
    return (
        _staff(-32, BRONZE)
        + shape("M1 -28H10L7 -24.5 10 -21H1Z", BLUE)
        + shape(symmetric("M0 -45Q1.6 -39 3.8 -35L1.2 -30"), STEEL)
        + line("M0 -40V-31", BLUE)
    )


def _oar() -> str:
    return (
        _staff(-24, GOLD)
        + shape(symmetric("M0 -44Q4 -44 4 -39C4 -31 3.4 -26 1.1 -21"), GOLD)
        + line("M-3 -37L0 -34.5 3 -37M-2.8 -33L0 -30.5 2.8 -33", SUIT, 1.2)
    )


def _skis() -> str:
    ski = "M-1.9 14V-35Q-1.9 -41 0 -44.5Q1.9 -41 1.9 -35V14Z"
    return "".join(
        group(shape(ski, GOLD), line("M0 -35V-8", SUIT, 0.8), transform=f"rotate({turn})")
        for turn in (3, -5)
    )


def _torch() -> str:
    return (
        _staff(-24, BRONZE)
        + shape("M0 -26C-8 -28 -5 -35 -3 -37L-2 -34Q-2.6 -40 2 -44C1.6 -38 10 -30 0 -26Z", SUIT)
        + shape("M0 -26Q-3.6 -29 0.6 -34Q4 -28.5 0 -26Z", GOLD, stroke="none")
        + shape(symmetric("M0 -27L4.4 -27Q4 -22 1.1 -20"), GOLD)
    )


def held(rank: str, suit: str) -> str:
    things = {
        "KC": _sceptre(disc(0, -36, 6.6, GOLD) + pip("C", 0, -36.2, 8.6)),
        "KD": _axe(),
        "KH": _sceptre(disc(0, -36, 6.6, SUIT) + rose(0, -36, 9.6, PAPER)),
        "KS": _sword(),
        "QC": _flower(7, PAPER),
        "QD": _wheat(),
        "QH": _tulip(),
        "QS": _flower(5, BLUE),
        "JC": _oar(),
        "JD": _skis(),
        "JH": _torch(),
        "JS": _spear(),
    }
    return things[rank + suit]


def hand() -> str:
    fist = "M-4.6 -0.6Q-3.4 -3.8 -1 -3.8H2Q3.8 -3.8 3.8 -1.5V1.6Q3.8 3.8 1.6 3.8H-1.4Z"
    return shape(fist, SKIN) + line("M3.6 -1.3H0.2M3.6 1.2H0.2", INK, 0.35)
