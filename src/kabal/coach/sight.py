"""Keeps the unseen cards from whatever must not peek."""

import random
from itertools import islice

from kabal.engine.cards import Card
from kabal.engine.notation import STOCK
from kabal.play.game import Frame


def unseen_cards(frame: Frame) -> list[Card]:
    """List the cards that the player has not seen, in an order that tells nothing."""
    plain = (Card(card.rank, card.suit) for card in _unseen(frame))
    return sorted(plain, key=lambda card: (card.rank, card.suit))


def unseen_serials(frame: Frame) -> set[int]:
    """Collect the serials of the cards that the player has not seen."""
    return {card.serial for card in _unseen(frame)}


def as_seen(frame: Frame, seed: int = 0) -> Frame:
    """Deal the unseen cards anew. The result depends on the seed and on what has been seen."""
    position, cards = frame.position, unseen_cards(frame)
    random.Random(seed).shuffle(cards)
    pack = iter(cards)
    columns = tuple(
        (*islice(pack, hidden), *column[hidden:])
        for column, hidden in zip(position.columns, position.hidden, strict=True)
    )
    stock = (*pack, *position.stock[_unseen_in_stock(frame) :])
    return frame._replace(position=position._replace(columns=columns, stock=stock))


def shows_a_card(before: Frame, after: Frame) -> bool:
    """Whether the player saw a new card between two frames."""
    drew_unseen = _unseen_in_stock(after) < _unseen_in_stock(before)
    return drew_unseen or after.position.hidden != before.position.hidden


def _unseen_in_stock(frame: Frame) -> int:
    """The stock's top card may lie face up."""
    return 0 if frame.stock_seen else frame.position.face_down(STOCK)


def _unseen(frame: Frame) -> list[Card]:
    position = frame.position
    cards = list(position.stock[: _unseen_in_stock(frame)])
    for column, hidden in zip(position.columns, position.hidden, strict=True):
        cards += column[:hidden]
    return cards
