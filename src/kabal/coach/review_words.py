"""Puts a cause, a hidden card and a better line in words."""

from collections.abc import Sequence

from kabal.coach.causes import CELL, GAP, UP, Cause, Kind
from kabal.coach.explaining import explain_line, explain_plan
from kabal.coach.explaining.steps import is_same, steps_of
from kabal.coach.explaining.wording import Translate, label
from kabal.coach.lines import is_real
from kabal.engine.errors import N_
from kabal.engine.notation import DRAW, WASTE, Move, pile_index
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
    "cell": N_("That move fills a free cell, which is needed to put the run from {card} {where}."),
    "partner": N_("That move uses up {place}, which {card} needs as its partner."),
    "stranded": N_("That move leaves {card} with no partner that it can reach."),
    "link": N_("That move plays {place} too soon: it is needed later, for {card} to follow."),
}
_GIVES_UP: dict[Kind, str] = {
    "buried": N_("That move buries {place}, which the better line keeps free."),
    "place": N_("That move uses up the place on {place}, which the better line keeps free."),
    "gap": N_("That move uses up an empty column, which the better line keeps free."),
    "up": N_("That move sends {place} up while other cards may still need it to lie on."),
    "cell": N_("That move fills the last free cell."),
    "drew": N_("There was more to do on the table first."),
}
_ON_A_CARD = N_("on {place}")
_WITH_A_CARD = N_("to pair with {place}")
_PLACES = {UP: N_("on a foundation"), GAP: N_("in an empty column"), CELL: N_("in a free cell")}


def cause_in_words(position: Position, move: Move, cause: Cause, _: Translate) -> str:
    """Say what a move spoils. Empty if it only passes over something better."""
    if not cause.needed or cause.kind == "missed":
        return _(_GIVES_UP[cause.kind], place=cause.place) if cause.kind in _GIVES_UP else ""
    by_a_card = _WITH_A_CARD if position.rules.pairs_to else _ON_A_CARD
    where = _(_PLACES.get(cause.place, by_a_card), place=cause.place)
    card = cause.needed
    if move != DRAW and cause.kind != "astray" and moved_card(position, move).label == card:
        card = _("the other {card}", card=card)
    words = _(_template(position, cause), card=card, place=cause.place, where=where)
    if cause.turns and cause.kind != "astray":
        return _("{words} Moving {card} would turn a hidden card.", words=words, card=card)
    return words


def _template(position: Position, cause: Cause) -> str:
    if cause.kind == "cell" and cause.place == CELL:
        return N_("That move uses up a free cell, which {card} needs.")
    if cause.kind == "place" and not position.rules.builds_down:
        return N_("That move covers {place}, so {card} cannot be played on it.")
    if cause.kind != "drew":
        return _SPOILS[cause.kind]
    if not position.rules.has_waste:
        return N_("The new row buries {card}, which is needed {where}.")
    if position.rules.pile[WASTE].lifts == "nothing":
        return N_("The draw covers {place}, which {card} could be played on.")
    if is_real(position, DRAW) and not position.stock:
        return N_("The draw spends a pass while {card} is still needed {where}.")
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
    elif not position.rules.builds_down:
        where = _("face down on the table")
    if card == cause.needed:
        return _("But {card} lay {where}.", card=card, where=where)
    return _("The way to win uses {card}, which lay {where}.", card=card, where=where)


def advice_in_words(
    frame: Frame, line: Sequence[Move], _: Translate, instead_of: Move = DRAW
) -> str:
    """Say what to play. Where the line begins with draws, it goes on to the first card to move."""
    position = frame.position
    knows_the_draws = frame.stock_seen and position.rules.has_waste
    if line[0] != DRAW or not is_real(position, DRAW) or knows_the_draws:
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
    for index, move in enumerate(line):
        if move != DRAW and is_real(frame.position, move):
            later = explain_plan(frame, line[index:]).in_words(_)
            return _("{words} Later: {later}", words=wait, later=later)
        frame = frame.after([move])
    return wait


def temptation_in_words(frame: Frame, move: Move, _: Translate) -> str:
    """Name the obvious move that a good find passed over."""
    [step] = steps_of(frame, [move])
    words = N_("It was tempting to put {card} on {base}.")
    if step.is_pair:
        words = N_("It was tempting to pair {card} with {base}.")
    elif step.goes_up and not frame.position.rules.builds_down:
        words = N_("It was tempting to remove {card}.")
    elif step.goes_up:
        words = N_("It was tempting to put {card} on a foundation.")
    elif step.base is None:
        words = N_("It was tempting to put {card} in the empty column.")
    return _(words, card=label(step.card), base=label(step.base))


def _in_one_go(frame: Frame, line: Sequence[Move], _: Translate) -> str:
    """Looking through a stock that comes round again is free, so its cards may be named."""
    for looked in range(1, 0 if frame.stock_seen else _leading_draws(line)):
        if (seen := frame.after(line[:looked])).stock_seen:
            later = explain_plan(seen, line[looked:]).in_words(_)
            return _("Look through the stock first. Then: {later}", later=later)
    parts = explain_line(frame, line, sees_all=not is_real(frame.position, DRAW))
    first = next(parts)
    is_routine = not any(is_real(step.before, step.move) for step in first.steps)
    if is_routine and not first.steps[-1].is_draw and (second := next(parts, None)):
        return _("{words} Then: {later}", words=first.in_words(_), later=second.in_words(_))
    return first.in_words(_)


def _stays(frame: Frame, move: Move, line: Sequence[Move]) -> bool:
    """Whether the line leaves alone the card that a move takes."""
    card = moved_card(frame.position, move)
    moved = (card for step in steps_of(frame, line) for card in step.taken)
    return not any(is_same(card, each) for each in moved)


def _leading_draws(line: Sequence[Move]) -> int:
    return next((index for index, move in enumerate(line) if move != DRAW), len(line))
