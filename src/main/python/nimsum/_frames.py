"""`nimsum.label` and `nimsum.grade`: more columns for a PySpark DataFrame. The jar plans and does all the work."""

from __future__ import annotations

import json
import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal

from nimsum import _keywords as checked
from nimsum._keywords import Files
from nimsum._rules import Rules
from nimsum._session import digest, plan

if TYPE_CHECKING:
    from pyspark.sql import DataFrame


def label(
    df: DataFrame,
    *,
    variant: str | None = None,
    variant_column: str | None = None,
    params_column: str | None = None,
    piles_column: str | None = None,
    pile_columns: str | Iterable[str] | None = None,
    thousands: str | None = None,
    keep: str | Iterable[str] | None = None,
    moves: Literal["none", "one", "all"] | None = None,
    add: str | Iterable[str] = (),
    no_grundy: bool = False,
    max_moves: int | None = None,
    on_reject: Literal["fail", "keep"] = "fail",
    game: Files | None = None,
    graph: Files | None = None,
    max_table: int | None = None,
    max_positions: int | None = None,
) -> DataFrame:
    """Gives a DataFrame, batch or streaming, the columns of the label job: `winner`, `grundy` and more.

    Args:
        df: It has the piles or a board, and the game, under their usual names or as named below. A name such as
            "extra_info.piles" is a field of a struct or of a JSON object.
        variant: The game of every row, such as "nim" or "subtraction:{L}..{R}".
        variant_column: The column that names each row's game.
        params_column: The column with each game's parameters.
        piles_column: The one column that lists all piles.
        pile_columns: A column for each pile, in order.
        thousands: The character that groups the digits of a pile.
        keep: The only columns of the input to keep.
        moves: The winning moves to add: "none" (the default), "one" or "all".
        add: More labels: "winning_count", "legal_count", "legal_moves" or "plies".
        no_grundy: Leaves out the Grundy value. A game that needs a search is then solved far sooner.
        max_moves: The most moves to list for one position.
        on_reject: A bad row fails the action that reaches it. With "keep" it has no labels, but a `reject_reason`.
        game: Games of your own, as a dict from name to rule file.
        graph: The games "graph:NAME", as a dict from name to a CSV file of edges.
        max_table: The largest pile to compute in a game whose values have no proved period.
        max_positions: The most positions that a search may keep in memory.

    Raises:
        ValueError: A keyword or a rule file is bad, or a column is missing.
    """
    return _apply(
        df,
        "label",
        on_reject,
        Rules.of(game, graph, max_table, max_positions),
        **checked.texts(
            variant=variant,
            variant_column=variant_column,
            params_column=params_column,
            piles_column=piles_column,
            thousands=thousands,
        ),
        **checked.names(pile_columns=pile_columns, keep=keep),
        **checked.labels(moves, add, no_grundy, max_moves),
    )


def grade(
    df: DataFrame,
    move: str | None = None,
    *,
    move_column: str | None = None,
    move_take_column: str | None = None,
    move_pile_column: str | None = None,
    pile_base: Literal[0, 1] | None = None,
    after_columns: str | Iterable[str] | None = None,
    winner_column: str | None = None,
    threshold: float | None = None,
    words: str | None = None,
    grundy_column: str | None = None,
    answer_column: str | None = None,
    answer_pattern: str | None = None,
    variant: str | None = None,
    variant_column: str | None = None,
    params_column: str | None = None,
    piles_column: str | None = None,
    pile_columns: str | Iterable[str] | None = None,
    thousands: str | None = None,
    on_reject: Literal["fail", "keep"] = "fail",
    game: Files | None = None,
    graph: Files | None = None,
    max_table: int | None = None,
    max_positions: int | None = None,
) -> DataFrame:
    """Adds the column `grade` to a DataFrame, batch or streaming, whose rows have a position and an answer.

    A move is "optimal", "lost", "blunder", "illegal" or "malformed_output". An answer with no move is "correct",
    "wrong_answer", "missing_answer" or "malformed_output". The keywords from `variant` on are those of `label`.

    Args:
        df: The positions and the answers.
        move: The column of moves: text such as "2:1", the position after it, or null for no move.
        move_column: The same, under the verify job's name.
        move_take_column: The column with the number of stones taken.
        move_pile_column: The column with the pile that they are taken from.
        pile_base: The number of the first pile, in `move_pile_column` or `answer_pattern`.
        after_columns: The columns with the position after the move.
        winner_column: The column of winners.
        threshold: The winner is a score, and this or more means that the first player wins.
        words: How answers say that the first or the second player wins, such as "Alice,Bob".
        grundy_column: The column of Grundy values.
        answer_column: The column of free text, in which `answer_pattern` finds the answer.
        answer_pattern: A regular expression with groups named winner, grundy, move, pile or take.

    Raises:
        ValueError: A keyword or a rule file is bad, or a column is missing. A bad answer is only a grade.
    """
    if move is not None and move_column is not None:
        raise ValueError("move and move_column are the same; give one")
    return _apply(
        df,
        "grade",
        on_reject,
        Rules.of(game, graph, max_table, max_positions),
        pile_base=checked.choice("pile_base", pile_base, (None, 0, 1)),
        threshold=checked.real("threshold", threshold),
        **checked.texts(
            move_column=move_column if move is None else checked.texts(move=move)["move"],
            move_take_column=move_take_column,
            move_pile_column=move_pile_column,
            winner_column=winner_column,
            words=words,
            grundy_column=grundy_column,
            answer_column=answer_column,
            answer_pattern=answer_pattern,
            variant=variant,
            variant_column=variant_column,
            params_column=params_column,
            piles_column=piles_column,
            thousands=thousands,
        ),
        **checked.names(pile_columns=pile_columns, after_columns=after_columns),
    )


def _apply(df: DataFrame, command: str, on_reject: str, rules: Rules, **options: Any) -> DataFrame:
    if not hasattr(type(df), "selectExpr"):
        raise TypeError(
            f"df is a {type(df).__module__}.{type(df).__name__}; expected a PySpark DataFrame."
            " Without Spark, use nimsum.solve"
        )
    games = rules.as_json()
    reply = plan(
        df.sparkSession,
        {
            "client": "python",
            "command": command,
            "columns": [{"name": field.name, "type": field.dataType.json()} for field in df.schema.fields],
            "on_reject": checked.choice("on_reject", on_reject, ("fail", "keep")),
            "rules_digest": digest(json.dumps(games)) if any(rules) else None,
            **games,
            **options,
        },
    )
    if "error" in reply:
        raise ValueError(reply["error"])
    for warning in reply["warnings"]:
        warnings.warn(warning, stacklevel=3)
    for step in reply["steps"]:
        df = {"toDF": df.toDF, "selectExpr": df.selectExpr}[step["method"]](*step["arguments"])
    return df
