"""Labels a Parquet or CSV data set with nimsum's SQL functions.

spark-submit --jars target/nimsum.jar \
  --conf spark.sql.catalog.nimsum=dev.nimsum.sql.NimsumCatalog \
  jobs/examples/label.py INPUT OUTPUT

The input has the columns variant, params and piles. The output is a folder of JSON Lines.
"""

import sys

from pyspark.sql import SparkSession
from pyspark.sql.functions import call_function


def main(source: str, target: str) -> None:
    spark = SparkSession.builder.appName("label with nimsum").getOrCreate()
    if source.endswith(".csv"):
        positions = spark.read.csv(source, header=True, escape='"')
    else:
        positions = spark.read.parquet(source)

    labeled = positions.withColumns(
        {
            answer: call_function(f"nimsum.{answer}", "variant", "params", "piles")
            for answer in ("winner", "grundy", "move", "moves")
        }
    )
    labeled.write.json(target)
    labeled.groupBy("variant", "winner").count().orderBy("variant", "winner").show(100)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
