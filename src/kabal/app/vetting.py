"""Decides whether a game that goes into a file, or comes out of one, can have been played."""

from math import ceil

from kabal.app.records import deal_of
from kabal.app.saves import GameRecord
from kabal.engine.cards import spell_cards
from kabal.engine.deals import Deal
from kabal.engine.errors import N_, KabalError, quoted
from kabal.engine.moves import apply
from kabal.engine.notation import Move
from kabal.engine.rules import Rules
from kabal.games import KINDS
from kabal.play.commands import MOST_MOVES
from kabal.play.game import Game, spell_steps, with_steps


def check_figures(record: GameRecord, rules: Rules) -> None:
    """Raise a `KabalError` for what can be told without a replay."""
    if record.steps.count(";") + record.steps.count(" ") >= MOST_MOVES:
        raise KabalError(N_("It has more than {limit} moves."), limit=MOST_MOVES)
    if record.scoring == "vegas" and rules not in KINDS[rules.game].vegas:
        raise KabalError(N_("It cannot be played with Vegas scoring."))
    if record.won_at is not None and not _can_have_won(record, rules):
        raise KabalError(N_("It cannot have been won with that time, score and number of moves."))


def replayed(record: GameRecord) -> GameRecord:
    """Return a game in the engine's own spelling, or raise a `KabalError` that names its fault."""
    deal = deal_of(record)
    if record.number is not None and Deal.numbered(deal.rules, record.number) != deal:
        raise KabalError(N_("Its cards are not those of deal {number}."), number=record.number)
    try:
        game = with_steps(Game.start(deal), record.steps, record.cursor)
    except KabalError:
        _name_bad_move(deal, record.steps)
        raise
    return record._replace(cards=spell_cards(deal.cards), steps=spell_steps(game))


def _can_have_won(record: GameRecord, rules: Rules) -> bool:
    """Undo and other moves may have replaced the winning steps, but they leave at least one."""
    moves, table, cards = record.won_moves or 0, rules.points, len(rules.pack())
    base = table.start + moves * table.any_move + sum(table.group_cleared)
    per_card = table.card_turned + table.waste_to_column + table.to_foundation
    longest_row = table.in_a_row * sum(range(sum(rules.columns) + 1))
    best = base + cards * per_card + len(rules.suits) * table.run_finished + longest_row
    return (
        record.steps != ""
        and _fewest_moves(rules) <= moves <= MOST_MOVES
        and base + moves * (table.from_foundation + table.draw) <= (record.won_points or 0) <= best
        and (record.won_ms or 0) <= record.elapsed_ms
    )


def _fewest_moves(rules: Rules) -> int:
    """Count the moves that no win can do without."""
    dealt = sum(rules.columns)
    stock = 0 if rules.stock_may_remain else len(rules.pack()) - dealt
    draws = ceil(stock / (rules.draw or len(rules.columns)))
    at_a_time = 2 if rules.pairs_to else 1
    return draws + (0 if rules.whole_runs_leave else (dealt + stock) // at_a_time)


def _name_bad_move(deal: Deal, steps: str) -> None:
    position = deal.start()
    for number, word in enumerate(steps.replace(";", " ").split(" ") if steps else [], 1):
        try:
            position = apply(position, Move.parse(word))
        except KabalError as cause:
            message = N_("Move {number}, “{move}”, cannot be played. {cause}")
            raise KabalError(message, number=number, move=quoted(word), cause=cause) from cause
