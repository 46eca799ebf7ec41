"""All that the template needs to draw a figure, and to name its cards."""

from dataclasses import dataclass, field

from kabal.app.practice import Practice
from kabal.engine.cards import Card
from kabal.engine.errors import N_
from kabal.engine.notation import COLUMN, FOUNDATION, STOCK, WASTE, pile_index
from kabal.engine.position import Position
from kabal.games.guides.parts import Figure
from kabal.locale.translations import translate
from kabal.page.guide_layout import Box, LaidCard, LaidPile, Layout
from kabal.page.guide_marks import Arrow, Callout, arrows, callout
from kabal.play.view import dims_locked, view_table

_RANKS = {1: N_("ace"), 11: N_("jack"), 12: N_("queen"), 13: N_("king")}
_SUITS = {"C": N_("clubs"), "D": N_("diamonds"), "H": N_("hearts"), "S": N_("spades")}
_PILES = {
    STOCK: N_("Stock"),
    WASTE: N_("Waste"),
    FOUNDATION: N_("Foundation {number}"),
    COLUMN: N_("Column {number}"),
}


@dataclass(frozen=True, slots=True)
class Picture:
    """A position as it is drawn."""

    position: Position
    layout: Layout
    height: float
    piles: dict[str, LaidPile]
    callouts: list[Callout] = field(default_factory=list)
    arrows: list[Arrow] = field(default_factory=list)

    @staticmethod
    def of_figure(figure: Figure, *, large_faces: bool) -> "Picture":
        """Draw a figure with no marks."""
        layout, position = Layout(figure, large_faces=large_faces), figure.position
        return Picture(position, layout, layout.height([position]), layout.piles(position))

    @staticmethod
    def of_practice(practice: Practice, *, large_faces: bool) -> "Picture":
        """Draw a step as far as it is played. The call-outs describe its first position only."""
        step, move = practice.step, practice.wanted
        layout = Layout(step.figure, large_faces=large_faces)
        piles, scale = layout.piles(practice.position), layout.mark_scale
        marked = [] if practice.played else list(step.callouts)
        return Picture(
            practice.position,
            layout,
            layout.height(step.positions()),
            piles,
            [callout(piles, each, scale) for each in marked],
            # On a whole table an arrow would only get in the way of the call-outs.
            arrows(piles, move, scale) if move and not layout.whole_table else [],
        )

    def marks(self) -> dict[str, str]:
        """Name the part of the deck that is printed on each empty place that has one."""
        table = view_table(self.position)
        marks = {pile.name: f"mark-{pile.takes}" for pile in table.piles if pile.takes}
        return marks | {STOCK: "mark-again" if table.stock.refills else "mark-end"}

    def is_dimmed(self, name: str, laid: LaidCard) -> bool:
        """Whether a card is stuck behind a break, in a game where that is easy to miss."""
        if name[0] != COLUMN or not dims_locked(self.position.rules):
            return False
        return laid.face_up and laid.size > self.position.run_length(pile_index(name))

    def within_reach(self, name: str) -> list[LaidCard]:
        """List a pile's face-up cards that the next card does not cover completely."""
        pile = self.piles[name]
        return [c for c in pile.cards if c.face_up and (c.size == 1 or c.box != pile.top)]

    def with_handles(self, name: str) -> list[LaidCard]:
        """List the cards that get a button. On a whole table, stuck ones are too small for one."""
        cards = self.within_reach(name)
        if not self.layout.whole_table or name[0] != COLUMN:
            return cards
        return [c for c in cards if c.size <= self.position.run_length(pile_index(name))]

    def percentages(self, box: Box) -> str:
        """Give a box's left, top, width and height as shares of the picture."""
        wholes = (self.layout.width, self.height) * 2
        return " ".join(f"{part / whole:.2%}" for part, whole in zip(box, wholes, strict=True))

    def describe(self, language: str) -> str:
        """Say which cards show, for those who cannot see them."""
        return " ".join(
            f"{pile_name(language, name)}: {', '.join(card_name(language, c.card) for c in cards)}."
            for name in self.piles
            if (cards := self.within_reach(name))
        )


def card_name(language: str, card: Card) -> str:
    """Name a card as it is spoken."""
    rank = translate(language, _RANKS.get(card.rank, str(card.rank)))
    suit = translate(language, _SUITS[card.suit])
    return translate(language, N_("{rank} of {suit}"), rank=rank, suit=suit)


def pile_name(language: str, name: str) -> str:
    """Name a pile as it is spoken."""
    return translate(language, _PILES[name[0]], number=name[1:])
