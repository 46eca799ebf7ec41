"""Writes a position as other programs do."""

import json

from kabal.engine.cards import spell_cards


def _marked(position, mark):
    return [
        [mark(str(card)) if place < hidden else str(card) for place, card in enumerate(cards)]
        for cards, hidden in zip(position.columns, position.hidden, strict=True)
    ]


def as_pysol(position, empty=":"):
    heights = [f"{p[-1].suit}-{str(p[-1])[0]}" if p else "S-0" for p in position.foundations]
    lines = [f"Foundations: {' '.join(heights)}"]
    if position.cells:
        lines.append("Freecells: " + " ".join(spell_cards(cell) or "-" for cell in position.cells))
    else:
        lines.append(f"Talon: {spell_cards(position.stock[::-1])}")
    if position.waste:
        lines.append(f"Waste: {spell_cards(position.waste)}")
    lines += [" ".join(column) or empty for column in _marked(position, "<{}>".format)]
    return "\n".join(lines) + "\n"


def as_solvitaire(position, indent=2):
    piles = {
        "tableau piles": _marked(position, str.lower),
        "foundations": [list(map(str, pile)) for pile in position.foundations],
    }
    if position.cells:
        piles["cells"] = list(map(spell_cards, position.cells))
    else:
        piles |= {"stock": list(map(str, position.stock)), "waste": list(map(str, position.waste))}
    return json.dumps(piles, indent=indent).replace('"T', '"10').replace('"tc', '"10c')
