"""Every game's guide."""

from importlib import import_module

from kabal.games import GAMES, package_of
from kabal.games.guides.parts import Guide

GUIDES: dict[str, Guide] = {
    game: import_module(f"{package_of(game)}.guide").GUIDE for game in GAMES
}
