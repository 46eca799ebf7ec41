"""Puts steps and their gain in one sentence."""

from collections.abc import Callable, Sequence
from itertools import groupby

from kabal.coach.explaining.gains import Gain, Kind
from kabal.coach.explaining.steps import Step, is_same
from kabal.coach.explaining.temptations import Flaw, Temptation
from kabal.engine.cards import Card
from kabal.engine.errors import N_
from kabal.engine.notation import WASTE

Translate = Callable[..., str]

_GAINS: dict[Kind, str] = {
    "win": N_("that wins the game"),
    "run": N_("that finishes the run from {card} to the ace"),
    "turn": N_("that turns the card under {card}"),
    "gap": N_("that empties a column"),
    "ace": N_("an ace is of no use anywhere else"),
    "all safe": N_("no column needs them any more"),
    "follow": N_("then {card} can follow"),
    "safe": N_("no column needs {card} any more"),
    "join": N_("that makes a run from {card} down to {other}"),
    "place": N_("that makes a place for {card}"),
    "free": N_("that frees {card}"),
    "shift": N_("that shifts the stock, so that {card} comes up"),
    "fill": N_("you cannot deal until every gap is filled"),
    "uncover": N_("that uncovers {card}"),
    "rescue": N_("otherwise the next draw buries {card}"),
    "enter": N_("that gets {card} into play"),
    "up": N_("that makes {count} of {total} cards on the foundations"),
}
_AIMS: dict[Kind, str] = {
    "win": N_("{words}, on the way to a win"),
    "run": N_("{words}, on the way to finishing the run from {card}"),
    "turn": N_("{words}, on the way to turning the card under {card}"),
    "gap": N_("{words}, on the way to emptying a column"),
}
_FLAWS: dict[Flaw, str] = {
    "needed": N_("{card} could go to a foundation, but {other} needs it to lie on."),
    "shifts": N_("{card} can be played now, but then {other} would not come up."),
    "mixes": N_("{card} also fits on {base}, but mixed suits cannot move together."),
    "shorter": N_("{card} fits there too, but has fewer hidden cards under it than {other}."),
    "rival": N_("{card} could go where {other} goes, but would turn no card."),
    "fills": N_("{card} could go in a gap, but that would use up an empty column."),
    "blocks": N_("{card} fits on {base}, but that mixes suits and turns no card."),
    "idle": N_("{card} on {base} would empty a column, but no king is in sight to fill it."),
}
_TWINS: dict[Flaw, str] = {
    "shorter": N_("Another {card} fits there too, but has fewer hidden cards under it."),
    "rival": N_("Another {card} fits there too, but would turn no card."),
}
_COURTS = {11: N_("jack"), 12: N_("queen"), 13: N_("king")}


def in_english(message: str, **values: object) -> str:
    """Fill a message in as it stands."""
    return message.format(**values)


def label(card: Card | None) -> str:
    """Write a card that a sentence may have no use for."""
    return card.label if card else ""


def sentence(steps: Sequence[Step], gain: Gain | None, aim: Gain | None, _: Translate) -> str:
    """Say what to do, and what it gains."""
    if gain and gain.kind not in _GAINS:
        words = _drawing(gain, _)
    else:
        words = _instructions(steps, _)
        if gain:
            words = _("{steps}; {gain}", steps=words, gain=_gain(steps, gain, _))
    if aim:
        words = _(_AIMS[aim.kind], words=words, card=label(aim.card))
    return f"{words[0].upper()}{words[1:]}."


def caution(temptation: Temptation, _: Translate) -> str:
    """Say what speaks against a move."""
    step, other = temptation.step, temptation.other
    words = _FLAWS[temptation.flaw]
    if step.card == other:
        words = _TWINS.get(temptation.flaw, words)
    return _(words, card=label(step.card), base=label(step.base), other=label(other))


def _gain(steps: Sequence[Step], gain: Gain, _: Translate) -> str:
    if gain.kind == "gap" and gain.other:
        return _("that empties a column for {card}", card=gain.other.label)
    if gain.kind == "enter" and steps[-1].goes_up:
        return _("that leaves one card fewer to draw through")
    is_only_card = sum(not step.is_draw for step in steps) == 1
    is_it = is_only_card and gain.kind in {"safe", "rescue", "enter"}
    is_elsewhere = gain.kind in {"place", "follow", "free", "shift", "uncover"}
    named = [card for step in steps for card in (step.card, step.base) if is_elsewhere]
    card = _("it") if is_it else _apart_from(named, gain.card, _)
    end = steps[-1].after
    count, total = sum(map(len, end.foundations)), len(end.rules.pack())
    words = _(_GAINS[gain.kind], card=card, other=label(gain.other), count=count, total=total)
    return _with_what_it_bares(words, steps[-1], _) if gain.kind == "run" else words


def _with_what_it_bares(words: str, step: Step, _: Translate) -> str:
    """A run that leaves the table can bare two columns."""
    turns = step.after.hidden != step.before.hidden
    if step.after.columns.count(()) <= step.before.columns.count(()):
        return _("{words}, and turns a card", words=words) if turns else words
    if turns:
        return _("{words}, turns a card and empties a column", words=words)
    return _("{words}, and empties a column", words=words)


def _drawing(gain: Gain, _: Translate) -> str:
    if gain.kind == "deal":
        return _("deal a new row; nothing better is in sight")
    if gain.kind == "leave":
        return _("leave {card} in the waste, and draw", card=label(gain.card))
    if gain.kind == "wait":
        words = _("{card} will come round again, so see the rest first", card=label(gain.card))
    elif gain.card:
        words = _("{card} fits nowhere, so draw", card=gain.card.label)
    elif gain.kind == "draw":
        words = _("draw a card; nothing better is in sight")
    else:
        words = _("draw to see what the stock holds")
    if not (card := gain.other):
        return words
    rank = _(_COURTS[card.rank + 1]) if card.rank + 1 in _COURTS else card.rank + 1
    if card.is_red:
        watch = N_("{words}; watch for a black {rank} to put {card} on")
    else:
        watch = N_("{words}; watch for a red {rank} to put {card} on")
    return _(watch, words=words, rank=rank, card=card.label)


def _instructions(steps: Sequence[Step], _: Translate) -> str:
    def manner(index: int) -> str:
        """Cards that go up one after another are said together."""
        near = [*steps[max(index - 1, 0) : index], *steps[index + 1 : index + 2]]
        if steps[index].is_draw:
            return "draw"
        return "up" if steps[index].goes_up and any(step.goes_up for step in near) else "put"

    clauses = []
    for kind, group in groupby(range(len(steps)), key=manner):
        indices = list(group)
        if kind == "draw":
            clauses.append(_draws(steps[indices[-1]], _))
        elif kind == "up":
            cards = _listed(
                [_name(steps, index, _) for index in indices], N_("{first} and {last}"), _
            )
            clauses.append(_("move {cards} to the foundations", cards=cards))
        else:
            placings = [_placing(steps, index, _) for index in indices]
            cards = _listed(placings, N_("{first}, then {last}"), _)
            clauses.append(_("put {cards}", cards=cards))
    return _listed(clauses, N_("{first}, and {last}"), _)


def _draws(step: Step, _: Translate) -> str:
    if step.passes_twin:
        return _("draw past the first {card} to the next", card=label(step.card))
    return _("draw until {card} comes up", card=label(step.card))


def _name(steps: Sequence[Step], index: int, _: Translate) -> str:
    return _apart_from([step.card for step in steps[:index]], steps[index].card, _)


def _apart_from(named: list[Card | None], card: Card | None, _: Translate) -> str:
    """Name a card so that it is not taken for a twin that was named before it."""
    if card and card in named and not any(is_same(twin, card) for twin in named):
        return _("another {card}", card=card.label)
    return label(card)


def _follows(steps: Sequence[Step], index: int) -> bool:
    return index > 0 and is_same(steps[index].base, steps[index - 1].card)


def _was_just_drawn(steps: Sequence[Step], index: int) -> bool:
    return index > 0 and steps[index - 1].is_draw and steps[index].move.source == WASTE


def _placing(steps: Sequence[Step], index: int, _: Translate) -> str:
    step = steps[index]
    card = _("it") if _was_just_drawn(steps, index) else _name(steps, index, _)
    if step.goes_up:
        return _("{card} on a foundation", card=card)
    if not step.base:
        is_only_gap = step.before.columns.count(()) == 1
        return _("{card} in the gap", card=card) if is_only_gap else _("{card} in a gap", card=card)
    if step.zones[0] == "goal":
        return _("{card} back down on {base}", card=card, base=step.base.label)
    # Two of "it" in a row would be hard to follow.
    had_it = _was_just_drawn(steps, index - 1) or _follows(steps, index - 1)
    if _follows(steps, index) and not had_it:
        return _("{card} on it", card=card)
    return _("{card} on {base}", card=card, base=step.base.label)


def _listed(parts: list[str], joiner: str, _: Translate) -> str:
    if len(parts) == 1:
        return parts[0]
    return _(joiner, first=", ".join(parts[:-1]), last=parts[-1])
