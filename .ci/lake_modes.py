"""For .ci/checks/table-output: every mode writes each table that is named, without Spark SQL."""

import json
import sys
from pathlib import Path

from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()
context = spark.sparkContext

# The options of a run, its rows as `id,day,note`, and the table's rows after it.
STEPS = [
    (["--partition-by=day", "--keep=id,day"], ["1,mon,", "2,tue,"], [[1, "mon"], [2, "tue"]]),
    (["--mode=append"], ["3,mon,x"], [[1, "mon", None], [2, "tue", None], [3, "mon", "x"]]),
    (["--mode=replace", "--where=day=mon"], ["4,mon,y"], [[2, "tue", None], [4, "mon", "y"]]),
    (["--mode=overwrite-partitions"], ["5,tue,z"], [[4, "mon", "y"], [5, "tue", "z"]]),
    (["--overwrite"], ["6,wed," + "long" * 20], [[6, "wed", "long" * 20]]),
]

for table in sys.argv[1:]:
    for step, (options, rows, expected) in enumerate(STEPS):
        Path(f"{step}.csv").write_text("variant,pile,id,day,note\n" + "".join(f"nim,1,{row}\n" for row in rows))
        words = ["label", f"--input={step}.csv", f"--output-table={table}", "--summary=summary.json", *options]
        arguments = context._gateway.new_array(context._jvm.String, len(words) + 1)
        for index, word in enumerate([*words, "--fail-fast"]):
            arguments[index] = word
        assert context._jvm.dev.nimsum.cli.Main.run(arguments) == 0, words
        summary = json.loads(Path("summary.json").read_text())
        assert summary["engine"] == "columnar", summary
        columns = ["int(id)", "day", "note"][: len(expected[0])]
        found = sorted(list(row) for row in spark.table(table).selectExpr(*columns).collect())
        assert found == expected, (words, found)
    print(f"ok: every mode writes {table} on Spark {spark.version}")
