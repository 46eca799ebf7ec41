"""Northern lights over snowy peaks, and a cabin with its lamp lit."""

from random import Random

from tools.deck.curves import along, spelt, through
from tools.deck.svg import GOLD, at, definitions, dots, element, gradient, group, line, patch, use

from .frame import FIELD, WOOL, border, card, in_field

NIGHT = "#191440"
_GREEN = "#6df2b0"
_FOREST = "#0b1230"
_STAR = "M0-2.8Q.4-.4 2.8 0 .4.4 0 2.8-.4.4-2.8 0-.4-.4 0-2.8"


def _rays() -> str:
    """Upright strokes that stand on the hem of a folded curtain."""
    hem = [
        -41 + 13j,
        -28 + 11j,
        -15 + 5j,
        -19 - 3j,
        -6 - 3j,
        10 - 7j,
        20 - 15j,
        14 - 22j,
        27 - 23j,
        41 - 31j,
    ]
    chance = Random(3)
    feet = along(through(hem), 12)
    return "".join(f"M{spelt(foot)}v-{chance.choice([20, 26, 32, 38])}" for foot in feet)


def _curtain() -> str:
    """Each ray is drawn many times, ever longer and fainter."""
    glow = [(38, "#b45ce0", 0.2), (27, "#7d7bf0", 0.2), (20, "#35c6c9", 0.24), (14, "#3fe0a8", 0.3)]
    glow += [(9, _GREEN, 0.36), (5, _GREEN, 0.5), (2, "#dcffd9", 0.75)]
    return group(
        *(
            use("rays", stroke=colour, stroke_opacity=opacity, stroke_dasharray=f"{height} 99")
            for height, colour, opacity in glow
        ),
        stroke_width=0.85,
        stroke_linecap="butt",
    )


def _land() -> str:
    spruces = [(-34, 50, 1.25), (-26, 47, 0.9), (-19.5, 44, 0.6), (35, 51, 1.2), (29, 44, 0.7)]
    cabin = (
        patch("M-5 0V-5L0-8 5-5V0", "#b3352f")
        + line("M-6-4.6 0-8.4 6-4.6", "#fff", 1.4)
        + patch("M-3-4h2.4v2.4H-3M.6-4H3v2.4H.6", GOLD)
    )
    return (
        patch("M-39 29-29 22-22 27-7 14 2 22 7 19 12 22 23 8 32 20 39 16V50H-39", "#bfe3e6")
        + patch(
            "M-29 22-28 29-31 33-24 41-14 31-22 27ZM-7 14-8 22-4 25-6 32 4 42 12 32 2 22Z"
            "M7 19 8 25 18 33 12 22ZM23 8 22 17 26 22 23 29 30 42H39V27L32 20Z",
            "#4a6aa6",
        )
        + patch("M-39 36Q-15 31 4 38T39 35V59H-39", "#27386f")
        + patch("M-39 47Q-10 42 12 40T39 44V59H-39", "#dcecf2")
        + patch("M-39 55Q-5 46 39 53V59H-39", "#a5c2e0")
        + group(cabin, transform=at(17, 42))
        + "".join(use("spruce", transform=at(*each)) for each in spruces)
    )


def back() -> str:
    chance = Random(8)
    stars = [(chance.randint(-37, 37), chance.randint(-57, 15)) for _ in range(26)]
    parts = {
        "rays": element("path", d=_rays()),
        "star": patch(_STAR, WOOL),
        "spruce": patch(
            "M0-20 2.5-13 1.4-13 4-7 2.4-7 5.2-1 .6-2V1H-.6V-2L-5.2-1-2.4-7-4-7-1.4-13-2.5-13",
            _FOREST,
        ),
    }
    sky = gradient("sky", (0, "#140f36"), (0.45, "#16285a"), (0.75, "#17707a"))
    scene = in_field(
        element("rect", **FIELD, fill="url(#sky)"),
        dots(stars, WOOL, 0.6),
        group(_curtain(), id="curtain"),
        use("curtain", transform="matrix(.7 -.1 0 .6 -12 -33)", opacity=0.45),
        use("star", x=28, y=-4),
        _land(),
    )
    motif = patch(_STAR, _GREEN)
    return definitions(parts) + sky + card(NIGHT, scene, border(motif, use("star"), "#8f8ae0"))
