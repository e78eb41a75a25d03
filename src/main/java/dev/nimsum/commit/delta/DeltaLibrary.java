package dev.nimsum.commit.delta;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nimsum.batch.Json;
import dev.nimsum.commit.direct.DirectWrite;
import dev.nimsum.commit.direct.LogEntry;
import dev.nimsum.commit.direct.Signature;
import dev.nimsum.commit.direct.TableLibrary;
import dev.nimsum.read.Selection;
import dev.nimsum.read.table.NeedsSql;
import dev.nimsum.storage.ParallelIo;
import dev.nimsum.storage.StoredPath;
import java.io.BufferedReader;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.delta.DeltaLog;
import org.apache.spark.sql.delta.Snapshot;
import org.apache.spark.sql.delta.actions.AddFile;
import org.apache.spark.sql.delta.catalog.DeltaTableV2;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** A Delta table whose commits are the files in its log's folder. */
public final class DeltaLibrary implements TableLibrary {
  private static final String COMMIT = "\\d{20}\\.json";

  /** A writer that empties a table may leave a file with no rows, but not so many. */
  private static final int MOST_EMPTY_FILES = 1000;

  private final SparkSession session;
  private final DeltaTableV2 table;

  private DeltaLibrary(SparkSession session, DeltaTableV2 table) {
    this.session = session;
    this.table = table;
  }

  /**
   * The table that a catalog has loaded.
   *
   * @throws NeedsSql unless it is such a table
   */
  public static TableLibrary of(SparkSession session, Object listed) {
    DeltaDemands.checkLibrary();
    if (!(listed instanceof DeltaTableV2 own) || own.hasPartitionFilters()) {
      throw new NeedsSql("the output is not a whole table in Delta's own catalog");
    }
    DeltaDemands.check(own.deltaLog(), own.initialSnapshot().protocol());
    return new DeltaLibrary(session, own);
  }

  /** Prepares the commit that makes a table in a folder, and gives it rows. */
  public static DirectWrite create(
      SparkSession session, Path location, StructType columns, List<String> partitions)
      throws IOException {
    DeltaDemands.checkLibrary();
    return DeltaWrite.creating(session, DeltaLog.forTable(session, location), columns, partitions);
  }

  @Override
  public @Nullable Boolean isEmpty() throws IOException {
    Snapshot now = table.update();
    if (now.checksumOpt().isDefined() && now.checksumOpt().get().numFiles() > MOST_EMPTY_FILES) {
      return false;
    }
    List<AddFile> files = new DeltaPartitions(now).replayed(Selection.ALL);
    Map<Map<String, String>, Long> rows = files == null ? null : count(files, file -> Map.of());
    return rows == null ? null : rows.isEmpty();
  }

  /**
   * Null if the table was restored to a time, which only Delta's own history turns into a version.
   */
  @Override
  public @Nullable List<LogEntry> log() throws IOException {
    List<StoredPath> commits =
        logFolder().list().stream().filter(file -> file.name().matches(COMMIT)).toList();
    List<JsonNode> infos = ParallelIo.map(commits, DeltaLibrary::commitInfo);
    List<LogEntry> log = new ArrayList<>();
    for (int i = 0; i < commits.size(); i++) {
      JsonNode info = infos.get(i);
      String restores = null;
      if (info.path("operation").asText().equals("RESTORE")) {
        restores = info.path("operationParameters").path("version").asText();
        if (!restores.matches("\\d+")) {
          return null;
        }
      }
      long version = Long.parseLong(commits.get(i).name().replace(".json", ""));
      String run = Signature.runIn(info.path("userMetadata").textValue());
      log.add(new LogEntry("" + version, run, restores));
    }
    return log;
  }

  private static JsonNode commitInfo(StoredPath commit) throws IOException {
    try (BufferedReader lines =
        new BufferedReader(new InputStreamReader(commit.open(), StandardCharsets.UTF_8))) {
      for (String line; (line = lines.readLine()) != null; ) {
        JsonNode info = line.contains("\"commitInfo\"") ? Json.MAPPER.readTree(line) : null;
        if (info != null && info.has("commitInfo")) {
          return info.get("commitInfo");
        }
      }
    } catch (FileNotFoundException hasJustExpired) {
      // Then it tells no more than those before it.
    }
    return Json.MAPPER.missingNode();
  }

  /** Delta cleans its log from the oldest end. */
  @Override
  public boolean surelyLacks(List<String> files, @Nullable String position) throws IOException {
    if (position == null) {
      return true;
    }
    // The log loses its oldest entries first, so it is whole from the next one on.
    return position.matches("-?\\d+")
        && logFolder()
            .child(String.format(Locale.ROOT, "%020d.json", Long.parseLong(position) + 1))
            .exists();
  }

  private StoredPath logFolder() throws IOException {
    DeltaLog log = table.deltaLog();
    return new StoredPath(log.logPath().getFileSystem(log.newDeltaHadoopConf()), log.logPath());
  }

  @Override
  public @Nullable Map<Map<String, String>, Long> count(List<String> columns, Selection rows)
      throws IOException {
    DeltaPartitions partitions = new DeltaPartitions(table.update());
    if (!partitions.areKnown(columns)) {
      return null;
    }
    return count(partitions.files(rows), partitions::cellOf);
  }

  /** Null if a file does not say how many rows it has. */
  private static @Nullable Map<Map<String, String>, Long> count(
      List<AddFile> files, Function<AddFile, Map<String, String>> cellOf) {
    Map<Map<String, String>, Long> cells = new HashMap<>();
    for (AddFile file : files) {
      Option<Object> rows = file.numLogicalRecords();
      if (rows.isEmpty()) {
        return null;
      } else if ((Long) rows.get() > 0) {
        cells.merge(cellOf.apply(file), (Long) rows.get(), Long::sum);
      }
    }
    return cells;
  }

  @Override
  public boolean hasFilesOfEarlierPartitioning() {
    return false;
  }

  @Override
  public DirectWrite begin(List<StructField> gained, boolean removes) throws IOException {
    return DeltaWrite.changing(session, table.startTransaction(Option.empty()), gained, removes);
  }
}
