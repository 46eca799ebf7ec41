"""Builds dataclasses and named tuples from JSON, checking it against their annotations."""

import json
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import is_dataclass
from functools import cache
from inspect import signature
from math import inf
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from kabal.engine.errors import N_, KabalError, quoted

T = TypeVar("T")
_Reader = Callable[[Any], Any]


class ShapeError(KabalError):
    """A value that its type does not allow. `value` spells it, unless it is missing."""

    def __init__(self, template: str, value: str | None = None, /, **values: object) -> None:
        super().__init__(template, value=value, **values)
        self.value = value
        self.path: list[object] = []

    @property
    def place(self) -> str:
        """Where the value is, such as ``games.3.cursor``."""
        return ".".join(quoted(str(key)) for key in self.path)

    def under(self, key: object) -> "ShapeError":
        """Note what holds the value."""
        self.path.insert(0, key)
        return self


class Limits:
    """What an `Annotated` type allows, in the words of JSON Schema."""

    def __init__(self, **keywords: Any) -> None:  # noqa: ANN401
        self.keywords = keywords

    def reader(self, read_plain: _Reader) -> _Reader:
        """Add these checks to a reader."""
        get = self.keywords.get
        low, high, choices = get("minimum", -inf), get("maximum", inf), get("enum")
        has_range = (low, high) != (-inf, inf)
        longest, pattern = get("maxLength") or get("maxItems"), get("pattern")

        def read_limited(given: object) -> object:
            value = read_plain(given)
            if longest and len(value) > longest:
                message = N_("Its length can be at most {limit}.")
                raise ShapeError(message, _spelled(given), limit=longest)
            if (
                (has_range and not low <= value <= high)
                or (choices and value not in choices)
                or (pattern and not re.fullmatch(pattern, value))
            ):
                raise _wrong(given)
            return value

        return read_limited

    def __get_pydantic_json_schema__(self, schema: object, describe: _Reader) -> object:
        """Let a host that describes its requests state the limits too."""
        return describe(schema) | self.keywords


def read(kind: type[T], given: object, *, ignore_unknown: bool = False) -> T:
    """Return parsed JSON as a value of this type, or raise a `ShapeError` for its first fault."""
    reader: Callable[[object], T] = _reader(kind, ignore_unknown)  # type: ignore[arg-type]
    return reader(given)


@cache
def _reader(kind: Any, ignore_unknown: bool) -> _Reader:  # noqa: ANN401
    origin, arguments = get_origin(kind), get_args(kind)
    if kind is Any:
        return lambda given: given
    if origin is Annotated:
        plain, extra = _reader(arguments[0], ignore_unknown), arguments[1]
        return extra.reader(plain) if isinstance(extra, Limits) else _converted(plain, extra)
    if origin is Literal:
        return Limits(enum=arguments).reader(lambda given: given)
    if origin in {Union, UnionType}:
        return _union(arguments, ignore_unknown)
    if origin is dict:
        return _mapping(_reader(arguments[1], ignore_unknown))
    if origin in {list, tuple}:
        return _sequence(origin, _reader(arguments[0], ignore_unknown))
    if is_dataclass(kind) or issubclass(kind, tuple):
        return _record(kind, ignore_unknown)
    return _text if kind is str else _number(kind)


def _text(given: object) -> str:
    # JSON can carry half a surrogate pair, which could be neither stored nor sent.
    if isinstance(given, str) and (given.isascii() or not re.search("[\ud800-\udfff]", given)):
        return given
    raise _wrong(given)


def _number(kind: type) -> _Reader:
    """Read an int, a float or a bool, from any spelling of the same value: 1, 1.0 or "1"."""

    def read_number(given: object) -> object:
        if type(given) is kind:
            return given
        with suppress(TypeError, ValueError, OverflowError, RecursionError):
            value = json.loads(given.lower()) if isinstance(given, str) else given
            if kind(value) == value:
                return kind(value)
        raise _wrong(given)

    return read_number


def _converted(read_plain: _Reader, convert: _Reader) -> _Reader:
    def read_converted(given: object) -> object:
        try:
            return convert(read_plain(given))
        except ValueError:
            raise _wrong(given) from None

    return read_converted


def _union(kinds: tuple[Any, ...], ignore_unknown: bool) -> _Reader:
    """Read ``X | None``, or one of several records, which their first field tells apart."""
    if kinds[-1] is NoneType:
        read_some = _reader(kinds[0], ignore_unknown)
        return lambda given: None if given is None else read_some(given)
    tag = next(iter(get_type_hints(kinds[0])))
    by_tag = {
        value: _reader(kind, ignore_unknown)
        for kind in kinds
        for value in get_args(get_type_hints(kind)[tag])
    }
    read_tag = {tag: Limits(enum=by_tag).reader(_text)}
    return lambda given: by_tag[_fields(read_tag, {tag}, given)[tag]](given)


def _sequence(kind: _Reader, read_item: _Reader) -> _Reader:
    return lambda given: kind(_items(read_item, enumerate(_as(list, given))).values())


def _mapping(read_item: _Reader) -> _Reader:
    return lambda given: _items(read_item, _as(dict, given).items())


def _items(read_item: _Reader, pairs: Iterable[tuple[object, object]]) -> dict[object, object]:
    items = {}
    for key, given in pairs:
        try:
            items[key] = read_item(given)
        except ShapeError as error:
            raise error.under(key) from None
    return items


def _record(kind: Any, ignore_unknown: bool) -> _Reader:  # noqa: ANN401
    hints = get_type_hints(kind, include_extras=True)
    readers = {name: _reader(hint, ignore_unknown) for name, hint in hints.items()}
    required = {name for name, it in signature(kind).parameters.items() if it.default is it.empty}

    def read_record(given: dict[str, object]) -> object:
        fields = _fields(readers, required, given)
        if len(fields) < len(given) and not ignore_unknown:
            unknown = next(name for name in given if name not in fields)
            raise ShapeError(N_("There is no such field.")).under(unknown)
        return kind(**fields)

    return read_record


def _fields(readers: dict[str, _Reader], required: set[str], given: object) -> dict[str, Any]:
    fields, values = {}, _as(dict, given)
    for name, read_field in readers.items():
        try:
            if name in values:
                fields[name] = read_field(values[name])
            elif name in required:
                raise ShapeError(N_("It is missing."))
        except ShapeError as error:
            raise error.under(name) from None
    return fields


def _as(kind: type[T], given: object) -> T:
    if isinstance(given, kind):
        return given
    raise _wrong(given)


def _wrong(given: object) -> ShapeError:
    return ShapeError(N_("It cannot be {value}."), _spelled(given))


def _spelled(given: object) -> str:
    brackets: dict[type, str] = {list: "[…]", dict: "{…}"}
    return brackets.get(type(given)) or quoted(json.dumps(given, default=repr))
