"""The midnight sun at the mouth of a fjord, and a Nordland boat."""

from tools.deck.svg import at, disc, element, gradient, group, line, patch, use

from .frame import WOOL, border, card, in_field

EMBER = "#b8481c"
_SUN = "#fff3c4"
_PLUM = "#3b2145"
_HORIZON = 10


def _sky() -> str:
    rings = [(75, "#dd6a2c"), (58, "#e8822f"), (45, "#f09c38"), (34, "#f6b548"), (24, "#fbcf66")]
    # A circle's dashes, as wide as it is, are rays.
    rays = group(disc(0, 0, 46, "none", pathLength=48), stroke=_SUN, stroke_linecap="butt")
    return group(
        *(disc(0, 0, radius, colour) for radius, colour in rings),
        group(rays, stroke_width=56, stroke_dasharray=1, opacity=0.17, transform="rotate(-3.75)"),
        disc(0, 0, 15, _SUN),
        transform=at(0, -7),
    )


def _mountains() -> str:
    return (
        patch(
            "M-2 0-8-5-12-6-18-15-22-13-30-24-39-20V0ZM3 0 9-4 14-11 18-10 25-22 31-18 39-25V0Z",
            "#c25a4e",
        )
        + patch(
            "M-9 0-15-6-19-8-25-22-28-21-34-36-39-33V0ZM12 0 18-7 22-9 28-20 32-21 39-34V0Z",
            "#7f3a58",
        )
        + patch(
            "M-34-36-28-21-25-22-19-8-26-17-29-15-32-24-34-22ZM39-34 32-21 28-20 22-9 29-16 33-16Z",
            "#e58a5c",
        )
        + patch("M-20 0-26-4-30-12-34-14-39-23V0ZM24 0 30-4 34-11 39-14V0Z", _PLUM)
    )


def _boat() -> str:
    hull = "M-11-8Q-10-2-5-2H5Q10-2 11-9C12-1 9 1.5 5 1.5H-5C-9 1.5-12-1-11-8"
    sail = "M-4.5-17 4.5-18Q7.5-11 6-4.5L-5.5-4Q-3-10-4.5-17"
    return patch(hull + sail, _PLUM) + line("M0-2V-21M-10-4 0-20 10-5", _PLUM, 0.45)


def back() -> str:
    widths = [9, 14, 8, 15, 11, 17, 9, 15, 7, 13, 6, 10, 4]
    glitter = "".join(
        f"M{(-1) ** row * 1.5 - width / 2:g} {1.5 + row * (2.2 + row * 0.115):.1f}h{width}"
        for row, width in enumerate(widths)
    )
    water = gradient("water", (0, "#fbc45c"), (0.45, "#e0703c"), (1, "#6d3157"))
    fjord = group(
        element("rect", x=-39, width=78, height=49, fill="url(#water)"),
        group(_mountains(), id="land"),
        use("land", transform="scale(1 -.8)", opacity=0.8),
        line(glitter, _SUN, 1.1),
        line(
            "M-39 0h32M9 0h30M-34 6h9M23 9h11M-31 17h7M17 21h8M-33 36h10M20 33h12M-24 42h7M16 43h6",
            "#fbcf66",
            0.4,
        ),
        group(_boat(), transform=at(13, 27, 0.9)),
        transform=at(0, _HORIZON),
    )
    gulls = line("M-20-41q3-2.5 5 .5 2-3 5-1.5M-7-47q2-2 3.5.3 1.5-2 3.5-1", _PLUM, 0.7)
    motif = patch("M-3.5 2.5 0-2.5 3.5 2.5", "#fbcf66")
    return water + card(
        EMBER, in_field(_sky(), fjord, gulls), border(motif, disc(0, 0, 2.1, WOOL), _SUN)
    )
