"""For .ci/checks/pipeline. Its first argument names the step."""

import json
import re
import subprocess
import sys
from collections.abc import Callable
from datetime import date, datetime, timezone
from decimal import Decimal
from pathlib import Path
from typing import Any

DAYS = [f"2026-03-0{day}" for day in range(1, 8)]
EMPTY_DAY, RERUN_DAY, MENDED_DAY = DAYS[3], DAYS[1], DAYS[4]
ROWS_A_DAY = 30_000
DELTA_BY_PATH = Path("delta-labels").resolve()
DELTA_FOLDERS = [str(DELTA_BY_PATH), "spark-warehouse/labels"]
COLUMNS = ["id", "date", "variant", "grundy", "note"]

# Each of three runs brings its own range of every column, into these four partitions.
TYPED_RUNS, TYPED_ROWS, TAGS = 3, 80_000, ["a/b=c %41", "plain", "?#+", None]
TYPED_DELTA = Path("delta-typed").resolve()
FILTERS: list[tuple[str, str, Any]] = [
    ("id", "=", TYPED_ROWS),
    ("id", "<=", TYPED_ROWS - 1),
    ("grundy", ">=", 20),
    ("ratio", "<", 10.0),
    ("price", ">", Decimal("1599.99")),
    ("day", "=", date(2026, 3, 2)),
    ("instant", ">=", datetime(2026, 3, 1, 0, 0, 0, 2 * TYPED_ROWS - 1, timezone.utc)),
    ("name", "=", "1" + "ü" * 40 + str(2 * TYPED_ROWS - 1)),
    ("tag", "=", TAGS[0]),
    ("sparse", "is null", None),
]


def ids(day: str) -> range:
    first = DAYS.index(day) * ROWS_A_DAY
    return range(first, first if day == EMPTY_DAY else first + ROWS_A_DAY)


def write_input() -> None:
    """Every thousandth row of one day has a pile with a stray minus sign. The last day has a new column."""
    import duckdb

    for day in set(DAYS) - {EMPTY_DAY}:
        Path(f"positions/date={day}").mkdir(parents=True)
        sign = "if(i % 1000 = 0, -1, 1)" if day == MENDED_DAY else "1"
        note = ", 'late' note" if day == DAYS[-1] else ""
        duckdb.sql(f"""
            COPY (SELECT i::INT id, if(i % 3 = 0, 'staircase', 'nim') variant, [(1 + i % 7) * {sign}, i % 5] piles{note}
                  FROM range({ids(day).start}, {ids(day).stop}) r(i))
            TO 'positions/date={day}/0.parquet'""")
    for run in range(TYPED_RUNS):
        duckdb.sql(f"""
            COPY (SELECT i id, 'nim' variant, [{run} * 10 + i % 10] piles,
                    {str(TAGS).replace("None", "NULL")}[1 + i % 4] tag,
                    CASE i WHEN 4 THEN 'nan' WHEN 5 THEN 'inf' ELSE i / 8 END::DOUBLE ratio,
                    (i / 100)::DECIMAL(9, 2) price, DATE '2026-03-01' + {run} "day",
                    TIMESTAMPTZ '2026-03-01 00:00:00Z' + to_microseconds(i) instant,
                    {run} || repeat('ü', 40) || i "name",
                    if({run} = 1 AND i % 3 = 0, NULL, i) sparse, {{'x': i, 'tags': ['t' || i % 3]}} point
                  FROM range({run * TYPED_ROWS}, {(run + 1) * TYPED_ROWS}) r(i))
            TO 'typed-{run}.parquet'""")


def play(nimsum: Callable[[list[str]], int], output: list[str], rejects: str) -> None:
    """`rejects` is the folder in which this output keeps them."""

    def label(code: int, *options: str) -> Any:
        arguments = ["label", *output, "--summary=summary.json", *options]
        assert nimsum(arguments) == code, arguments
        summary = json.loads(Path("summary.json").read_text())
        assert summary["engine"] == "columnar", summary
        return summary

    for day in DAYS + [RERUN_DAY, EMPTY_DAY]:
        options = ["--input=positions", f"--where=date={day}", "--allow-empty", "--mode=replace"]
        summary = label(3 if day == MENDED_DAY else 0, *options)
        assert summary["rows_read"] == len(ids(day)) and summary["nimsum_version"], summary
    mended = Path("mended.jsonl")
    mended.write_text("".join(file.read_text().replace("[-", "[") for file in Path(rejects).glob("*.jsonl")))
    for added in ROWS_A_DAY // 1000, 0:
        assert label(0, f"--input={mended}", "--mode=append")["rows_labeled"] == added
    assert not list(Path(rejects).glob("*.jsonl"))
    assert label(0, "--input=positions", "--mode=append")["files_skipped"] == len(DAYS) - 1


def check(reader: str, rows: Any) -> None:
    """Takes a pandas or Polars frame, or an Arrow table."""
    cells = [rows[name] for name in COLUMNS]
    cells = [cell.to_pylist() if hasattr(cell, "to_pylist") else list(cell) for cell in cells]
    found = sorted((id, str(day)[:10], variant, grundy) for id, day, variant, grundy, _ in zip(*cells))
    assert cells[-1].count("late") == ROWS_A_DAY, f"{reader} misses the new column"
    expected = [
        (id, day, "nim", (1 + id % 7) ^ (id % 5)) if id % 3 else (id, day, "staircase", 1 + id % 7)
        for day in DAYS
        for id in ids(day)
    ]
    assert found == expected, f"{reader} finds {len(found)} rows, not {len(expected)}: {found[:3]}"
    print(f"ok: {reader} finds each of {len(found):,} rows once")


def check_skipping(reader: str, scan: Callable[[str, str, Any], tuple[int, Any]], whole: Any) -> None:
    """`scan` gives the number of files that it opens for a filter, and their matching rows."""
    import duckdb

    names = "id, tag, piles, ratio, price, day, epoch_us(instant), name, sparse, point, grundy"
    source = "(SELECT *, piles[1] grundy FROM 'typed-*.parquet')"
    duckdb.register("whole", whole)
    assert len(whole) == TYPED_RUNS * TYPED_ROWS, f"{reader} finds {len(whole)} rows"
    wrong = duckdb.sql(f"SELECT {names} FROM whole EXCEPT ALL SELECT {names} FROM {source} LIMIT 3").fetchall()
    assert not wrong, f"{reader} finds {wrong}"
    for column, relation, value in FILTERS:
        condition, values = f'"{column}" {relation}' + ("" if value is None else " ?"), [value][: value is not None]
        expected = duckdb.execute(f"SELECT id FROM {source} WHERE {condition} ORDER BY id", values).fetchall()
        files, rows = scan(column, relation, value)
        assert expected and sorted(rows["id"].to_pylist()) == [id for (id,) in expected], f"{reader}: {condition}"
        assert files < TYPED_RUNS * len(TAGS), f"{reader} opens {files} files for {condition}"
    print(f"ok: {reader} skips files for each of {len(FILTERS)} filters, and loses no row")


def as_documented(library: str, **names: object) -> Any:
    """Runs the block of docs/reference/reading.md that starts with this text, and returns its `rows`."""
    page = (Path(__file__).parent.parent / "docs/reference/reading.md").read_text()
    (block,) = (code for code in re.findall(r"```python\n(.*?)```", page, re.S) if code.startswith(library))
    exec(block, names)
    return names["rows"]


def play_folder(launcher: str) -> None:
    play(lambda arguments: subprocess.call([launcher, *arguments]), ["--output=labels"], "labels/_rejects")
    assert len(list(Path("labels/_runs").iterdir())) == len(DAYS) + 3


def play_tables() -> None:
    """All runs share this JVM, since each would take longer to start Spark SQL than to work."""
    from pyspark.sql import SparkSession

    spark = SparkSession.builder.getOrCreate()

    def nimsum(arguments: list[str]) -> Any:
        array = spark.sparkContext._gateway.new_array(spark._jvm.String, len(arguments))
        for index, argument in enumerate(arguments):
            array[index] = argument
        return spark._jvm.dev.nimsum.cli.Main.run(array)

    for number, table in enumerate(["lake.games.labels", "labels", f"delta.`{DELTA_BY_PATH}`"]):
        spark.conf.set("spark.sql.sources.default", "delta" if table == "labels" else "parquet")
        play(nimsum, [f"--output-table={table}", f"--rejects=rejects-{number}"], f"rejects-{number}")
        check(f"Spark in {table}", spark.table(table).select(COLUMNS).toPandas())
    for table in "lake.games.typed", f"delta.`{TYPED_DELTA}`":
        for run in range(TYPED_RUNS):
            options = [f"--input=typed-{run}.parquet", "--partition-by=tag", "--mode=append", "--fail-fast"]
            assert nimsum(["label", f"--output-table={table}", "--summary=summary.json", *options]) == 0
            assert json.loads(Path("summary.json").read_text())["engine"] == "columnar"
    check("Spark in the folder", as_documented("rows = spark", spark=spark).select(COLUMNS).toPandas())


def read_folder() -> None:
    for library in "duckdb", "pyarrow", "pandas", "polars":
        check(f"{library} in the folder", as_documented(f"import {library}"))
    check("datasets in the folder", as_documented("import datasets").with_format("arrow")[:])


def read_delta() -> None:
    import deltalake
    import duckdb
    import polars
    import pyarrow.compute
    from pyarrow.parquet import filters_to_expression

    typed = deltalake.DeltaTable(TYPED_DELTA).to_pyarrow_dataset()

    def scan(column: str, relation: str, value: Any) -> tuple[int, Any]:
        wanted = (
            pyarrow.compute.field(column).is_null()
            if value is None
            else filters_to_expression([(column, relation, value)])
        )
        return len(list(typed.get_fragments(wanted))), typed.to_table(["id"], wanted)

    check_skipping("delta-rs", scan, typed.to_table())
    for folder in DELTA_FOLDERS:
        table = deltalake.DeltaTable(folder)
        check(f"DuckDB in {folder}", duckdb.from_arrow(table.to_pyarrow_dataset()).df())
        check(f"pandas in {folder}", table.to_pandas())
        check(f"Polars in {folder}", polars.read_delta(folder))


def read_iceberg() -> None:
    import polars
    from pyiceberg import expressions
    from pyiceberg.table import StaticTable

    typed = StaticTable.from_metadata(str(Path("lake/games/typed").resolve()))
    relations: dict[str, Any] = {
        "=": expressions.EqualTo,
        "<": expressions.LessThan,
        "<=": expressions.LessThanOrEqual,
        ">": expressions.GreaterThan,
        ">=": expressions.GreaterThanOrEqual,
        "is null": lambda column, _: expressions.IsNull(column),
    }

    def scan(column: str, relation: str, value: Any) -> tuple[int, Any]:
        rows = typed.scan(relations[relation](column, value), selected_fields=("id",))
        return len(list(rows.plan_files())), rows.to_arrow()

    check_skipping("PyIceberg", scan, typed.scan().to_arrow())
    table = StaticTable.from_metadata(str(Path("lake/games/labels").resolve()))
    check("DuckDB in Iceberg", table.scan().to_duckdb("labels").sql("FROM labels").df())
    check("pandas in Iceberg", table.scan().to_pandas())
    check("Polars in Iceberg", polars.scan_iceberg(table).collect())


globals()[sys.argv[1]](*sys.argv[2:])
