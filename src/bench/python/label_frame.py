"""Prints the seconds that PySpark takes to copy Parquet files: label_frame.py copy|label INPUT OUTPUT"""

import sys
import time

from installed import installed_nimsum
from pyspark.sql import SparkSession


def measure(way: str, source: str, target: str) -> float:
    import nimsum

    builder = SparkSession.builder.master("local[*]").config("spark.ui.enabled", False)
    spark = builder.config("spark.ui.showConsoleProgress", False).getOrCreate()
    start = time.perf_counter()
    rows = spark.read.parquet(source)
    (nimsum.label(rows) if way == "label" else rows).write.parquet(target)
    return time.perf_counter() - start


with installed_nimsum():
    print(measure(*sys.argv[1:]))
