"""Lets the application's reader check a request's body, and FastAPI only describe it."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, TypeVar

from pydantic import GetCoreSchemaHandler, PlainValidator

from kabal.app.reading import read

T = TypeVar("T")


@dataclass(frozen=True)
class _Read:
    ignore_unknown: bool

    def __get_pydantic_core_schema__(self, kind: type, handler: GetCoreSchemaHandler) -> object:
        reader = partial(read, kind, ignore_unknown=self.ignore_unknown)
        validator = PlainValidator(lambda given: reader(given), json_schema_input_type=kind)  # noqa: PLW0108
        return validator.__get_pydantic_core_schema__(kind, handler)


Checked = Annotated[T, _Read(ignore_unknown=False)]
CheckedLoosely = Annotated[T, _Read(ignore_unknown=True)]
"""Fields that the type lacks are passed over."""
