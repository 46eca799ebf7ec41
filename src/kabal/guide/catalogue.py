"""Every game's guide."""

from kabal.guide.double_klondike import DOUBLE_KLONDIKE
from kabal.guide.forty_thieves import FORTY_THIEVES
from kabal.guide.klondike import KLONDIKE
from kabal.guide.spider import SPIDER

GUIDES = {guide.rules.game: guide for guide in (KLONDIKE, DOUBLE_KLONDIKE, SPIDER, FORTY_THIEVES)}
