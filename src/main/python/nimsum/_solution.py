"""What `nimsum.solve` returns."""

from __future__ import annotations

from itertools import repeat
from typing import Any, Literal, NamedTuple


class LegalMove(NamedTuple):
    """A move, the piles after it (None on a board, where the move is the board), and whether it wins."""

    move: str
    piles: tuple[int, ...] | None
    wins: bool


class Solution(NamedTuple):
    """The labels of one position. One that was not asked for, or that the game does not have, is None."""

    winner: Literal["first", "second"]
    grundy: int | None = None
    move: str | None = None
    move_pile: int | None = None
    move_take: int | None = None
    moves: tuple[str, ...] | None = None
    moves_truncated: bool | None = None
    winning_count: int | None = None
    legal_count: int | None = None
    legal_moves: tuple[LegalMove, ...] | None = None
    legal_moves_truncated: bool | None = None
    plies: int | None = None
    grade: Literal["optimal", "lost", "blunder", "illegal", "malformed_output"] | None = None

    def __repr__(self) -> str:
        shown = (f"{name}={value!r}" for name, value in zip(self._fields, self) if value is not None)
        return f"Solution({', '.join(shown)})"


def solutions(names: list[str], cells: list[Any]) -> list[Solution]:
    """Takes the cells row after row. It works by columns, so that no Python code runs for a row unless it has lists."""
    columns: dict[str, Any] = {name: cells[place :: len(names)] for place, name in enumerate(names)}
    if "moves" in columns:
        columns["moves"] = map(_frozen, columns["moves"])
    if "legal_moves" in columns:
        columns["legal_moves"] = map(_legal_moves, columns["legal_moves"])
    rows = zip(*map(columns.get, Solution._fields, repeat(repeat(None))))
    return list(map(tuple.__new__, repeat(Solution), rows))


def _frozen(items: list[Any] | None) -> tuple[Any, ...] | None:
    return None if items is None else tuple(items)


def _legal_moves(moves: list[dict[str, Any]] | None) -> tuple[LegalMove, ...] | None:
    if moves is None:
        return None
    return tuple(LegalMove(move["move"], _frozen(move["piles"]), move["wins"]) for move in moves)
