"""The eight-petal rose of Selbu knitting."""

from .svg import at, element, polygon, use

SIZE = 20

# One petal: a parallelogram between the vertical and the diagonal, a stitch away from each.
_PETAL = ((0.36, -0.87), (0.36, -6), (4.36, -10), (4.36, -4.87))


def parts() -> dict[str, str]:
    petals = "".join(
        polygon((across * x, down * y) for x, y in petal)
        for petal in (_PETAL, tuple((y, x) for x, y in _PETAL))
        for across in (1, -1)
        for down in (1, -1)
    )
    return {"petals": element("path", d=petals, stroke="none")}


def rose(x: float, y: float, size: float, colour: str) -> str:
    return use("petals", transform=at(x, y, size / SIZE), fill=colour)
