"""For .ci/checks/tables: `create` makes tables, and `compare` sees what overwriting did to them."""

import json
import os
import sys
from typing import Any

from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()

# Not in the order, case or types of the new rows, which also lack `note` and bring more columns.
COLUMNS = "Grundy int COMMENT 'nimber', note string, winner string, id bigint, variant string"
DETAILS = "COMMENT 'our labels' TBLPROPERTIES ('team' = 'games')"
FOLDER = os.path.abspath("own place")
TABLES = {
    "lake.default.labels": "USING iceberg PARTITIONED BY (variant)",
    "lake.games.labels": "USING iceberg PARTITIONED BY (winner, bucket(4, id))",
    "delta_labels": f"USING delta PARTITIONED BY (variant) LOCATION '{FOLDER}/delta'",
    "hive_labels": f"USING hive PARTITIONED BY (variant) LOCATION '{FOLDER}/hive'",
}
OLD_ROWS = [[0, "old", "second", 1, "kayles"], [1, "old", "first", 2, "nim"]]
NEW_ROWS = [
    [3, None, "first", 7, "nim", [1, 2], "2:1"],
    [0, None, "second", 8, "staircase", [0, 4], None],
]
NEW_COLUMNS = ["params", "piles", "move", "move_pile", "move_take"]


def query(sql: str) -> list[list[Any]]:
    return [list(row) for row in spark.sql(sql).collect()]


def definition(table: str) -> list[str]:
    """Columns, comments, partitioning, provider, location, properties and the time of creation."""
    lines = []
    for name, value, comment in query(f"DESCRIBE EXTENDED {table}"):
        if name == "Table Properties":
            for entry in value.strip("[]").split(","):
                if not entry.strip().startswith(("current-snapshot-id", "transient_lastDdlTime")):
                    lines.append(entry.strip())
        elif name not in NEW_COLUMNS + ["Statistics"]:
            lines.append(f"{name}: {value} {comment}")
    return lines


def versions(table: str) -> list[int]:
    if table.startswith("lake."):
        history = query(f"SELECT snapshot_id FROM {table}.history ORDER BY made_current_at")
        return [row[0] for row in history]
    if table.startswith("delta"):
        return sorted(row[0] for row in query(f"DESCRIBE HISTORY {table}"))
    return []


def expect(what: str, actual: object, expected: object) -> None:
    if actual != expected:
        sys.exit(f"{what}:\n  expected {expected}\n  found    {actual}")


def create() -> None:
    spark.conf.set("hive.exec.dynamic.partition.mode", "nonstrict")
    before = {}
    for table, clauses in TABLES.items():
        spark.sql(f"CREATE TABLE {table} ({COLUMNS}) {clauses} {DETAILS}")
        spark.sql(f"INSERT INTO {table} VALUES " + ", ".join(str(tuple(row)) for row in OLD_ROWS))
        before[table] = definition(table), versions(table)
    spark.sql(
        "CREATE TABLE acid (id int) CLUSTERED BY (id) INTO 2 BUCKETS STORED AS orc"
        " TBLPROPERTIES ('transactional' = 'true')"
    )
    with open("before.json", "w") as file:
        json.dump(before, file)


def compare() -> None:
    with open("before.json") as file:
        before = json.load(file)
    for table, (old_definition, old_versions) in before.items():
        rows = query(f"SELECT Grundy, note, winner, id, variant, piles, move FROM {table} ORDER BY id")
        expect(f"the rows of {table}", rows, NEW_ROWS)
        expect(f"the definition of {table}", definition(table), old_definition)
        if table != "hive_labels":
            expect(f"the history of {table}", versions(table)[: len(old_versions)], old_versions)
            old = f"{table} VERSION AS OF {old_versions[-1]}"
            expect(f"the rows of {old}", query(f"SELECT * FROM {old} ORDER BY id"), OLD_ROWS)
    partitions = query("SHOW PARTITIONS hive_labels")
    expect("Hive's partitions", partitions, [["variant=nim"], ["variant=staircase"]])


{"create": create, "compare": compare}[sys.argv[1]]()
