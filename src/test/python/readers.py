"""Labels what real tools write, and reads each result back with all of them.

Usage: readers.py FOLDER [CASE-PATTERN]; .ci/checks/readers installs what it needs.
"""

import datetime
import decimal
import functools
import re
import subprocess
import sys
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb
import fastparquet
import numpy as np
import pandas as pd
import polars as pl
import polars.testing
import pyarrow as pa
import pyarrow.parquet as pq

SCRATCH = Path(sys.argv[1])
SMALL, LARGE = 50, 140_000
ONE, SEVERAL = ["nim"], ["nim", "staircase", "subtraction:2,5"]

# fastparquet cannot write the strings of pandas 3.
pd.options.future.infer_string = False
duck = duckdb.connect(config={"autoinstall_known_extensions": False})

TableWriter = Callable[[pa.Table, Path], object]
InputWriter = Callable[[Path], object]
Check = Callable[[Path, Path], object]


@dataclass
class Case:
    """A job on the input that `write` puts into a folder. `check` gets both paths."""

    name: str
    write: InputWriter
    check: Check
    options: tuple[str, ...] = ()
    ending: str = ""

    @property
    def input(self) -> Path:
        return SCRATCH / self.name / "in"

    @property
    def output(self) -> Path:
        return SCRATCH / self.name / ("out" + self.ending)


def files(path: Path) -> list[str]:
    return [str(file) for file in sorted(path.rglob("*.parquet"))] or [str(path)]


# The readers, each as its users call it.


def by_pyarrow(path: Path) -> pa.Table:
    return pq.read_table(path)


def by_pandas(path: Path) -> pd.DataFrame:
    return pd.read_parquet(path, engine="pyarrow")


def by_fastparquet(path: Path) -> pd.DataFrame:
    data = fastparquet.ParquetFile(files(path), root=str(path) if path.is_dir() else False)
    # Under pandas 3 it fills any stored index with garbage, in its own files too.
    index = [c for c in data.pandas_metadata.get("index_columns", []) if isinstance(c, str)]
    return data.to_pandas(index=False).set_index(index) if index else data.to_pandas()


def by_polars(path: Path) -> pl.DataFrame:
    return pl.read_parquet(files(path), hive_partitioning=path.is_dir())


def by_duckdb(path: Path) -> duckdb.DuckDBPyRelation:
    return duck.read_parquet(files(path), hive_partitioning=True)


def by_datasets(path: Path) -> tuple[Any, object]:
    """Runs the manual's call. Returns its rows, and the folder that must be kept with them."""
    page = Path("docs/reference/reading.md").read_text()
    (call,) = re.findall(r"```python\n(import datasets.*?)```", page, re.S)
    names: dict[str, Any] = {}
    exec(call.replace('"labels"', repr(str(path))), names)
    return names["rows"], names["folder"]


def by_spark(path: Path) -> pa.Table:
    return pq.read_table(f"{path}.by-spark")


def from_frame(frame: pd.DataFrame, schema: pa.Schema) -> pa.Table:
    return pa.table({f.name: pa.array(frame[f.name], f.type, from_pandas=True) for f in schema})


AS_ARROW: dict[str, Callable[[Path, pa.Schema], pa.Table]] = {
    "pyarrow": lambda path, schema: by_pyarrow(path),
    "pandas": lambda path, schema: from_frame(by_pandas(path).astype({"variant": str}), schema),
    "fastparquet": lambda path, schema: from_frame(
        by_fastparquet(path).astype({"variant": str}), schema
    ),
    "Polars": lambda path, schema: by_polars(path).to_arrow(),
    "DuckDB": lambda path, schema: by_duckdb(path).to_arrow_table(),
    "datasets": lambda path, schema: by_datasets(path)[0].with_format("arrow")[:],
    "Spark": lambda path, schema: by_spark(path),
}


# Positions, with a column for each way in which nimsum encodes a page.


@functools.cache
def positions(rows: int, variants: tuple[str, ...], largest_pile: int) -> pa.Table:
    random = np.random.default_rng(rows)
    ids = np.arange(rows)
    offsets = np.concatenate([[0], np.cumsum(random.integers(1, 17, rows))])
    variant = random.choice(variants, rows)
    return pa.table(
        {
            "id": ids,
            "variant": variant,
            "piles": pa.ListArray.from_arrays(offsets, random.integers(0, largest_pile, offsets[-1])),
            "narrow": random.integers(0, 3000, rows, dtype=np.int32),
            "offset": 2**40 + random.integers(0, 250, rows),
            "signed": random.integers(-(2**62), 2**62, rows),
            "outgrowing": np.where(ids < rows * 0.98, ids % 7, ids * 1000),
            "sparse": pa.array(ids % 5, mask=ids % 1000 != 7),
            "real": pa.array(random.random(rows), mask=ids % 3 == 0),
            "flag": ids % 3 == 1,
            "few": pa.array(random.choice(["a", "bé", ""], rows), mask=ids % 11 == 0),
            "many": [f"row {i}" for i in ids],
        }
    )


def labeled(table: pa.Table) -> pa.Table:
    """The table with its labels, from the textbook formulas and a mex."""
    mex: list[int] = []
    for pile in range(49):
        options = {mex[pile - take] for take in (2, 5) if take <= pile}
        mex.append(min(set(range(3)) - options))
    assert mex[:42] == mex[7:]
    lists = table["piles"].combine_chunks()
    starts, piles = lists.offsets.to_numpy(), lists.values.to_numpy()
    counts = np.diff(starts)
    variant = np.repeat(table["variant"].to_numpy(), counts)
    step = np.arange(len(piles)) - np.repeat(starts[:-1], counts)
    values = np.select(
        [variant == "nim", variant == "staircase"],
        [piles, piles * (step % 2 == 0)],
        np.array(mex)[piles % 7],
    )
    grundy = np.bitwise_xor.reduceat(values, starts[:-1])
    names = pa.array([name.split(":")[0] for name in table["variant"].to_pylist()])
    return (
        table.set_column(1, "variant", names)
        .append_column("grundy", pa.array(grundy))
        .append_column("winner", pa.array(np.where(grundy == 0, "second", "first")))
    )


def write_with_fastparquet(table: pa.Table, file: Path, **options: object) -> None:
    text = dict.fromkeys(["variant", "few", "many"], object)
    frame = table.to_pandas().astype({"sparse": "Int64", **text})
    frame["piles"] = [" ".join(map(str, piles)) for piles in table["piles"].to_pylist()]
    fastparquet.write(str(file), frame, **{"compression": "snappy", **options})


WRITERS: dict[str, TableWriter] = {
    "pyarrow": pq.write_table,
    "pandas": lambda table, file: table.to_pandas().astype({"sparse": "Int64"}).to_parquet(file),
    "polars": lambda table, file: pl.from_arrow(table).write_parquet(file, compression="snappy"),
    "fastparquet": write_with_fastparquet,
    "duckdb": lambda table, file: duck.from_arrow(table).write_parquet(str(file)),
}


def chunks(path: Path) -> Iterator[pq.ColumnChunkMetaData]:
    for file in files(path):
        footer = pq.read_metadata(file)
        for group in map(footer.row_group, range(footer.num_row_groups)):
            yield from map(group.column, range(group.num_columns))


def positions_case(
    name: str,
    writer: TableWriter,
    rows: int,
    variants: list[str],
    largest: int,
    *options: str,
    copies: bool = False,
    ending: str = "",
) -> Case:
    table = positions(rows, tuple(variants), largest)
    compact = "compact" in options

    def check(source: Path, result: Path) -> None:
        expected = labeled(table)
        for reader, read in AS_ARROW.items():
            if not (compact and reader == "fastparquet"):
                actual = read(result, expected.schema).select(expected.column_names)
                actual = actual.cast(expected.schema).sort_by("id")
                wrong = [c for c in expected.column_names if not actual[c].equals(expected[c])]
                assert not wrong, f"{reader} reads other values in {wrong}"
        encodings = {encoding for chunk in chunks(result) for encoding in chunk.encodings}
        newer = encodings - {"PLAIN", "PLAIN_DICTIONARY", "RLE_DICTIONARY", "RLE", "BIT_PACKED"}
        assert newer == ({"DELTA_BINARY_PACKED"} if compact else set()), encodings
        if copies:
            stored, written = (
                next(c.total_compressed_size for c in chunks(path) if c.path_in_schema == "narrow")
                for path in (source, result)
            )
            assert stored == written, "the input's chunks were not copied"

    return Case(
        f"positions-{name}", lambda folder: writer(table, folder / "a.parquet"), check, options, ending
    )


def positions_cases() -> Iterator[Case]:
    for name, writer in WRITERS.items():
        yield positions_case(f"{name}-small-one", writer, SMALL, ONE, 10**9, ending=".parquet")
        yield positions_case(f"{name}-small-several", writer, SMALL, SEVERAL, 100)
        yield positions_case(f"{name}-large-one", writer, LARGE, ONE, 100, copies=True)
        yield positions_case(f"{name}-large-several", writer, LARGE, SEVERAL, 10**9)

    def arrow(**options: object) -> TableWriter:
        return functools.partial(pq.write_table, **options)

    deltas = arrow(use_dictionary=False, column_encoding={"id": "DELTA_BINARY_PACKED"})
    lz4 = functools.partial(write_with_fastparquet, compression="lz4")
    yield positions_case("deltas-in", deltas, LARGE, ONE, 10**9, ending=".parquet")
    yield positions_case("version-2-pages", arrow(data_page_version="2.0"), LARGE, ONE, 10**6)
    yield positions_case("brotli", arrow(compression="brotli"), LARGE, ONE, 100, "--engine", "sql")
    yield positions_case("lz4", lz4, 5000, SEVERAL, 10**9, "--compression", "zstd")
    yield positions_case("compact", arrow(), LARGE, SEVERAL, 10**9, "--encodings", "compact")
    yield Case("replaced", lambda folder: write_nim(folder, 1), datasets_follows_a_rerun)


def write_nim(folder: Path, pile: int) -> None:
    pq.write_table(pa.table({"variant": ["nim"] * LARGE, "pile1": [pile] * LARGE}), folder / "a.parquet")


def datasets_follows_a_rerun(source: Path, result: Path) -> None:
    """The new result differs from the old one only in its values."""

    def read() -> tuple[set[str], set[int]]:
        rows, _folder = by_datasets(result)
        assert type(rows.data).__name__ == "MemoryMappedTable", "it is in memory"
        mapped = rows.map(lambda batch: {"copy": batch["grundy"]}, batched=True)
        return set(mapped.unique("variant")), set(mapped.unique("copy"))

    assert read() == ({"nim"}, {1})
    write_nim(source, 2)
    run("jobs/nimsum", "label", "--input", source, "--output", result, "--overwrite")
    assert read() == ({"nim"}, {2})


# Types that only a footer's notes, or a recent Parquet, can express. A reader must get from the
# result what it gets from the input.


def same_for_pyarrow(source: Path, result: Path) -> None:
    expected = by_pyarrow(source).drop_columns("variant").sort_by("row")
    actual = by_pyarrow(result).select(expected.column_names).sort_by("row")
    for name in expected.column_names:
        one, other = expected[name], actual[name]
        # The ids of a dictionary may be wider.
        assert re.sub(r"int\d+, ordered", "", str(one.type)) == re.sub(
            r"int\d+, ordered", "", str(other.type)
        ), (name, one.type, other.type)
        assert one.to_pylist() == other.to_pylist(), name


def same_frame(read: Callable[[Path], pd.DataFrame]) -> Check:
    def check(source: Path, result: Path) -> None:
        expected = read(source).drop(columns="variant").sort_values("row")
        actual = read(result)[expected.columns].sort_values("row")
        pd.testing.assert_frame_equal(actual, expected, check_exact=True)

    return check


def same_for_polars(source: Path, result: Path) -> None:
    expected = by_polars(source).drop("variant").sort("row")
    pl.testing.assert_frame_equal(by_polars(result).select(expected.columns).sort("row"), expected)


def same_for_duckdb(source: Path, result: Path) -> None:
    expected = by_duckdb(source).select("* EXCLUDE variant").order("row")
    actual = by_duckdb(result).select(*expected.columns).order("row")
    assert actual.types == expected.types, (actual.types, expected.types)
    as_text = "COLUMNS(*)::VARCHAR"
    assert actual.select(as_text).fetchall() == expected.select(as_text).fetchall()


def all_of(*checks: Check) -> Check:
    return lambda source, result: [check(source, result) for check in checks]


def basics(rows: int) -> dict[str, object]:
    row = np.arange(rows)
    return {
        "row": row,
        "variant": np.array(["nim", "staircase"])[row % 2].tolist(),
        "pile1": row,
    }


def frame(rows: int = 600) -> pd.DataFrame:
    row = np.arange(rows)
    data = pd.DataFrame(basics(rows)).assign(
        count=pd.array([None if i % 3 == 0 else 2**60 + int(i) for i in row], "Int64"),
        checked=pd.array([None if i % 3 == 0 else i % 2 == 0 for i in row], "boolean"),
        level=pd.Categorical(
            np.array(["high", None, "low", "mid"])[row % 4], ["low", "mid", "unused", "high"], True
        ),
        took=pd.to_timedelta(row, unit="s").as_unit("us"),
        at=pd.to_datetime(row, unit="h", utc=True).as_unit("us").tz_convert("Asia/Tokyo"),
    )
    return data.set_index(pd.RangeIndex(1000, 1000 + 2 * rows, 2, name="id"))


def write_in_parts(folder: Path) -> None:
    """The first part's index is the default one, and the second goes on from it."""
    data = frame().reset_index(drop=True)
    data.iloc[:200].to_parquet(folder / "a.parquet")
    data.iloc[200:].to_parquet(folder / "b.parquet")


def has_index_of_parts(source: Path, result: Path) -> None:
    actual = by_pandas(result).sort_values("row")
    assert actual.index.tolist() == actual["row"].tolist() == list(range(600))
    assert actual["level"].dtype == frame()["level"].dtype


def write_arrow_types(folder: Path) -> None:
    rows = 600

    def column(make: Callable[[int], object], arrow_type: pa.DataType) -> pa.Array:
        return pa.array([None if i % 7 == 3 else make(i) for i in range(rows)], arrow_type)

    moment = pa.timestamp("ms", "Europe/Paris")
    table = pa.table(
        {
            **basics(rows),
            "half": pa.array(np.linspace(-3, 3, rows).astype(np.float16)),
            "nothing": pa.nulls(rows),
            "took": column(lambda i: i, pa.duration("ms")),
            "laps": column(lambda i: [i, None], pa.list_(pa.duration("s"))),
            "event": column(lambda i: {"at": i, "n": i}, pa.struct({"at": moment, "n": pa.int16()})),
            "vector": pa.array([[i, 0.5] for i in range(rows)], pa.list_(pa.float32(), 2)),
            "tags": column(lambda i: [("k", i)], pa.map_(pa.string(), pa.int32())),
            "long_text": column(str, pa.large_string()),
            "key": column(lambda i: uuid.UUID(int=i).bytes, pa.uuid()),
            "price": column(lambda i: decimal.Decimal(i) / 4, pa.decimal128(9, 2)),
            "day": column(lambda i: datetime.date(2020, 1, 1 + i % 28), pa.date32()),
            "clock": column(lambda i: i, pa.time32("ms")),
            "small": column(lambda i: i % 200, pa.uint8()),
            "blob": column(lambda i: bytes([i % 256]), pa.binary()),
        }
    )
    pq.write_table(table, folder / "a.parquet", row_group_size=250)


def finds_negative_halves(source: Path, result: Path) -> None:
    """Bounds in the order of the stored bytes would make a filter skip these rows."""
    for path in (source, result):
        assert by_duckdb(path).filter("half < -2").count("*").fetchone() == (100,)


def write_polars_types(folder: Path) -> None:
    row = pl.col("row")
    pl.DataFrame(basics(600)).with_columns(
        level=(row % 2).replace_strict({0: "high", 1: "low"}).cast(pl.Enum(["low", "mid", "high"])),
        kind=(row % 5).cast(pl.String).cast(pl.Categorical),
        took=row.cast(pl.Duration("ms")),
        at=row.cast(pl.Datetime("us", "America/Lima")),
        pair=pl.concat_arr(row, row),
        nothing=None,
    ).write_parquet(folder / "a.parquet")


def duckdb_types(*options: str) -> InputWriter:
    return lambda folder: duck.sql(
        f"""COPY (SELECT i AS row, ['nim', 'staircase'][1 + i % 2] AS variant, i AS pile1,
          {{'a': i, 'b': [i::VARCHAR]}}::VARIANT AS anything, to_days(i::INT) AS span,
          format('POINT({{}} 1)', i)::GEOMETRY AS place FROM range(600) r(i))
        TO '{folder}/a.parquet' ({", ".join(["FORMAT parquet", *options])})"""
    )


def write_files_that_differ(folder: Path) -> None:
    first = {"took": pa.array([2], pa.duration("s")), "at": pa.nulls(1), "marks": pa.array([[]])}
    second = {
        "took": pa.array([1500], pa.duration("ms")),
        "at": pa.array([0], pa.timestamp("ms", "Asia/Tokyo")),
        "marks": pa.array([[datetime.date(2020, 1, 2)]]),
    }
    for row, (columns, score) in enumerate([(first, pa.array([None], pa.float64())), (second, [7])]):
        table = pa.table({"row": [row], "variant": ["nim"], "pile1": [1], "score": score, **columns})
        pq.write_table(table, folder / f"{row}.parquet")


def has_common_types(source: Path, result: Path) -> None:
    table = by_pyarrow(result).sort_by("row")
    assert table["took"].to_pylist() == ["PT2S", "PT1.5S"]
    assert table["at"].combine_chunks() == pa.array([None, 0], pa.timestamp("ms", "Asia/Tokyo"))
    assert table["marks"].to_pylist() == [[], [datetime.date(2020, 1, 2)]]
    assert table["score"].combine_chunks() == pa.array([None, 7], pa.int64())


def types_cases() -> Iterator[Case]:
    def pandas(engine: str, make: Callable[[], pd.DataFrame] = frame, **options: object) -> InputWriter:
        return lambda folder: make().to_parquet(folder / "a.parquet", engine=engine, **options)

    def two_levels() -> pd.DataFrame:
        return frame().reset_index().set_index(["level", "id"])

    by_both = all_of(same_frame(by_pandas), same_frame(by_fastparquet))
    for_all = all_of(same_for_pyarrow, same_for_polars, same_for_duckdb)
    yield Case("types-pandas", pandas("pyarrow", row_group_size=250), all_of(by_both, for_all))
    yield Case("types-pandas-sql", pandas("pyarrow", index=True), by_both, ("--engine", "sql"))
    yield Case("types-pandas-levels", pandas("pyarrow", two_levels), same_frame(by_pandas))
    yield Case("types-pandas-parts", write_in_parts, has_index_of_parts)
    yield Case("types-fastparquet", pandas("fastparquet"), by_both, ending=".parquet")
    yield Case("types-pyarrow", write_arrow_types, all_of(for_all, finds_negative_halves))
    yield Case("types-pyarrow-file", write_arrow_types, for_all, ("--engine", "sql"), ".parquet")
    yield Case("types-polars", write_polars_types, for_all)
    yield Case("types-duckdb", duckdb_types(), same_for_duckdb)
    yield Case("types-duckdb-new", duckdb_types("GEOPARQUET_VERSION 'NONE'"), same_for_duckdb)
    yield Case("types-differing", write_files_that_differ, has_common_types)


def run(*command: str | Path) -> None:
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, f"{command} ended with {done.returncode}: {done.stderr[-3000:]}"


def label(case: Case) -> None:
    run("jobs/nimsum", "label", "--input", case.input, "--output", case.output, *case.options)


def main() -> None:
    wanted = sys.argv[2] if len(sys.argv) > 2 else ""
    cases = [case for case in (*positions_cases(), *types_cases()) if re.search(wanted, case.name)]
    assert cases, f"no case matches {wanted}"
    for case in cases:
        case.input.mkdir(parents=True)
        case.write(case.input)
    with ThreadPoolExecutor(2) as jobs:
        list(jobs.map(label, cases))
    run(
        *("java", "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED", "-cp", "target/spark/jars/*"),
        "src/test/java/dev/nimsum/testing/SparkRewrite.java",
        *(case.output for case in cases if case.name.startswith("positions")),
    )
    failed = 0
    for case in cases:
        try:
            case.check(case.input, case.output)
            print("ok:", case.name)
        except Exception as failure:
            failed += 1
            print(f"FAILED: {case.name}: {failure!r}"[:2000])
    print(f"readers: {len(cases) - failed} passed, {failed} failed")
    sys.exit(failed > 0)


main()
