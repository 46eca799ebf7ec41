"""What the ladder has learned. One fact settles a position under many handicaps.

A *handicap* is a set of stock cards: the helpers that are spent, and the tracked cards that are
out of reach. More of either never helps. An answer is a set of cards too:

- If it is not negative, the position is lost under any handicap with all of these cards.
- With the bits of `WON`, it is won under any handicap with none of them.
"""

from ctypes import Array, Structure, c_int64, sizeof
from typing import NamedTuple, TypeAlias

from kabal.solver.back_end import reserved, zeroed
from kabal.solver.jit import Numbers, entry, kernel, scramble

WON = -1 << 53
OPEN = 1 << 52
"""Stands for no answer."""


class Fact(Structure):
    """A position, an answer, and the fact before it in its chain."""

    _fields_ = (("position", c_int64), ("answer", c_int64), ("earlier", c_int64))


Facts: TypeAlias = Array[Fact]
BYTES_PER_FACT = sizeof(Fact) + 8


class Knowledge(NamedTuple):
    """Facts, numbered from 1, in a hash table of chains."""

    facts: Facts
    newest: Numbers


def new_knowledge(capacity: int) -> Knowledge:
    """Make room for facts. The capacity must be a power of two."""
    return Knowledge(reserved(Fact * capacity), zeroed(c_int64 * capacity))


@entry
def copy_facts(source: Facts, count: int, facts: Facts, newest: Numbers) -> None:
    """Enter facts in a new table."""
    for number in range(1, count + 1):
        learn(Knowledge(facts, newest), number, source[number].position, source[number].answer)


@kernel
def learn(knowledge: Knowledge, number: int, position: int, answer: int) -> None:
    """Keep a fact under an unused number."""
    chain, fact = scramble(position) & len(knowledge.newest) - 1, knowledge.facts[number]
    fact.position, fact.answer, fact.earlier = position, answer, knowledge.newest[chain]
    knowledge.newest[chain] = number


@kernel
def recall(knowledge: Knowledge, position: int, handicap: int) -> int:
    """Return an answer that holds under a handicap, or `OPEN`."""
    number = knowledge.newest[scramble(position) & len(knowledge.newest) - 1]
    while number:
        fact = knowledge.facts[number]
        answer: int = fact.answer
        if fact.position == position and not answer & (handicap if answer < 0 else ~handicap):
            return answer
        number = fact.earlier
    return OPEN
