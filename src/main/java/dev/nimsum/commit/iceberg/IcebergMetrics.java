package dev.nimsum.commit.iceberg;

import dev.nimsum.commit.direct.DataFile;
import dev.nimsum.commit.direct.LeafStatistics;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.MetricsModes;
import org.apache.iceberg.MetricsModes.MetricsMode;
import org.apache.iceberg.MetricsUtil;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.util.BinaryUtil;
import org.apache.iceberg.util.UnicodeUtil;
import org.jspecify.annotations.Nullable;

/** The statistics of a data file, as far as the table's metrics modes want them. */
record IcebergMetrics(Schema schema, MetricsConfig modes) {
  Metrics of(DataFile file) {
    Map<Integer, Long> bytes = new HashMap<>();
    Map<Integer, Long> entries = new HashMap<>();
    Map<Integer, Long> nulls = new HashMap<>();
    Map<Integer, Long> nans = new HashMap<>();
    Map<Integer, ByteBuffer> lower = new HashMap<>();
    Map<Integer, ByteBuffer> upper = new HashMap<>();
    for (LeafStatistics leaf : file.leaves()) {
      int id = leaf.type().getId().intValue();
      MetricsMode mode = MetricsUtil.metricsMode(schema, modes, id);
      if (mode instanceof MetricsModes.None) {
        continue;
      }
      bytes.put(id, leaf.bytes());
      // There is none for what is in a list or a map, whose counts would not be those of rows.
      if (schema.accessorForField(id) == null) {
        continue;
      }
      entries.put(id, leaf.entries());
      nulls.compute(id, (key, none) -> leaf.nulls());
      nans.compute(id, (key, none) -> leaf.nans());
      if (!(mode instanceof MetricsModes.Counts)) {
        int length = mode instanceof MetricsModes.Truncate cut ? cut.length() : Integer.MAX_VALUE;
        lower.compute(id, (key, none) -> bound(id, atMost(leaf.least(), length)));
        upper.compute(id, (key, none) -> bound(id, atLeast(leaf.largest(), length)));
      }
    }
    return new Metrics(file.rows(), bytes, entries, nulls, nans, lower, upper);
  }

  private @Nullable ByteBuffer bound(int id, @Nullable Object value) {
    return value == null ? null : Conversions.toByteBuffer(schema.findType(id), value);
  }

  /** Makes the calls that only a file's bounds need, so that a release which lacks one shows it. */
  static void rehearse() {
    for (Object value : List.of("ab", ByteBuffer.allocate(2))) {
      var unused = atLeast(atMost(value, 1), 1);
    }
  }

  private static @Nullable Object atMost(@Nullable Object value, int length) {
    if (value instanceof String text) {
      return UnicodeUtil.truncateStringMin(Literal.of(text), length).value();
    }
    return value instanceof ByteBuffer bytes
        ? BinaryUtil.truncateBinaryMin(Literal.of(bytes), length).value()
        : value;
  }

  /** Null if no shorter value is larger. */
  private static @Nullable Object atLeast(@Nullable Object value, int length) {
    Literal<?> larger;
    if (value instanceof String text) {
      larger = UnicodeUtil.truncateStringMax(Literal.of(text), length);
    } else if (value instanceof ByteBuffer bytes) {
      larger = BinaryUtil.truncateBinaryMax(Literal.of(bytes), length);
    } else {
      return value;
    }
    return larger == null ? null : larger.value();
  }
}
