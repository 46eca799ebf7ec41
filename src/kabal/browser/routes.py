"""What each of the page's requests means on the device. Rare ones import late, to start quickly."""

import json
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple, cast
from urllib.parse import parse_qsl

from kabal.app import coaching, sharing
from kabal.app.player import Player
from kabal.app.reading import read
from kabal.app.replies import Reply
from kabal.app.requests import (
    Batch,
    ChooseScoring,
    Dated,
    LinkedSteps,
    NewGame,
    OpenGame,
    PlayOn,
    ResumeGame,
    Watched,
)
from kabal.browser.rows import RowSaves
from kabal.engine.errors import N_, KabalError
from kabal.locale.translations import explain, translate, translate_count

# The requests for which `Player` has a method of the same name.
_CHANGES: dict[str, type] = {
    "commands": Batch,
    "open": OpenGame,
    "new": NewGame,
    "resume": ResumeGame,
    "scoring": ChooseScoring,
}


class File(NamedTuple):
    """An answer for the player to save."""

    name: str
    content: bytes


def answer(player: Player, path: str, body: Any, language: str) -> object:  # noqa: ANN401
    """Return what to send as JSON, or a file. The body is JSON too, or a file's bytes."""
    route, _, query = path.partition("?")
    if route == "data/import":
        return player.import_data(bytes(body))._asdict()
    asked = json.loads(body) if body else dict(parse_qsl(query, keep_blank_values=True))
    reply = _reply(player, route.split("/"), asked, language)
    return reply.explained(partial(explain, language)) if isinstance(reply, Reply) else reply


def _reply(player: Player, route: list[str], asked: dict[str, Any], language: str) -> object:
    match route:
        case ["options"]:
            return player.set_options(asked)
        case ["days" | "calendar"]:
            return getattr(player, route[0])(read(Dated, asked).today)
        case ["data", "export"]:
            name, _, content = player.export_data()
            return File(name, content)
        case ["data", "delete"]:
            cast("RowSaves", player.saves).clear()
            return {"deleted": True}
        case ["page"]:
            pages = import_module("kabal.browser.pages")
            return {"html": pages.statistics_html(player, language=language, **asked)}
        case ["exercises", "puzzle" | "level" | "lessons" | "begin" | "move" | "answer" as action]:
            return exercise(player, action, asked, language)
        case [game, "practice", step]:
            return _practise(game, step, asked, language)
        case [game, "linked", "steps"]:
            return sharing.linked_steps(game, read(LinkedSteps, asked), player.clock)
        case [game, action]:
            return _at_table(player, game, action, asked)
    raise KabalError(N_("There is no page at this address."))


def exercise(player: Player, action: str, asked: dict[str, Any], language: str) -> object:
    """Call one of the methods of `Exercises`."""
    playing = import_module("kabal.app.exercises.playing")
    words = playing.Words(partial(translate, language), partial(translate_count, language))
    method = getattr(playing.Exercises(player, words), action)
    return method(read(playing.REQUESTS[action], asked))


def _at_table(player: Player, game: str, action: str, asked: dict[str, Any]) -> object:
    match action:
        case _ if action in _CHANGES:
            return getattr(player, action)(game, read(_CHANGES[action], asked))
        case "total":
            return player.total(game)
        case "victory":
            return player.victory(game, asked["game_id"])
        case "reset-total":
            return player.reset_total(game)
        case "share":
            return {"path": player.share(game, **asked)}
        case "watched":
            player.watched(game, read(Watched, asked))
            return {}
        case "take-up":
            player.take_up(game, asked["game_id"], replay=asked["replay"])
            return {}
        case "steps":
            return coaching.steps_of(player.table(game).find(asked["game_id"]), int(asked["first"]))
        case "play-on":
            step = read(PlayOn, asked)
            return coaching.play_on(player.table(game), step.game_id, step.step)
    raise KabalError(N_("There is no page at this address."))


def _practise(game: str, name: str, asked: dict[str, Any], language: str) -> object:
    practice, guides = map(import_module, ("kabal.app.practice", "kabal.games.guides.index"))
    step = next(each for each in guides.GUIDES[game].steps if each.name == name)
    judgement = practice.judge(step, read(practice.Attempt, asked))
    return judgement.in_words(partial(translate, language), partial(explain, language))
