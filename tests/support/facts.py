"""What each thing that a hint can say means, put to the engine with none of the coach's code."""

from itertools import accumulate
from typing import NamedTuple

from kabal.engine.legality import draw_refusal, legal_moves, takes
from kabal.engine.moves import apply
from kabal.engine.notation import DRAW
from kabal.play.assist import goes_up, is_safe, moved_card


class Claim(NamedTuple):
    """A plan with its positions, and how many of its moves are spoken of."""

    stock_seen: bool
    plan: list
    positions: list
    length: int

    @staticmethod
    def of(frame, plan, length):
        positions = list(accumulate(plan, apply, initial=frame.position))
        return Claim(frame.stock_seen, plan, positions, length)

    start = property(lambda self: self.positions[0])
    before = property(lambda self: self.positions[self.length - 1])
    after = property(lambda self: self.positions[self.length])
    move = property(lambda self: self.plan[self.length - 1])

    def moves(self, card):
        """Whether the last move picks this card up."""
        return self.move != DRAW and moved_card(self.before, self.move).serial == card.serial

    def later_move_of(self, card):
        """The next move of a card after those spoken of, if the plan has one."""
        later = zip(self.positions[self.length :], self.plan[self.length :], strict=False)
        own = (m for at, m in later if m != DRAW and moved_card(at, m).serial == card.serial)
        return next(own, None)


def places(position, card):
    return {name for name, _ in position.piles() if name[0] in "tf" and takes(position, name, card)}


def is_top(position, pile, card):
    return position.find(card.serial) == (pile, 1)


def comes_up(position, card):
    for _ in range(2 * len(position.stock + position.waste)):
        position = apply(position, DRAW)
        if is_top(position, "w", card):
            return True
    return False


def hidden_under(position, card):
    return position.face_down(position.find(card.serial)[0])


def check_steps(position, explanation):
    """The steps name the cards that the engine moves, and the sentence names them in order."""
    words, said_up_to = explanation.in_words(), 0
    for step in explanation.steps:
        tops = list(accumulate(step.moves, apply, initial=position))
        if step.move != DRAW:
            assert step.card.serial == moved_card(position, step.move).serial
            assert position.pile(step.move.target)[-1:] == ((step.base,) if step.base else ())
        elif step.card:
            assert is_top(tops[-1], "w", step.card)
            assert step.passes_twin == any(top.waste[-1:] == (step.card,) for top in tops[:-1])
        if step.card:
            said_up_to = words.index(step.card.label, said_up_to)
        position = tops[-1]


def _gap(claim, gain):
    is_emptied = claim.move.source[0] == "t" and not claim.after.pile(claim.move.source)
    return is_emptied and (not gain.other or gain.other.rank == 13)


def _all_safe(claim, _gain):
    made = zip(claim.positions, claim.plan[: claim.length], strict=False)
    ups = [is_safe(at, moved_card(at, move)) for at, move in made if goes_up(move)]
    return len(ups) > 1 and all(ups)


def _join(claim, gain):
    pile, size = claim.after.find(gain.card.serial)
    was_run = claim.before.liftable(claim.move.source)
    return claim.after.liftable(pile) == size > was_run and is_top(claim.after, pile, gain.other)


def _place(claim, gain):
    is_new = places(claim.after, gain.card) - places(claim.before, gain.card)
    return is_new and claim.later_move_of(gain.card)


def _uncover(claim, gain):
    source = claim.move.source
    return is_top(claim.after, source, gain.card) and not is_top(claim.before, source, gain.card)


def _draw(claim, gain):
    start, card, waiting = claim.start, gain.card, gain.other
    if claim.plan[0] != DRAW or claim.stock_seen or (card and not is_top(start, "w", card)):
        return False
    if waiting and (places(start, waiting) or not hidden_under(start, waiting)):
        return False
    if gain.kind == "wait":
        return comes_up(start, card)
    return gain.kind == "leave" or not (card and places(start, card))


GAINS = {
    "win": lambda c, _: c.after.is_won,
    "run": lambda c, g: (
        c.before.find(g.card.serial)[0][0] == "t" and c.after.find(g.card.serial)[0][0] == "f"
    ),
    "turn": lambda c, g: c.moves(g.card) and sum(c.after.hidden) < sum(c.before.hidden),
    "gap": _gap,
    "ace": lambda c, g: c.moves(g.card) and goes_up(c.move) and g.card.rank == 1,
    "safe": lambda c, g: c.moves(g.card) and goes_up(c.move) and is_safe(c.before, g.card),
    "all safe": _all_safe,
    "join": _join,
    "place": _place,
    "follow": lambda c, g: _place(c, g) and "f" in {name[0] for name in places(c.after, g.card)},
    "free": lambda c, g: _uncover(c, g) and c.later_move_of(g.card),
    "shift": lambda c, g: comes_up(c.after, g.card) and not comes_up(c.before, g.card),
    "fill": lambda c, _: (
        draw_refusal(c.before).startswith("Fill every") and not c.before.pile(c.move.target)
    ),
    "uncover": _uncover,
    "rescue": lambda c, g: (
        c.moves(g.card)
        and apply(c.before, DRAW).find(g.card.serial) == ("w", 2)
        and not c.start.rules.redeal
    ),
    "enter": lambda c, g: c.moves(g.card) and c.move.source == "w",
    "up": lambda c, _: goes_up(c.move),
    "look": lambda c, g: _draw(c, g) and c.start.rules.redeal,
    "wait": _draw,
    "draw": _draw,
    "leave": _draw,
    "deal": lambda c, _: c.move == DRAW and c.after.columns != c.before.columns,
}


def _other(claim, temptation):
    return apply(claim.start, temptation.step.move)


def _turns(claim, temptation):
    return sum(_other(claim, temptation).hidden) < sum(claim.start.hidden)


def _is_needed(claim, temptation):
    made = zip(claim.positions, claim.plan[: claim.length], strict=False)
    return goes_up(temptation.step.move) and any(
        move != DRAW
        and moved_card(at, move).serial == temptation.other.serial
        and places(at, temptation.other) == {at.find(temptation.step.card.serial)[0]}
        for at, move in made
    )


def _takes_the_place(claim, temptation):
    is_same_place = temptation.step.move.target == claim.move.target
    turned = {temptation.step.move.source} if _turns(claim, temptation) else set()
    is_lost = places(_other(claim, temptation), temptation.other) <= turned
    return claim.moves(temptation.other) and is_same_place and is_lost


def _mixes(claim, temptation):
    step = temptation.step
    is_apart = _other(claim, temptation).liftable(step.move.target) == step.move.size
    return is_apart and step.card.suit != step.base.suit


def _is_idle(claim, temptation):
    start, after = claim.start, _other(claim, temptation)
    kings_move = any(
        move != DRAW and move.target == temptation.step.move.source and move.source[0] != "f"
        for move in legal_moves(after)
        if move.size < len(after.pile(move.source)) or move.source == "w"
    )
    return after.columns.count(()) > start.columns.count(()) and not kings_move


FLAWS = {
    "needed": _is_needed,
    "shifts": lambda c, t: comes_up(c.start, t.other) and not comes_up(_other(c, t), t.other),
    "mixes": _mixes,
    "shorter": lambda c, t: (
        _takes_the_place(c, t)
        and hidden_under(c.start, t.step.card) < hidden_under(c.before, t.other)
    ),
    "rival": lambda c, t: _takes_the_place(c, t) and not _turns(c, t),
    "fills": lambda c, t: _other(c, t).columns.count(()) < c.start.columns.count(()),
    "blocks": lambda c, t: _mixes(c, t) and not _turns(c, t),
    "idle": _is_idle,
}
