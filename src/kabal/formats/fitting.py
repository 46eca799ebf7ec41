"""Finds the game that a board belongs to, and lays the board out as a position of it."""

from collections import Counter
from itertools import count

from kabal.engine.cards import Card
from kabal.engine.deals import check_pack
from kabal.engine.errors import DealError
from kabal.engine.moves import clear_finished_run
from kabal.engine.notation import COLUMN, FOUNDATION, STOCK
from kabal.engine.position import Pile, Position
from kabal.engine.rules import Rules
from kabal.formats.board import Board
from kabal.formats.reachable import check_reachable
from kabal.games import GAMES, KINDS, VARIANTS, rules_for_cards


def fitted(board: Board, game: str | None, settings: dict[str, int | None]) -> Position:
    """Lay a board out in this game, or else in the only one where it can arise."""
    return _laid_out(board, rules_for_cards(board.cards, game or _game_of(board), **settings))


def game_dealt_in_rows(lengths: list[int]) -> str | None:
    """Return the game whose table, read row by row, has rows of these lengths."""
    return next((game for game, (rules, *_) in VARIANTS.items() if lengths == _rows(rules)), None)


def runs_on(board: Board, rules: Rules) -> bool:
    """Whether a board's lines are no piles, but one deal in dealing order."""
    rows = _rows(rules)
    begins_in_rows = [*map(len, board.columns[: len(rows)])] == rows
    return board.is_in_dealing_order or (
        board.is_bare and (begins_in_rows or not rules.builds_down)
    )


def _rows(rules: Rules) -> list[int]:
    return [sum(size > row for size in rules.columns) for row in range(max(rules.columns))]


def _game_of(board: Board) -> str:
    """Where no game fits, return the nearest, whose refusal names the cause."""
    variants = (rules_for_cards(board.cards, game) for game in GAMES)
    nearest = sorted((r for r in variants if r.builds_down), key=lambda r: _misfit(board, r))
    fitting = [rules.game for rules in nearest if _can_arise(board, rules)]
    if len(fitting) > 1:
        message = "This could be {games}. Say which, as in --game {game}."
        titles = " or ".join(KINDS[game].title for game in fitting)
        raise DealError(message, games=titles, game=fitting[0])
    return fitting[0] if fitting else nearest[0].game


def _misfit(board: Board, rules: Rules) -> tuple[int, ...]:
    given, pack = Counter(board.cards), Counter(rules.pack())
    return (
        board.cells is not None and not rules.cells,
        board.stock is not None and STOCK not in rules.pile,
        abs(len(rules.columns) - len(board.columns)),
        (given - pack).total() + (pack - given).total(),
        any(board.hidden) != rules.dealt_face_down,
    )


def _can_arise(board: Board, rules: Rules) -> bool:
    # Where every card is in lower case, that tells nothing.
    marks_some = 0 < sum(board.hidden) < sum(len(cards[1:]) for cards in board.columns)
    has_piles = not any(_misfit(board, rules)[:2]) and (rules.dealt_face_down or not marks_some)
    try:
        _laid_out(board, rules)
    except DealError:
        return False
    return has_piles


def _laid_out(board: Board, rules: Rules) -> Position:
    title, serials = KINDS[rules.game].title, count()
    if not rules.builds_down:
        raise DealError("{game} has no columns. Give its cards in dealing order.", game=title)
    columns, hidden = _columns(board, rules)
    check_pack(rules, board.cards)

    def numbered(cards: Pile) -> Pile:
        return tuple(Card(card.rank, card.suit, next(serials)) for card in cards)

    def row(piles: list[Pile], size: int, name: str) -> tuple[Pile, ...]:
        if any(piles[size:]):
            raise DealError("{game} has {size} {name}.", game=title, size=size or "no", name=name)
        return tuple(map(numbered, (piles + [()] * size)[:size]))

    position = Position(
        rules,
        stock=numbered(board.stock or ()),
        waste=numbered(board.waste),
        foundations=row(board.foundations, len(rules.row(FOUNDATION)), "foundations"),
        columns=tuple(map(numbered, columns)),
        hidden=tuple(hidden),
        cells=row(board.cells or [], len(rules.cells), "free cells"),
    )
    check_reachable(position)
    for column in range(len(columns)):
        position = clear_finished_run(position, column)
    return position


def _columns(board: Board, rules: Rules) -> tuple[list[Pile], list[int]]:
    """Return the columns, and how many cards each has face down."""
    columns, hidden, width = [*board.columns], [*board.hidden], len(rules.columns)
    missing, inner = width - len(columns), [at for at in board.blanks if at < len(columns)]
    if missing and not len(inner) <= missing <= len(board.blanks):
        gaps = "An empty column is a lone “:”, or [] in JSON."
        raise DealError(
            "{game} has {width} columns, and this has {count}. Is it another game? {advice}",
            advice=gaps if missing > 0 else "A file holds one position.",
            game=KINDS[rules.game].title,
            width=width,
            count=len(columns),
        )
    for place in reversed(board.blanks[:missing]):
        columns.insert(place, ())
        hidden.insert(place, 0)
    # Files of deals often leave it to the rules to say which cards are face down.
    is_as_dealt = tuple(map(len, columns)) == rules.columns and not any(board.foundations)
    if (is_as_dealt and not any(hidden)) or not rules.dealt_face_down:
        hidden = [pile.dealt_face_down for pile in rules.row(COLUMN)]
    return columns, hidden
