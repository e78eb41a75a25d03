package dev.nimsum.read.table;

import dev.nimsum.error.Message;
import dev.nimsum.format.ExpectedColumns;
import dev.nimsum.read.Engine;
import dev.nimsum.read.Input;
import dev.nimsum.read.NestedFields;
import dev.nimsum.read.Piece;
import dev.nimsum.read.RowFilter;
import dev.nimsum.read.Selection;
import dev.nimsum.read.Source;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A catalog table, as it is when the job starts. */
public final class TableSource implements Source {
  private final String name;
  private final TableRead read;
  private final Input input;

  public TableSource(
      String name,
      ExpectedColumns expected,
      RowFilter filter,
      Engine engine,
      Consumer<Message> warn)
      throws IOException {
    this.name = name;
    read = plan(SparkSession.builder().getOrCreate(), name, filter.wanted(), engine);
    Input all = read.input();
    Input withFields = NestedFields.of(all, expected).addTo(all);
    input = new RowFilter(read.selection()).applyTo(withFields, null, Set.of());
    if (engine == Engine.COLUMNAR && input.whySql() != null) {
      warn.accept(Message.of("%s, so the sql engine reads it", input.whySql()));
    }
  }

  private static TableRead plan(SparkSession session, String name, Selection wanted, Engine engine)
      throws IOException {
    String why;
    try {
      NeedsSql.unless(engine != Engine.SQL, Engine.SQL_ASKED);
      return ColumnarScan.plan(session, name, wanted);
    } catch (NeedsSql reason) {
      why = Objects.requireNonNull(reason.getMessage());
    } catch (LinkageError e) {
      LoggerFactory.getLogger(TableSource.class).info("Cannot call the table's library", e);
      why = "nimsum cannot call this release of the input table's library";
    } catch (Exception e) { // Scala throws checked exceptions without declaring them.
      // If the table is missing or damaged, Spark SQL will say so.
      LoggerFactory.getLogger(TableSource.class).info("Cannot plan the table's files", e);
      why = "the input table's files could not be planned (" + e.getClass().getSimpleName() + ")";
    }
    return SqlScan.plan(session, name, wanted, why);
  }

  @Override
  public List<Piece> pieces() {
    return List.of(new Piece(name, "table " + read.id(), read.state().version()));
  }

  @Override
  public Selection selection() {
    return read.selection();
  }

  @Override
  public @Nullable String snapshot() {
    return read.state().snapshot();
  }

  @Override
  public List<Map<String, Object>> describe() {
    Map<String, Object> fields = new LinkedHashMap<>(Map.of("table", name));
    fields.compute("snapshot", (key, none) -> snapshot());
    return List.of(fields);
  }

  @Override
  public List<Path> paths() {
    return read.files();
  }

  @Override
  public Input open() {
    return input;
  }
}
