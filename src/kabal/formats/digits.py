"""MinimalKlondike's and KSolve's deals: for each card in dealing order, two digits of rank and
one of suit."""

import re

from kabal.engine.cards import ACE, KING, SUITS, Card, unknown_card
from kabal.engine.errors import DealError
from kabal.engine.position import Pile

_DIGITS = re.compile(r"[0-9?\s,;]{30,2000}")
_CARDS = {
    f"{rank:02}{number}": Card(rank, suit)
    for rank in range(ACE, KING + 1)
    for number, suit in enumerate(SUITS, 1)
}


def is_deal(text: str) -> bool:
    """Whether a text is meant as one. Every third digit is then 0 or 1, typing errors aside."""
    digits = re.sub(r"[^0-9]", "", text) if _DIGITS.fullmatch(text) else ""
    return len(digits) > 20 and 4 * (digits.count("0") + digits.count("1")) > len(digits)


def read(text: str) -> Pile:
    """Read the cards."""
    codes = re.findall(r".{1,3}", re.sub(r"[\s,;]", "", text))
    for place, code in enumerate(codes, 1):
        if "?" in code or code == "000":
            raise unknown_card(code)
        if code not in _CARDS:
            raise DealError(
                "Card {place} of these {count} digits, “{code}”, is not a rank from 01 to 13 "
                "and a suit from 1 to 4.",
                place=place,
                count=sum(map(len, codes)),
                code=code,
            )
    return tuple(_CARDS[code] for code in codes)
