"""Giving a seat another name, wherever a game holds it."""

from typing import Any, TypeVar

import msgspec

T = TypeVar("T")


def renamed(value: T, old: str, new: str) -> T:
    """A copy in which every string that is `old`, as a value or a key, is `new`."""
    found: Any = value
    if isinstance(value, str):
        found = new if value == old else value
    elif isinstance(value, msgspec.Struct):
        found = type(value)(**{name: renamed(getattr(value, name), old, new) for name in value.__struct_fields__})
    elif isinstance(value, dict):
        found = {renamed(key, old, new): renamed(each, old, new) for key, each in value.items()}
    elif type(value) in (list, tuple, set, frozenset):
        found = type(found)(renamed(each, old, new) for each in found)
    result: T = found
    return result
