"""As LabelDataset, in PySpark: label_frame.py copy|columns|label INPUT OUTPUT [PARTITION_COLUMN...]"""

import sys
import time

from installed import installed_nimsum
from pyspark.sql import SparkSession

WARM_UPS = 2
TIMED = 2
COLUMNS = ("IF(id % 3 = 0, '2,5', NULL) AS params", "IF(id % 7 = 0, 'second', 'first') AS winner", "piles[0] AS grundy")


def measure(way: str, source: str, target: str, *partition_by: str) -> float:
    import nimsum

    spark = SparkSession.builder.master("local[*]").config("spark.ui.enabled", False).getOrCreate()
    spark.conf.set("spark.sql.maxConcurrentOutputFileWriters", 8)
    starts = []
    for _ in range(WARM_UPS + TIMED):
        starts.append(time.perf_counter())
        rows = spark.read.parquet(source)
        if way != "copy":
            rows = nimsum.label(rows) if way == "label" else rows.selectExpr("*", *COLUMNS)
        rows.write.parquet(target, "overwrite", list(partition_by))
    return (time.perf_counter() - starts[WARM_UPS]) / TIMED


with installed_nimsum():
    print(measure(*sys.argv[1:]))
