"""The variants that the win finder covers."""

import pytest

from harness.tables import SPIDER_GAPS, variant_name
from kabal.games import strict_rules
from kabal.solver.general.coverage import covers

every_covered_variant = pytest.mark.parametrize(
    "rules", [*filter(covers, strict_rules()), SPIDER_GAPS], ids=variant_name
)
