"""Where the templates come from. A device has them ready compiled instead."""

from jinja2 import PackageLoader

LOADER = PackageLoader("kabal.page")
