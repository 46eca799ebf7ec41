"""What each thing that a hint can say means, put to the engine with none of the coach's code."""

from itertools import accumulate
from typing import NamedTuple

from kabal.coach.explaining.gains import MOST_STEPS
from kabal.coach.explaining.wording import caution, in_english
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
        if draw_refusal(position):
            break
        position = apply(position, DRAW)
        if is_top(position, "w", card):
            return True
    return False


def is_free(position, card):
    pile, size = position.find(card.serial)
    return position.liftable(pile) >= size


def cards_taken(position, move):
    """The cards that a move takes off their piles: one, or the two of a pair."""
    if move == DRAW:
        return []
    after = apply(position, move)
    tops = [position.pile(name)[-move.size :][:1] for name in move[:2]]
    return [c for top in tops for c in top if after.find(c.serial)[0] != position.find(c.serial)[0]]


def plays(position):
    """The cards that can be played now."""
    return {card for move in legal_moves(position) for card in cards_taken(position, move)}


def freed(before, after):
    return {cards[0] for cards in after.columns if cards and is_free(after, cards[0])} - {
        cards[0] for cards in before.columns if cards and is_free(before, cards[0])
    }


def without(position, card):
    pile, _ = position.find(card.serial)
    return position.with_pile(pile, ())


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
            assert is_top(tops[-1], "w", step.card) or is_free(tops[-1], step.card)
            if tops[-1].turnovers > position.turnovers:
                assert f"in pass {tops[-1].turnovers + 1} of {position.rules.passes}" in words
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
    pile, _ = claim.after.find(gain.card.serial)
    is_bared = is_top(claim.after, pile, gain.card) and not is_top(claim.before, pile, gain.card)
    return is_bared and pile in claim.move[:2]


def _draw(claim, gain):
    start, card, waiting = claim.start, gain.card, gain.other
    if claim.plan[0] != DRAW or claim.stock_seen or (card and not is_top(start, "w", card)):
        return False
    if waiting and (places(start, waiting) or not hidden_under(start, waiting)):
        return False
    if gain.kind == "wait":
        return comes_up(start, card)
    return gain.kind == "leave" or not (card and places(start, card))


def _dig(claim, gain):
    later = claim.later_move_of(gain.card)
    return _uncover(claim, gain) and later and goes_up(later)


def _cell(claim, _gain):
    return claim.after.cells.count(()) > claim.before.cells.count(())


def _room(claim, gain):
    run = claim.plan[claim.length]
    is_refused = run not in legal_moves(claim.before) and is_free(claim.before, gain.card)
    return _cell(claim, gain) and is_refused and moved_card(claim.after, run) == gain.card


def _open(claim, gain):
    cards = freed(claim.before, claim.after)
    return len(cards) == gain.count and {gain.card, gain.other} - {None} <= cards


def _loosen(claim, gain):
    """Taking the card away now frees one that it would not have freed before."""
    now, earlier = (freed(at, without(at, gain.card)) for at in (claim.after, claim.before))
    if gain.other:
        return gain.other in now - earlier
    return is_free(claim.after, gain.card) and any(
        hidden_under(claim.after, card) for card in now - earlier
    )


def _follow(claim, gain):
    if claim.move.target == "w":
        return gain.card in plays(claim.after) and claim.later_move_of(gain.card)
    return _place(claim, gain) and "f" in {name[0] for name in places(claim.after, gain.card)}


def _in_hand(position):
    return len(position.stock + position.waste)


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
    "follow": _follow,
    "free": lambda c, g: _uncover(c, g) and c.later_move_of(g.card),
    "shift": lambda c, g: comes_up(c.after, g.card) and not comes_up(c.before, g.card),
    "fill": lambda c, _: (
        draw_refusal(c.before).startswith("Fill every") and not c.before.pile(c.move.target)
    ),
    "uncover": _uncover,
    "rescue": lambda c, g: (
        c.moves(g.card)
        and apply(c.before, DRAW).find(g.card.serial) >= ("w", 2)
        and not c.before.may_turn_over
    ),
    "enter": lambda c, g: c.moves(g.card) and c.move.source == "w",
    "up": lambda c, _: goes_up(c.move),
    "look": lambda c, g: _draw(c, g) and c.start.rules.redeal,
    "wait": _draw,
    "draw": _draw,
    "leave": _draw,
    "deal": lambda c, _: c.move == DRAW and c.after.columns != c.before.columns,
    "dig": _dig,
    "cell": _cell,
    "room": _room,
    "reveal": lambda c, g: sum(c.before.hidden) - sum(c.after.hidden) == g.count <= 2,
    "open": _open,
    "loosen": _loosen,
    "alone": lambda c, g: cards_taken(c.before, c.move) == [g.card] and g.card.rank == 13,
    "clear": lambda c, g: sum(map(len, c.after.columns)) == g.count,
    "thin": lambda c, _: _in_hand(c.after) < _in_hand(c.before),
    "single": lambda c, g: c.move == DRAW and is_free(c.start, g.card) > (g.card in plays(c.start)),
    "stuck": lambda c, g: legal_moves(c.start) == [DRAW] and is_top(c.start, "w", g.card),
    "hold": lambda c, g: c.move == DRAW and g.card in plays(c.start),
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


def _covers(claim, temptation):
    base, made = (
        temptation.step.base,
        zip(claim.positions, claim.plan[: claim.length], strict=False),
    )
    is_used = any(base in (moved_card(at, m), *at.pile(m.target)[-1:]) for at, m in made)
    return is_used and _other(claim, temptation).find(base.serial)[1] > 1


def can_meet(position, card):
    """Whether the card and a partner could be free together, if all others were taken away."""
    for pile, cards in position.piles():
        for partner in cards:
            if pile[0] != "f" and partner.rank + card.rank == 13:
                at = position._replace(stock=(), waste=(partner,) if pile[0] != "t" else ())
                while loose := [
                    each
                    for column in at.columns
                    for each in column
                    if each not in {card, partner} and is_free(at, each)
                ]:
                    at = without(at, loose[0])
                if is_free(at, card) and is_free(at, partner):
                    return True
    return False


def _is_kept(claim, temptation):
    wanted = {temptation.step.card, temptation.other}
    made = zip(claim.positions, claim.plan, strict=False)
    return any(set(cards_taken(at, move)) == wanted for at, move in made)


def _spends(claim, temptation):
    is_played = claim.plan[0] != DRAW and moved_card(claim.start, claim.plan[0]) == temptation.other
    return is_played and _other(claim, temptation).turnovers > claim.start.turnovers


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
    "covers": _covers,
    "deeper": lambda c, t: _other(c, t).find(t.other.serial)[1] > c.start.find(t.other.serial)[1],
    "spends": _spends,
    "strands": lambda c, t: can_meet(c.start, t.other) and not can_meet(_other(c, t), t.other),
    "spare": lambda c, t: _other(c, t).columns == c.start.columns,
    "frees none": lambda c, t: freed(*c.positions[:2]) and not freed(c.start, _other(c, t)),
    "kept": _is_kept,
    "ends": lambda c, t: not _turns(c, t) and not plays(_other(c, t)),
    "turns none": lambda c, t: c.positions[1].hidden != c.start.hidden and not _turns(c, t),
}


def words_of(advice):
    warning = caution(advice.temptation, in_english) if advice.temptation else ""
    return f"{advice.plan.in_words()} {warning}".strip()


def check_advice(frame, plan, advice):
    """Check every fact that a hint states."""
    explained, tempting = advice.plan, advice.temptation
    context = f"{words_of(advice)}\n{frame.position}"
    assert 1 <= len(explained.steps) <= MOST_STEPS
    assert explained.moves == plan[: len(explained.moves)]
    check_steps(frame.position, explained)
    claim = Claim.of(frame, plan, len(explained.moves))
    assert GAINS[explained.gain.kind](claim, explained.gain), context
    if aim := explained.aim:
        ends = range(len(explained.moves) + 1, len(plan) + 1)
        assert any(GAINS[aim.kind](claim._replace(length=end), aim) for end in ends), context
    if explained.steps[-1].after.is_won:
        assert not tempting, context
        assert not advice.tip, context
    if tempting:
        assert tempting.step.move in legal_moves(frame.position)
        assert tempting.step.move != plan[0]
        assert FLAWS[tempting.flaw](claim, tempting), context
