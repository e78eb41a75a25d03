"""`nimsum.solve`: labels and grades for one position or a list of them, with no Spark."""

from __future__ import annotations

import json
import reprlib
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypedDict, overload

from nimsum._keywords import Files, labels
from nimsum._plain import plain
from nimsum._process import ask
from nimsum._rules import Rules
from nimsum._solution import Solution, solutions

if TYPE_CHECKING:
    from typing_extensions import Unpack

# A request is held whole in Java's heap, and keeps other threads waiting.
_MOST_POSITIONS = 2048
_MOST_BYTES = 1 << 20

_LISTS = (list, tuple)
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class _NotGiven:
    def __repr__(self) -> str:
        return "..."


_NO_GRADING = _NotGiven()


class _Keywords(TypedDict, total=False):
    params: Any
    move: Any
    moves: Literal["none", "one", "all"] | None
    add: str | Iterable[str]
    no_grundy: bool
    max_moves: int | None
    game: Files | None
    graph: Files | None
    max_table: int | None
    max_positions: int | None


@overload
def solve(  # type: ignore[overload-overlap]  # A str is a sequence of str.
    variant: str, position: str | Sequence[int], **keywords: Unpack[_Keywords]
) -> Solution: ...
@overload
def solve(
    variant: str | Iterable[str], position: Sequence[str | Iterable[Any]], **keywords: Unpack[_Keywords]
) -> list[Solution]: ...
@overload
def solve(variant: str | Iterable[str], position: Any, **keywords: Unpack[_Keywords]) -> Any: ...
def solve(
    variant: str | Iterable[str],
    position: Any,
    *,
    params: Any = None,
    move: Any = _NO_GRADING,
    moves: Literal["none", "one", "all"] | None = None,
    add: str | Iterable[str] = (),
    no_grundy: bool = False,
    max_moves: int | None = None,
    game: Files | None = None,
    graph: Files | None = None,
    max_table: int | None = None,
    max_positions: int | None = None,
) -> Solution | list[Solution]:
    """Solves a position, or each of a list, and grades a move for it.

    >>> solve("nim", [3, 4, 5]).winner
    'first'
    >>> [solution.grade for solution in solve("nim", [[1, 2], [1, 3]], move=["2:1", [1, 0]])]
    ['optimal', 'blunder']

    Args:
        variant: The game, such as "nim" or "subtraction:2,5"; or one for each position.
        position: Piles, or the text of a board. A list whose items are not numbers is a list of
            positions, and gives a list. So is an empty one.
        params: Those of the game, such as "2,5" or [2, 5]; or a text, list or None for each position.
        move: The move to grade: text such as "2:1", the position after it, or None for no move.
            With a list of positions, one for each.
        moves: The winning moves to find: "none", "one" (the default) or "all".
        add: More labels: "winning_count", "legal_count", "legal_moves" or "plies".
        no_grundy: Leaves out the Grundy value. A game that needs a search is then solved far sooner.
        max_moves: The most moves to list for one position.
        game: Games of your own, as a dict from name to rule file.
        graph: The games "graph:NAME", as a dict from name to a CSV file of edges.
        max_table: The largest pile to compute in a game whose values have no proved period.
        max_positions: The most positions that a search may keep in memory.

    Raises:
        ValueError: A position, keyword or rule file is bad. A bad move is only a grade.
        RuntimeError: Java is missing, or its process has died.
    """
    rules = Rules.of(game, graph, max_table, max_positions)
    shared = labels(moves, add, no_grundy, max_moves)
    positions, is_list = _positions(position)
    each = {"position": positions}
    if move is not _NO_GRADING:
        each["move"] = _one_for_each("move", plain(move, 2), positions) if is_list else [plain(move, 1)]
    for keyword, value in ("variant", _variant(variant)), ("params", _params(params, isinstance(variant, str))):
        if not isinstance(value, _LISTS):
            shared[keyword] = value
        elif is_list:
            each[keyword] = _one_for_each(keyword, value, positions)
        else:
            raise ValueError(f"{keyword} is a list with one for each position, but the position is not in a list")

    solved: list[Solution] = []
    for first in range(0, len(positions), _MOST_POSITIONS):
        for fields in _requests(shared, each, first, min(first + _MOST_POSITIONS, len(positions))):
            answer = ask(rules, fields)
            if "cells" not in answer:
                raise ValueError(answer["error"])
            solved += solutions(answer["names"], answer["cells"])
            if "error" in answer:
                raise ValueError((f"position at index {len(solved)}: " if is_list else "") + answer["error"])
    return solved if is_list else solved[0]


def _requests(shared: dict[str, Any], each: dict[str, Sequence[Any]], start: int, end: int) -> Iterator[str]:
    fields = _encode({**shared, **{keyword: values[start:end] for keyword, values in each.items()}})
    if len(fields) <= _MOST_BYTES or end - start == 1:
        yield fields[1:-1]
        return
    step = max(1, (end - start) * _MOST_BYTES // len(fields) // 2)
    del fields
    for first in range(start, end, step):
        yield from _requests(shared, each, first, min(first + step, end))


def _positions(position: Any) -> tuple[Sequence[Any], bool]:
    """Also says whether they came as a list."""
    given = plain(position, 2)
    if isinstance(given, str):
        return [given], False
    if not isinstance(given, _LISTS):
        raise TypeError(
            f"the position is {reprlib.repr(position)}; expected piles such as [3, 4, 5], the text of a board,"
            " or a list or array of positions"
        )
    is_list = not given or any(isinstance(item, (str, list, tuple)) for item in given)
    return (given, True) if is_list else ([given], False)


def _one_for_each(keyword: str, values: Any, positions: Sequence[Any]) -> Sequence[Any]:
    if not isinstance(values, _LISTS):
        raise TypeError(f"with a list of positions, {keyword} is a list with one for each")
    if len(values) != len(positions):
        raise ValueError(f"{keyword} has length {len(values)}, but the list of positions has {len(positions)}")
    return values


def _variant(variant: Any) -> Any:
    given = plain(variant, 1)
    if not isinstance(given, (str, list, tuple)):
        raise TypeError(f"the variant is {reprlib.repr(variant)}; expected a name such as 'nim', or a list of names")
    return given


def _params(params: Any, is_one_variant: bool) -> str | list[str | None] | None:
    given = plain(params, 2)
    if not isinstance(given, _LISTS):
        return _params_text(given)
    if not given or not all(isinstance(item, int) for item in given):
        return [_params_text(item) for item in given]
    if is_one_variant and isinstance(params, (list, tuple, range)):
        return _params_text(given)
    raise ValueError(
        f"params {reprlib.repr(given)} may be the same for all positions, or one number for each;"
        " give one text such as '2,5', or a text for each"
    )


def _params_text(params: Any) -> str | None:
    if params is None or isinstance(params, str):
        return params
    numbers = params if isinstance(params, _LISTS) else [params]
    for number in numbers:
        if not isinstance(number, int):
            why = number["bad"] if isinstance(number, dict) else f"{number!r} is not a number"
            raise ValueError(f"params: {why}; expected text such as '2,5', or a list of numbers")
    return ",".join(map(str, numbers))
