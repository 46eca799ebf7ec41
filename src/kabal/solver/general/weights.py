"""What the evaluation charges for, by the kind of game."""

from typing import NamedTuple

from kabal.engine.rules import Rules


class Weights(NamedTuple):
    card: int = 0
    column: int = 0
    king_column: int = 0
    gap_before_deal: int = 0
    low_base: int = 0
    loose: int = 0
    misfit: int = 0
    rising: int = 0
    hidden: int = 0
    deep: int = 0
    block: int = 0
    burial: int = 0
    stack: int = 0
    talon_card: int = 0
    talon_low: int = 0
    talon_block: int = 0
    talon_burial: int = 0
    move: int = 0
    click: int = 0
    noise: int = 16
    patience: int = 4


def weights_for(rules: Rules) -> Weights:
    """Choose the weights by how the stock is used."""
    if not rules.has_waste:
        return Weights(
            card=5,
            column=130,
            king_column=80,
            low_base=2,
            loose=80,
            misfit=160,
            rising=10,
            hidden=60,
            deep=2,
            stack=4,
            move=4,
            patience=8,
        )
    if not rules.redeal:
        return Weights(
            card=30,
            column=150,
            king_column=80,
            low_base=4,
            misfit=80,
            rising=10,
            block=50,
            burial=15,
            stack=4,
            talon_card=100,
            talon_low=8,
            talon_block=20,
            talon_burial=3,
            move=3,
        )
    if rules.draw == 1:
        return Weights(
            card=15,
            column=40,
            king_column=10,
            misfit=50,
            rising=10,
            hidden=100,
            deep=8,
            block=40,
            burial=10,
            talon_low=2,
            move=4,
            click=1,
        )
    return Weights(
        card=15,
        column=40,
        king_column=10,
        misfit=50,
        rising=10,
        hidden=100,
        deep=8,
        block=40,
        burial=10,
        talon_low=8,
        talon_block=3,
        move=4,
        click=1,
    )
