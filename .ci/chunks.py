"""Shows with pyarrow that a job copies column chunks as bytes.

    chunks.py write INPUT
    chunks.py check INPUT RESULT
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

# One row group is fetched in several requests, and the other in one.
GROUP_ROWS = (300_000, 60_000)
PILES = 8


def positions() -> pa.Table:
    rows = sum(GROUP_ROWS)
    piles = np.random.default_rng(1).integers(1 << 62, size=rows * PILES)
    lists = pa.ListArray.from_arrays(np.arange(rows + 1, dtype=np.int32) * PILES, piles)
    return pa.table({"id": np.arange(rows), "variant": ["nim"] * rows, "piles": lists})


def chunks(path: Path) -> Iterator[bytes]:
    stored, footer = path.read_bytes(), pq.read_metadata(path)
    for group in map(footer.row_group, range(footer.num_row_groups)):
        for chunk in map(group.column, range(group.num_columns)):
            if chunk.path_in_schema.startswith(("id", "piles")):
                start = chunk.dictionary_page_offset or chunk.data_page_offset
                yield stored[start : start + chunk.total_compressed_size]


def check(source: Path, result: Path) -> None:
    parts = list(result.glob("*/*.parquet"))
    copies = sorted(chunk for part in parts for chunk in chunks(part))
    assert copies == sorted(chunks(source)), "the input's chunks were not copied"
    expected, labeled = positions(), pa.concat_tables(pq.ParquetFile(part).read() for part in parts).sort_by("id")
    piles = labeled["piles"].combine_chunks().flatten().to_numpy()
    assert np.array_equal(piles, expected["piles"].combine_chunks().flatten().to_numpy())
    assert np.array_equal(labeled["grundy"].to_numpy(), np.bitwise_xor.reduce(piles.reshape(-1, PILES), axis=1))


if sys.argv[1] == "write":
    pq.write_table(positions(), sys.argv[2], row_group_size=GROUP_ROWS[0])
else:
    check(Path(sys.argv[2]), Path(sys.argv[3]))
