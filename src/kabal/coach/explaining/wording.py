"""Puts steps and their gain in one sentence."""

from collections.abc import Callable, Sequence
from itertools import groupby

from kabal.coach.explaining.gains import Gain, Kind
from kabal.coach.explaining.steps import Step, is_same
from kabal.engine.cards import Card
from kabal.engine.errors import N_

Translate = Callable[..., str]

_GAINS: dict[Kind, str] = {
    "win": N_("that wins the game"),
    "run": N_("that finishes the run from {card} to the ace"),
    "turn": N_("that turns the card under {card}"),
    "gap": N_("that empties a column"),
    "safe": N_("no column needs {card} any more"),
    "join": N_("that makes a run from {card} down to {other}"),
    "place": N_("that makes a place for {card}"),
    "free": N_("that frees {card}"),
    "shift": N_("that shifts the stock, so that {card} comes up"),
    "fill": N_("with no gap left, you can deal"),
    "uncover": N_("that uncovers {card}"),
    "rescue": N_("the next draw would bury {card}"),
    "enter": N_("that gets {card} out of the waste"),
}
_AIMS: dict[Kind, str] = {
    "win": N_("{words}, on the way to a win"),
    "run": N_("{words}, on the way to finishing the run from {card}"),
    "turn": N_("{words}, on the way to turning the card under {card}"),
    "gap": N_("{words}, on the way to emptying a column"),
}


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
            said = _(_GAINS[gain.kind], card=label(gain.card), other=label(gain.other))
            words = _("{steps}; {gain}", steps=words, gain=said)
    if aim:
        words = _(_AIMS[aim.kind], words=words, card=label(aim.card))
    return f"{words[0].upper()}{words[1:]}."


def _drawing(gain: Gain, _: Translate) -> str:
    if gain.kind == "deal":
        return _("deal a new row; nothing better is in sight")
    if gain.card:
        words = _("{card} fits nowhere, so draw", card=gain.card.label)
    elif gain.kind == "look":
        words = _("draw to see what the stock holds")
    else:
        words = _("draw a card; nothing better is in sight")
    if gain.other:
        return _("{words}; watch for a card to put {card} on", words=words, card=gain.other.label)
    return words


def _instructions(steps: Sequence[Step], _: Translate) -> str:
    clauses, drawn = [], None
    for is_draw, group in groupby(steps, key=lambda step: step.is_draw):
        if is_draw:
            *_others, step = group
            clauses.append(_draws(step, _))
            drawn = step.card
        else:
            clauses.append(_("put {cards}", cards=_listed(_placings(list(group), drawn, _), _)))
    if len(clauses) == 1:
        return clauses[0]
    return _("{first}, then {last}", first=", ".join(clauses[:-1]), last=clauses[-1])


def _draws(step: Step, _: Translate) -> str:
    if step.passes_twin:
        return _("draw past the first {card} to the next", card=label(step.card))
    return _("draw until {card} comes up", card=label(step.card))


def _placings(steps: list[Step], drawn: Card | None, _: Translate) -> list[str]:
    """Say where each card goes. Those that go up one after another are said together."""
    names = [_name(step, steps[:index], _) for index, step in enumerate(steps)]
    is_drawn = is_same(steps[0].card, drawn)
    if is_drawn and not (steps[0].goes_up and steps[1:] and steps[1].goes_up):
        names[0] = _("it")
    phrases = []
    for goes_up, group in groupby(range(len(steps)), key=lambda index: steps[index].goes_up):
        indices = list(group)
        if goes_up and indices[1:]:
            cards = _listed([names[index] for index in indices], _)
            phrases.append(_("{cards} on the foundations", cards=cards))
            continue
        for index in indices:
            follows = index > is_drawn and is_same(steps[index].base, steps[index - 1].card)
            phrases.append(
                _(_placing(steps[index], follows), **_values(steps[index], names[index]))
            )
    return phrases


def _values(step: Step, name: str) -> dict[str, str]:
    return {"card": name, "base": label(step.base)}


def _name(step: Step, earlier: list[Step], _: Translate) -> str:
    if any(each.card == step.card and not is_same(each.card, step.card) for each in earlier):
        return _("another {card}", card=label(step.card))
    return label(step.card)


def _placing(step: Step, follows: bool) -> str:
    if step.goes_up:
        return N_("{card} on a foundation")
    if not step.base:
        return N_("{card} in the gap")
    if step.zones[0] == "goal":
        return N_("{card} back down on {base}")
    return N_("{card} on it") if follows else N_("{card} on {base}")


def _listed(parts: list[str], _: Translate) -> str:
    if len(parts) == 1:
        return parts[0]
    return _("{first} and {last}", first=", ".join(parts[:-1]), last=parts[-1])
