"""The variants that the win finder covers."""

import pytest

from harness.tables import variant_name
from kabal.games import all_rules
from kabal.solver.general.coverage import covers

every_covered_variant = pytest.mark.parametrize(
    "rules", list(filter(covers, all_rules())), ids=variant_name
)
