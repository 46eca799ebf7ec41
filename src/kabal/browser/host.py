"""Answers the page on the device, by the same routes as the server's /api."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import aclosing
from dataclasses import fields
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple

from kabal.app.clock import Clock
from kabal.app.coaching import game_as_shown
from kabal.app.export_file import LARGEST_FILE_MB
from kabal.app.player import Player
from kabal.app.reading import read
from kabal.app.requests import Linked, Question
from kabal.app.searches import CoachError, Searches
from kabal.app.sharing import linked_game
from kabal.app.table import Table
from kabal.browser import routes
from kabal.browser.replica import Replica
from kabal.browser.rows import RowSaves
from kabal.engine.errors import N_, KabalError
from kabal.locale.translations import explain, translate

Transact = Callable[[Callable[[], object]], Awaitable[bool]]
"""Calls a function between `Host.load` and `Host.commit`, and tells whether that was stored."""


class Answer(NamedTuple):
    """What the page's `Response` is made of."""

    status: int
    content: str | bytes
    file_name: str = ""


class Host:
    """One tab's application. The worker calls it inside a transaction of the device's database."""

    largest_body = LARGEST_FILE_MB * 10**6

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        """Drop all that was loaded, as the database no longer matches it."""
        self._saves = RowSaves()
        self._player = Player(self._saves)
        self._replica = Replica(self._saves, Clock())
        self._obstacle: KabalError | None = None

    def load(self, rows: str) -> None:
        """Take in the rows that are new since the last transaction, as JSON pairs."""
        self._obstacle = None
        try:
            self._saves.load(json.loads(rows))
        except KabalError as error:
            self._obstacle = error

    def check_rows(self) -> None:
        """Refuse to go on with rows that a newer Kabal has written."""
        if self._obstacle:
            raise self._obstacle.with_traceback(None)

    def commit(self) -> str:
        """Return the rows to write, likewise."""
        return json.dumps(list(self._saves.commit().items()))

    def profile(self) -> str:
        """Say what a stored page must know before Python has started."""
        return _json({**vars(self._player.options), "game": self._player.last_game()})

    def answer(self, path: str, body: str | memoryview, language: str) -> Answer:
        """Carry out a request whole, or not at all."""

        def work() -> object:
            if len(body) > self.largest_body:
                message = N_("A file to import can be at most {limit} MB.")
                raise KabalError(message, limit=LARGEST_FILE_MB)
            return routes.answer(self._player, path, body, language)

        reply = self._attempt(work)
        if isinstance(reply, KabalError):
            # Past 500, the page keeps its moves, and the newer Kabal can make them.
            status = 503 if self._obstacle else 400
            return Answer(status, _json({"error": explain(language, reply)}))
        if isinstance(reply, routes.File):
            return Answer(200, reply.content, reply.name)
        return Answer(200, _json(reply))

    def start_stream(self, *arguments: Any) -> asyncio.Task[None]:  # noqa: ANN401
        """Begin `stream`. Cancelling the task ends the search."""
        return asyncio.ensure_future(self.stream(*arguments))

    async def stream(  # noqa: PLR0913, PLR0917
        self,
        path: str,
        body: str,
        language: str,
        searches: Searches,
        transact: Transact,
        tell: Callable[[str], None],
    ) -> None:
        """Tell the coach's answers as server-sent events."""
        # No move needs the coach, so it is not imported at the start.
        questions = import_module("kabal.app.questions")
        game, _, route = path.partition("/")

        async def as_player(work: Callable[[Player], object]) -> Any:  # noqa: ANN401
            outcomes: list[object] = []
            attempt = partial(self._attempt, lambda: work(self._player))
            if not await transact(lambda: outcomes.append(attempt())):
                raise CoachError(N_("The browser does not let the game be saved just now."))
            if isinstance(outcomes[-1], KabalError):
                raise outcomes[-1]
            return outcomes[-1]

        async def at_table(work: Callable[[Table], object]) -> Any:  # noqa: ANN401
            return await as_player(lambda player: work(player.table(game)))

        try:
            asked = json.loads(body)
            if game == "exercises":
                hearing = await as_player(
                    lambda it: routes.exercise(it, "hearing", asked, language)
                )
                answers = hearing.judge(searches, as_player)
            elif route == "linked/review":
                linked = linked_game(game, read(Linked, asked).query, self._player.clock).game
                answers = questions.review_linked(linked, searches, partial(translate, language))
            else:
                loaded = await at_table(partial(game_as_shown, question=read(Question, asked)))
                coach = questions.Coach(loaded, searches, at_table, partial(translate, language))
                answers = getattr(coach, route)()
            async with aclosing(answers):
                async for answer in answers:
                    tell(_event(answer))
        except KabalError as error:
            tell(_event(questions.Refusal(explain(language, error))))

    def has_news(self) -> bool:
        """Whether anything has changed that the server has not confirmed."""
        return self._replica.has_news

    def sync_request(self) -> str:
        """Return what to post to the server."""
        self.check_rows()
        return json.dumps(self._replica.request())

    def take_in(self, request: str, reply: str) -> str:
        """Apply the server's answer, and return the `Outcome`."""
        self.check_rows()
        return _json(self._replica.take_in(json.loads(request), json.loads(reply)))

    def _attempt(self, work: Callable[[], object]) -> object:
        """Return a refusal: having passed through the script, it would be no `KabalError`."""
        try:
            self.check_rows()
            return work()
        except Exception as error:
            self._saves.rollback()
            if isinstance(error, KabalError):
                return error
            raise


def _event(answer: object) -> str:
    return f"event: {type(answer).__name__}\ndata: {_json(answer)}\n\n"


def _json(value: object) -> str:
    return json.dumps(value, default=lambda it: {f.name: getattr(it, f.name) for f in fields(it)})
