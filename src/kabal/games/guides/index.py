"""Every game's guide."""

from kabal.games.double_klondike.guide import DOUBLE_KLONDIKE
from kabal.games.forty_thieves.guide import FORTY_THIEVES
from kabal.games.klondike.guide import KLONDIKE
from kabal.games.spider.guide import SPIDER

GUIDES = {guide.rules.game: guide for guide in (KLONDIKE, DOUBLE_KLONDIKE, SPIDER, FORTY_THIEVES)}
