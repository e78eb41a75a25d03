"""Writes the Parquet files of one folder to another, with pyarrow's default settings.

    rewrite.py FROM TO
"""

import sys
from pathlib import Path

import pyarrow.parquet as pq

# The rows that write_table puts in a row group. Taking as many at a time gives the same groups in less memory.
ROW_GROUP_ROWS = 1 << 20

for path in Path(sys.argv[1]).iterdir():
    with pq.ParquetFile(path) as file, pq.ParquetWriter(Path(sys.argv[2], path.name), file.schema_arrow) as writer:
        for batch in file.iter_batches(ROW_GROUP_ROWS):
            writer.write_batch(batch)
