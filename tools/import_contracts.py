"""An import-linter contract: the built-in ones can forbid a list, but not allow only one."""

import sys
from typing import cast

from grimp import ImportGraph
from importlinter import Contract, ContractCheck, fields, output


class StandardLibraryOnly(Contract):
    """The named packages reach nothing but this project and the standard library."""

    modules = fields.ListField(subfield=fields.StringField())

    def check(self, graph: ImportGraph, verbose: bool, **_: object) -> ContractCheck:  # noqa: ARG002
        allowed = {*sys.stdlib_module_names, *self.session_options["root_packages"]}
        strays = [
            f"{package} imports {imported}"
            for package in cast("list[str]", self.modules)
            for module in {package, *graph.find_descendants(package)}
            for imported in graph.find_upstream_modules(module)
            if imported.partition(".")[0] not in allowed
        ]
        return ContractCheck(kept=not strays, metadata={"strays": sorted(set(strays))})

    def render_broken_contract(self, check: ContractCheck) -> None:
        for stray in check.metadata["strays"]:
            output.print_error(stray)
