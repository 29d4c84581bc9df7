"""From the native module's JSON to the result classes."""

from dataclasses import is_dataclass
from functools import cache
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

T = TypeVar("T")


@cache
def _fields(kind: type) -> dict[str, Any]:
    return get_type_hints(kind)


def _value(hint: Any, value: Any) -> Any:
    if isinstance(value, list):
        return get_origin(hint)(_value(get_args(hint)[0], item) for item in value)
    if isinstance(value, dict):
        return decode(hint if is_dataclass(hint) else get_args(hint)[0], value)  # type: ignore[arg-type]
    return value


def decode(kind: type[T], fields: dict[str, Any]) -> T:
    """An instance of the dataclass `kind`. A field that the JSON leaves out is None."""
    owner: type = kind
    return kind(**{name: _value(hint, fields.get(name)) for name, hint in _fields(owner).items()})
