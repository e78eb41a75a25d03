package dev.nimsum.read.files;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.Leaf;
import dev.nimsum.batch.Schema;
import dev.nimsum.error.Refusal;
import dev.nimsum.protocol.Capacity;
import dev.nimsum.protocol.Protocol;
import dev.nimsum.storage.Credentials;
import dev.nimsum.storage.Locations;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.schema.Type;

/**
 * How a judge's tests are read as rows.
 *
 * @param anyName whether all files but answers and notes are tests, whatever they look like
 */
public record JudgeFiles(Protocol protocol, Answers answers, boolean anyName)
    implements Serializable {
  /** Whether the answers are read too, into the column {@link #ANSWER}. */
  public enum Answers {
    NONE,
    /** The column is null in a test that has none. */
    OPTIONAL,
    REQUIRED
  }

  /** The columns that hold a case's number in its file, and the text of its answer. */
  public static final String CASE = "case";

  public static final String ANSWER = "answer";

  /** How the answer starts from the first case on whose text does not have the format. */
  public static final String UNREADABLE = "unreadable from case ";

  /** The cells of one of those two. */
  public static Leaf column(Batch test, String name) {
    return test.columns().get(test.schema().names().indexOf(name)).leaf();
  }

  /**
   * What tells each test from the others: its path below the deepest folder that holds all that the
   * user has named.
   */
  static Function<Path, String> names(List<InputFile> files) {
    String shared =
        StringUtils.getCommonPrefix(
            files.stream().map(JudgeFiles::folder).distinct().toArray(String[]::new));
    int start = shared.lastIndexOf('/') + 1;
    return path -> {
      String name = Locations.display(path).substring(start);
      // Of tests in different stores, a name is a whole URL.
      return shared.matches("[^/]*(//[^/]*)?")
          ? Credentials.outOfPath(Locations.display(path))
          : name;
    };
  }

  /** The one that was named, or else the file's own. */
  private static String folder(InputFile file) {
    String path = Locations.display(file.status().getPath());
    String root = Locations.display(file.root()) + "/";
    return path.startsWith(root) ? root : path.substring(0, path.lastIndexOf('/') + 1);
  }

  /** With the columns that the protocol tells of each case. */
  Schema schema() {
    Capacity capacity = protocol.capacity();
    List<Type> fields = new ArrayList<>(List.of(ColumnTypes.text("file"), ColumnTypes.int64(CASE)));
    Type position =
        capacity.holdsPiles()
            ? ColumnTypes.listOf(ColumnTypes.int64("piles"))
            : ColumnTypes.text("board");
    for (String name : capacity.columns()) {
      if (name.matches("(?i)file|case|piles|answer|params")
          || name.equalsIgnoreCase(position.getName())) {
        throw Refusal.BAD_SETTING.because(
            "%s: the name %s is taken; choose another for that column",
            protocol.name().setting(), name);
      }
      Type number = ColumnTypes.int64(name);
      fields.add(capacity.isList(name) ? ColumnTypes.listOf(number) : number);
    }
    if (capacity.namesGame()) {
      fields.add(ColumnTypes.text("variant"));
    }
    if (capacity.namesGame() || capacity.listsSet()) {
      fields.add(ColumnTypes.text("params"));
    }
    fields.add(position);
    if (answers != Answers.NONE) {
      fields.add(ColumnTypes.text(ANSWER));
    }
    return new Schema(fields);
  }
}
