"""A player's questions to the coach. Each is answered by a stream, which ends if it is closed."""

from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing, suppress
from dataclasses import dataclass
from functools import partial

from kabal.app.coaching import note_peek, note_plan, rest_of_plan
from kabal.app.hinting import explained_outlook, hint_of
from kabal.app.lessons import note_review
from kabal.app.records import Loaded
from kabal.app.reviewing import Teller, about_another
from kabal.app.searches import Job, Searches, Waiting
from kabal.app.table import Table
from kabal.coach import jobs
from kabal.coach.review import Review
from kabal.engine.errors import KabalError
from kabal.play.game import Game
from kabal.solver.kernels import has_solver


@dataclass(frozen=True, slots=True)
class Refusal:
    """Why a stream ends without its answer."""

    message: str


async def review_linked(
    game: Game, searches: Searches, translate: Callable[..., str]
) -> AsyncGenerator[object]:
    """Review a game that came in a link. It leaves no lessons, as the moves are another's."""
    teller = Teller(game, about_another(translate))
    job = partial(jobs.look_back, jobs.Packed.of(game))
    async with aclosing(searches("long", game.deal.rules, job)) as answers:
        async for answer in answers:
            yield teller.told(answer) if isinstance(answer, Review) else answer


@dataclass(frozen=True)
class Coach:
    """Answers questions about one game, as `coaching.game_as_shown` gave it."""

    loaded: Loaded
    searches: Searches
    save: Callable[[Callable[[Table], None]], Awaitable[None]]
    """Makes a change at the game's table, in a transaction of its own."""
    translate: Callable[..., str]

    async def hint(self) -> AsyncGenerator[object]:
        """Suggest a move, from the cards seen unless the game has had help."""
        record, game = self.loaded
        if plan := rest_of_plan(self.loaded):
            yield hint_of(self.loaded, plan, self.translate)
            return
        job = partial(jobs.hint, game.frame)
        if record.peeked_at is not None:
            job = partial(jobs.helped_hint, jobs.Packed.of(game))
        async with aclosing(self.searches("quick", game.deal.rules, job)) as answers:
            async for answer in answers:
                if isinstance(answer, list):
                    # The hint is good even if its plan cannot be stored.
                    with suppress(KabalError):
                        await self.save(partial(note_plan, loaded=self.loaded, plan=answer))
                    yield hint_of(self.loaded, answer, self.translate)
                else:
                    yield answer

    def outlook(self) -> AsyncGenerator[object]:
        """Say whether the game can be won and then, if not, when it last could."""
        game = self.loaded.game
        job = partial(explained_outlook, jobs.Packed.of(game), game.frame, self.translate)
        return self._seeing_all(job)

    async def review(self) -> AsyncGenerator[object]:
        """Give an ever more complete review."""
        game = self.loaded.game
        teller, job = Teller(game, self.translate), partial(jobs.look_back, jobs.Packed.of(game))
        async with aclosing(self._seeing_all(job)) as answers:
            async for answer in answers:
                if not isinstance(answer, Review):
                    yield answer
                    continue
                if answer.progress == 1 and has_solver(game.deal.rules):
                    try:
                        await self.save(partial(note_review, loaded=self.loaded, review=answer))
                    except KabalError:
                        # The review is good even so, and then the player hears what was not kept.
                        yield teller.told(answer)
                        raise
                yield teller.told(answer)

    async def _seeing_all(self, job: Job) -> AsyncGenerator[object]:
        rules = self.loaded.game.deal.rules
        # Only a solver's answer costs the player their records: a refusal or a wait does not.
        is_free = has_solver(rules)
        async with aclosing(self.searches("long", rules, job)) as answers:
            async for answer in answers:
                if is_free and not isinstance(answer, Waiting):
                    await self.save(partial(note_peek, loaded=self.loaded))
                    is_free = False
                yield answer
