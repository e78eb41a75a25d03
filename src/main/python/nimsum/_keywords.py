"""Checks the types of keywords, and turns them into values for JSON. What they mean is checked by the jar."""

from __future__ import annotations

import math
import operator
import os
import reprlib
from collections.abc import Iterable, Mapping, Set
from numbers import Real
from typing import Any, TypeVar, Union

Files = Mapping[str, Union[str, os.PathLike[str]]]
T = TypeVar("T")

_LARGEST_INT = 2**31 - 1


def labels(moves: str | None, add: str | Iterable[str], no_grundy: bool, max_moves: int | None) -> dict[str, Any]:
    if moves not in (None, "none", "one", "all"):
        raise ValueError(f"moves is {reprlib.repr(moves)}; expected 'none', 'one' or 'all'. To grade, use move")
    return {
        "moves": moves,
        **names(add=add),
        "no_grundy": bool(no_grundy),
        "max_moves": limit("max_moves", max_moves, _LARGEST_INT),
    }


def texts(**keywords: str | None) -> dict[str, str | None]:
    for keyword, value in keywords.items():
        if value is not None and not isinstance(value, str):
            raise TypeError(f"{keyword} is {reprlib.repr(value)}; expected a str")
    return keywords


def names(**keywords: str | Iterable[str] | None) -> dict[str, list[str] | None]:
    """Each is a list, or one text with commas as on the command line."""
    return {keyword: None if value is None else _names(keyword, value) for keyword, value in keywords.items()}


def _names(keyword: str, value: str | Iterable[str]) -> list[str]:
    if isinstance(value, str):
        return value.split(",")
    # A Column of Spark only pretends to be iterable.
    if hasattr(type(value), "__len__") or hasattr(type(value), "__next__"):
        items = list(value)
        is_shuffled = keyword.endswith("_columns") and isinstance(value, Set)
        if all(isinstance(item, str) for item in items) and not is_shuffled:
            return items
    raise TypeError(f"{keyword} is {reprlib.repr(value)}; expected a list of names")


def choice(keyword: str, value: T, choices: tuple[T, ...]) -> T:
    if not any(type(value) is type(each) and value == each for each in choices):
        expected = " or ".join(repr(each) for each in choices if each is not None)
        raise ValueError(f"{keyword} is {reprlib.repr(value)}; expected {expected}")
    return value


def real(keyword: str, value: float | None) -> float | None:
    if value is not None and not (isinstance(value, Real) and math.isfinite(value)):
        raise ValueError(f"{keyword} is {reprlib.repr(value)}; expected a number")
    return None if value is None else float(value)


def limit(keyword: str, value: int | None, largest: int = 2**63 - 1) -> int | None:
    if value is None:
        return None
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{keyword} is {value!r}; expected an int")
    if not 1 <= value <= largest:
        raise ValueError(f"{keyword} is {value}, which is too {'small' if value < 1 else 'large'}")
    return operator.index(value)
