"""Puts a cause, a hidden card and a better line in words."""

from collections.abc import Sequence

from kabal.coach.causes import GAP, UP, Cause, Kind
from kabal.coach.explaining import explain_plan
from kabal.coach.explaining.steps import is_same, steps_of
from kabal.coach.explaining.wording import Translate
from kabal.coach.lines import is_real
from kabal.engine.errors import N_
from kabal.engine.notation import DRAW, Move, pile_index
from kabal.engine.position import Position
from kabal.play.assist import moved_card
from kabal.play.game import Frame

_SPOILS: dict[Kind, str] = {
    "buried": N_("That move buries {card}, which is needed {where}."),
    "place": N_("That move uses up the place on {place}, which {card} needs."),
    "gap": N_("That move uses up the empty column, which {card} needs."),
    "up": N_("That move sends {place} up too soon: {card} needs it to lie on."),
    "stock": N_("That move shifts the stock, so {card} does not come up in time to go {where}."),
    "astray": N_("{card} is needed {where} instead."),
}
_GIVES_UP: dict[Kind, str] = {
    "buried": N_("That move buries {place}, which the better line keeps free."),
    "place": N_("That move uses up the place on {place}, which the better line keeps free."),
    "gap": N_("That move uses up an empty column, which the better line keeps free."),
    "up": N_("That move sends {place} up while other cards may still need it to lie on."),
    "drew": N_("There was more to do on the table first."),
}
_ON_A_CARD = N_("on {place}")
_PLACES = {UP: N_("on a foundation"), GAP: N_("in an empty column")}


def cause_in_words(position: Position, move: Move, cause: Cause, _: Translate) -> str:
    """Say what a move spoils. Empty if it only passes over something better."""
    if not cause.needed or cause.kind == "missed":
        return _(_GIVES_UP[cause.kind], place=cause.place) if cause.kind in _GIVES_UP else ""
    card, where = cause.needed, _(_PLACES.get(cause.place, _ON_A_CARD), place=cause.place)
    if move != DRAW and cause.kind != "astray" and moved_card(position, move).label == card:
        card = _("the other {card}", card=card)
    template = _drew(position) if cause.kind == "drew" else _SPOILS[cause.kind]
    words = _(template, card=card, place=cause.place, where=where)
    if cause.turns and cause.kind != "astray":
        return _("{words} Moving {card} would turn a hidden card.", words=words, card=card)
    return words


def _drew(position: Position) -> str:
    if not position.rules.has_waste:
        return N_("The new row buries {card}, which is needed {where}.")
    if is_real(position, DRAW):
        return N_("The draw buries {card} in the waste, and it is needed {where}.")
    return N_("The draw passes {card}, which is needed {where} and does not come up again.")


def hidden_in_words(position: Position, serial: int, cause: Cause, _: Translate) -> str:
    """Name the unseen card that a win is played with, and say where it lay."""
    name, size = position.find(serial)
    card = position.pile(name)[-size].label
    where = _("face down in column {number}", number=pile_index(name) + 1)
    if position.rules.pile[name].place.zone == "hand":
        where = _("unseen in the stock")
    if card == cause.needed:
        return _("But {card} lay {where}.", card=card, where=where)
    return _("The way to win uses {card}, which lay {where}.", card=card, where=where)


def advice_in_words(
    frame: Frame, line: Sequence[Move], _: Translate, instead_of: Move = DRAW
) -> str:
    """Say what to play. Where the line begins with draws, it goes on to the first card to move."""
    position = frame.position
    if line[0] != DRAW or not is_real(position, DRAW):
        words = _in_one_go(frame, line, _)
        if line[0] == DRAW != instead_of and _stays(frame, instead_of, line):
            card = moved_card(position, instead_of).label
            return _("Leave {card} where it is for now. {words}", card=card, words=words)
        return words
    wait = (
        _("Leave the cards where they are, and draw.")
        if position.rules.has_waste
        else _("Leave the cards where they are, and deal a new row.")
    )
    if (draws := _leading_draws(line)) == len(line):
        return wait
    later = explain_plan(frame.after(line[:draws]), line[draws:]).in_words(_)
    return _("{words} Later: {later}", words=wait, later=later)


def _in_one_go(frame: Frame, line: Sequence[Move], _: Translate) -> str:
    """Looking through a stock that comes round again is free, so its cards may be named."""
    for looked in range(1, 0 if frame.stock_seen else _leading_draws(line)):
        if (seen := frame.after(line[:looked])).stock_seen:
            later = explain_plan(seen, line[looked:]).in_words(_)
            return _("Look through the stock first. Then: {later}", later=later)
    return explain_plan(frame, line, sees_all=not is_real(frame.position, DRAW)).in_words(_)


def _stays(frame: Frame, move: Move, line: Sequence[Move]) -> bool:
    """Whether the line leaves alone the card that a move takes."""
    card = moved_card(frame.position, move)
    moved = (step.card for step in steps_of(frame, line) if not step.is_draw)
    return not any(is_same(card, each) for each in moved)


def _leading_draws(line: Sequence[Move]) -> int:
    return next((index for index, move in enumerate(line) if move != DRAW), len(line))
