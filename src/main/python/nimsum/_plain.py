"""Turns what users pass, from any array library, into values for JSON, without rounding anything."""

from __future__ import annotations

import reprlib
from collections.abc import Iterable, Mapping, Set
from decimal import Decimal
from functools import lru_cache
from itertools import chain
from typing import Any

_DOUBLE_BITS = 53
_BITS_OF_FLOATS = {"float32": 24, "float16": 11, "bfloat16": 8}
_LONGEST_INT_BITS = 200


def plain(value: Any, depth: int, bits: int = _DOUBLE_BITS) -> Any:
    """An int, a str, None for what is missing, or lists of those up to this depth.

    Anything else becomes {"bad": WHY}, which is an error as a pile and a grade as a move. A float
    counts as an int if it is whole, and small enough for its `bits` to tell it from its neighbours.
    """
    kind = type(value)
    if kind is list or kind is tuple:
        if depth == 0:
            return _bad(value, "is a list, not a number")
        if _are_plain(value, depth):
            return value
        return [plain(item, depth - 1, bits) for item in value]
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, int) and kind is not bool:
        # Python refuses to print the longest.
        return value if value.bit_length() < _LONGEST_INT_BITS else {"bad": "is far beyond the limit, 2^63-1"}
    if isinstance(value, float):
        if value != value:
            return None
        if not value.is_integer():
            return _bad(float(value), "is not a whole number")
        if abs(value) >= 2**bits:
            return _bad(float(value), f"is a float of 2^{bits} or more, so it may have been rounded; use integers")
        return int(value)
    if isinstance(value, Decimal) and value.is_finite() and value == value.to_integral_value():
        # Clamped, since an exponent can make an int of any length.
        return plain(int(max(-(2**_LONGEST_INT_BITS), min(value, 2**_LONGEST_INT_BITS))), depth)
    if kind.__name__ == "NAType":
        return None
    unwrap = getattr(kind, "tolist", None) or getattr(kind, "to_pylist", None) or getattr(kind, "as_py", None)
    # numpy's long doubles stay as they are.
    if unwrap and type(unwrapped := unwrap(value)) is not kind:
        return plain(unwrapped, depth, _bits_of(getattr(value, "dtype", None)))
    if depth > 0 and _is_sequence(value):
        return plain(list(value), depth, _bits_of(getattr(value, "dtype", None)))
    return _bad(value, "is not a whole number")


def _are_plain(items: Iterable[Any], depth: int) -> bool:
    """Says so for the usual cases, with no Python code for each item."""
    kinds = set(map(type, items))
    if depth > 1 and kinds <= {list, tuple}:
        return _are_plain(list(chain.from_iterable(items)), 1)
    if kinds == {int}:
        return max(map(int.bit_length, items)) < _LONGEST_INT_BITS
    return kinds <= {str, type(None)}


def _is_sequence(value: Any) -> bool:
    """A set has lost its equal piles, and a dict or a data frame would give its keys or columns."""
    return isinstance(value, Iterable) and not (
        isinstance(value, (Set, Mapping, bytes, bytearray)) or hasattr(type(value), "columns")
    )


@lru_cache(maxsize=64)
def _bits_of(dtype: Any) -> int:
    name = str(dtype).lower().removeprefix("torch.")
    return _BITS_OF_FLOATS.get(name, _DOUBLE_BITS)


def _bad(value: Any, why: str) -> dict[str, str]:
    try:
        return {"bad": f"{reprlib.repr(value)} {why}"}
    except ValueError:  # It holds an int that is too long to print.
        return {"bad": why}
