"""Puts steps and their gain in one sentence."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from kabal.coach.explaining.gains import Gain, Kind
from kabal.coach.explaining.steps import Step, is_same, top_of
from kabal.coach.explaining.temptations import Flaw, Temptation
from kabal.engine.cards import Card
from kabal.engine.errors import N_
from kabal.engine.notation import STOCK, WASTE

Translate = Callable[..., str]
_Clause = Callable[[Sequence[Step], list[int], Translate], str]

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
    "dig": N_("that frees {card}"),
    "cell": N_("that empties a free cell"),
    "room": N_("that gives room to move the run from {card}"),
    "reveal": N_("that turns a card"),
    "open": N_("that frees {card}"),
    "loosen": N_("then only {card} covers {other}"),
    "alone": N_("a king needs no partner"),
    "clear": N_("that leaves {count} cards to clear"),
    "thin": N_("that leaves fewer cards to draw through"),
}
_SEVERAL: dict[Kind, str] = {
    "reveal": N_("that turns two cards"),
    "open": N_("that frees {card} and {other}"),
}
_DRAWS: dict[Kind, str] = {
    "deal": N_("deal a new row; nothing better is in sight"),
    "leave": N_("leave {card} in the waste, and draw"),
    "single": N_("{card} has no free partner, so draw"),
    "stuck": N_("nothing fits on {card}, so draw"),
    "hold": N_("leave {card} for now, and draw"),
}
_AIMS: dict[Kind, str] = {
    "win": N_("{words}, on the way to a win"),
    "run": N_("{words}, on the way to finishing the run from {card}"),
    "turn": N_("{words}, on the way to turning the card under {card}"),
    "gap": N_("{words}, on the way to emptying a column"),
    "dig": N_("{words}, on the way to freeing {card}"),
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
    "covers": N_("{card} also fits on {base}, but the plan needs {base} free."),
    "deeper": N_("{card} fits on {base}, but that would bury {other} deeper."),
    "spends": N_("A draw now would spend a pass, with {other} still to play."),
    "strands": N_("Pairing {card} with {base} would leave {other} no partner that it can reach."),
    "spare": N_("{card} and {base} make a pair, but that clears no card from the table."),
    "frees none": N_("{card} and {base} also make a pair, but that frees no card."),
    "kept": N_("{card} pairs with {base} now, but the plan keeps it for {other}."),
    "ends": N_("{card} fits on {base}, but no card could follow it."),
    "turns none": N_("{card} fits too, but would turn no card."),
}
_TWINS: dict[Flaw, str] = {
    "shorter": N_("Another {card} fits there too, but has fewer hidden cards under it."),
    "rival": N_("Another {card} fits there too, but would turn no card."),
}
_IN_TURN = N_("{first}, then {last}")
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
    if gain.kind == "loosen" and not gain.other:
        return _("then a hidden card waits only for {card}", card=label(gain.card))
    if gain.kind == "open" and gain.count > 2:
        return _("that frees {count} cards", count=gain.count)
    if gain.kind == "clear" and gain.count == 1:
        return _("that leaves one card to clear")
    if gain.kind == "enter" and steps[-1].goes_up:
        return _("that leaves one card fewer to draw through")
    is_only_card = sum(not step.is_draw for step in steps) == 1
    is_it = is_only_card and gain.kind in {"safe", "rescue", "enter"}
    is_elsewhere = gain.kind in {"place", "follow", "free", "shift", "uncover"}
    named = [card for step in steps for card in (step.card, step.base) if is_elsewhere]
    card = _("it") if is_it else _apart_from(named, gain.card, _)
    end = steps[-1].after
    count, total = gain.count or sum(map(len, end.foundations)), len(end.rules.pack())
    words = _GAINS[gain.kind]
    if gain.count > 1:
        words = _SEVERAL.get(gain.kind, words)
    words = _(words, card=card, other=label(gain.other), count=count, total=total)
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
    if gain.kind in _DRAWS:
        return _(_DRAWS[gain.kind], card=label(gain.card))
    if gain.kind == "wait":
        words = _("{card} will come round again, so see the rest first", card=label(gain.card))
    elif gain.card:
        words = _("{card} fits nowhere, so draw", card=gain.card.label)
    elif gain.kind == "draw":
        words = _("draw from the stock; nothing better is in sight")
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
    groups = groupby(range(len(steps)), key=partial(_manner, steps))
    clauses = [say(steps, list(indices), _) for say, indices in groups]
    return _listed(clauses, N_("{first}, and {last}"), _)


def _manner(steps: Sequence[Step], index: int) -> _Clause:
    """Steps of one manner that follow each other are said together."""
    step, near = steps[index], [*steps[max(index - 1, 0) : index], *steps[index + 1 : index + 2]]
    if step.is_draw:
        return _draws
    if step.is_pair:
        return _pairs
    if step.goes_on_waste:
        return _row
    if not step.before.rules.builds_down:
        return _removals
    return _ups if step.goes_up and any(each.goes_up for each in near) else _puts


def _draws(steps: Sequence[Step], indices: list[int], _: Translate) -> str:
    step = steps[indices[-1]]
    if step.passes_twin:
        words = _("draw past the first {card} to the next", card=label(step.card))
    elif step.after.liftable(STOCK) and is_same(step.card, top_of(step.after, WASTE)):
        words = _("draw until {card} lies on the waste", card=label(step.card))
    else:
        words = _("draw until {card} comes up", card=label(step.card))
    if not step.spends_a_pass:
        return words
    number, total = step.after.turnovers + 1, step.after.rules.passes
    return _("{words} in pass {number} of {total}", words=words, number=number, total=total)


def _pairs(steps: Sequence[Step], indices: list[int], _: Translate) -> str:
    pairs = []
    for index in indices:
        card, partner = steps[index].taken
        drawn = steps[index - 1].card if index and steps[index - 1].is_draw else None
        if is_same(partner, drawn):
            card, partner = partner, card
        name = _("it") if is_same(card, drawn) else card.label
        pairs.append(_("{card} with {partner}", card=name, partner=partner.label))
    return _("pair {cards}", cards=_listed(pairs, _IN_TURN, _))


def _row(steps: Sequence[Step], indices: list[int], _: Translate) -> str:
    cards = _names(steps, indices, _)
    if indices[1:]:
        return _("play {cards} in a row", cards=cards)
    return _("play {card} on {base}", card=cards, base=label(steps[indices[0]].base))


def _removals(steps: Sequence[Step], indices: list[int], _: Translate) -> str:
    return _("remove {cards}", cards=_names(steps, indices, _))


def _ups(steps: Sequence[Step], indices: list[int], _: Translate) -> str:
    return _("move {cards} to the foundations", cards=_names(steps, indices, _))


def _puts(steps: Sequence[Step], indices: list[int], _: Translate) -> str:
    placings = []
    for in_cells, group in groupby(indices, key=lambda index: steps[index].goes_in_cell):
        alike = list(group)
        if in_cells and alike[1:]:
            placings.append(_("{cards} in free cells", cards=_names(steps, alike, _)))
        else:
            placings += [_placing(steps, index, _) for index in alike]
    return _("put {cards}", cards=_listed(placings, _IN_TURN, _))


def _names(steps: Sequence[Step], indices: list[int], _: Translate) -> str:
    return _listed([_name(steps, index, _) for index in indices], N_("{first} and {last}"), _)


def _name(steps: Sequence[Step], index: int, _: Translate) -> str:
    return _apart_from(_named(steps[:index]), steps[index].card, _)


def _named(steps: Sequence[Step]) -> list[Card | None]:
    return [card for step in steps for card in (step.card, None if step.goes_up else step.base)]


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
    if step.goes_in_cell:
        return _("{card} in a free cell", card=card)
    if not step.base:
        is_only_gap = step.before.columns.count(()) == 1
        return _("{card} in the gap", card=card) if is_only_gap else _("{card} in a gap", card=card)
    base = _apart_from(_named(steps[:index]), step.base, _)
    if step.zones[0] == "goal":
        return _("{card} back down on {base}", card=card, base=base)
    # Two of "it" in a row would be hard to follow.
    had_it = _was_just_drawn(steps, index - 1) or _follows(steps, index - 1)
    if _follows(steps, index) and not had_it:
        return _("{card} on it", card=card)
    return _("{card} on {base}", card=card, base=base)


def _listed(parts: list[str], joiner: str, _: Translate) -> str:
    if len(parts) == 1:
        return parts[0]
    return _(joiner, first=", ".join(parts[:-1]), last=parts[-1])
