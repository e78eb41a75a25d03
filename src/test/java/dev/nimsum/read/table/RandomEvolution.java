package dev.nimsum.read.table;

import static java.util.stream.Collectors.joining;

import dev.nimsum.read.sql.SqlSelection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Gives a table rows and changes by a seed, all through Spark SQL. */
final class RandomEvolution {
  /** Those up to {@code at} are never dropped, so they may partition the table. */
  static final String COLUMNS =
      """
      id bigint NOT NULL, tag string, small int, day date, at timestamp, ratio float,
      price decimal(7, 2), cost decimal(17, 3), flag boolean, raw binary, local timestamp_ntz,
      piles array<int>, nest struct<a: int, b: string, c: array<struct<d: float, e: string>>>,
      pairs map<string, struct<f: array<bigint>, g: decimal(25, 1)>>
      """;

  private static final List<String> NEW_TYPES =
      List.of("int", "string", "double", "array<string>", "struct<x: int, y: array<date>>");

  /** A column or a nested field, by the path that {@code ALTER TABLE} takes. */
  private record Place(String parent, StructField field, boolean mayGo) {
    String path() {
      return parent + field.name();
    }
  }

  private final SparkSession spark;
  private final String table;
  private final Random random;
  private final Map<String, String> widenings;
  private final Consumer<Random> repartition;
  private final List<String> steps = new ArrayList<>();
  private final List<String> keys = new ArrayList<>(List.of("tag", "small", "day", "at"));
  private int rows;

  RandomEvolution(
      SparkSession spark,
      String table,
      int seed,
      Map<String, String> widenings,
      Consumer<Random> repartition) {
    this.spark = spark;
    this.table = table;
    this.widenings = widenings;
    this.repartition = repartition;
    random = new Random(seed * 7919L);
  }

  /** The first rows are enough for several batches. */
  void insert() {
    int count = rows == 0 ? 9000 : 200;
    String values =
        Stream.of(schema().fields())
            .map(
                field ->
                    field.name().equals("id")
                        ? "id"
                        : value(field.dataType(), keys.contains(field.name())))
            .collect(joining(", "));
    spark.sql(
        "INSERT INTO %s SELECT %s FROM range(%d, %d, 1, 1)"
            .formatted(table, values, rows, rows + count));
    steps.add("insert");
    rows += count;
  }

  private String value(DataType type, boolean isKey) {
    String number = "hash(id, %d)".formatted(random.nextInt()) + (isKey ? " % 2" : "");
    String value;
    if (type instanceof StructType struct) {
      value =
          Stream.of(struct.fields())
              .map(field -> value(field.dataType(), false))
              .collect(joining(", ", "struct(", ")"));
    } else if (type instanceof ArrayType array) {
      value =
          "slice(array(%s, %s), 1, pmod(%s, 3))"
              .formatted(
                  value(array.elementType(), false), value(array.elementType(), false), number);
    } else if (type instanceof MapType map) {
      value = "map('k', %s, string(id), NULL)".formatted(value(map.valueType(), false));
    } else {
      value = scalar(type.typeName(), number);
    }
    return "if(pmod(hash(%s), 7) = 0, NULL, cast(%s AS %s))"
        .formatted(isKey ? "id" : number, value, type.catalogString());
  }

  private static String scalar(String type, String number) {
    return switch (type.replaceFirst("\\(.*", "")) {
      case "string", "binary" -> "concat('é/ %=:+', " + number + " % 1000)";
      case "date" -> "date_from_unix_date(%s %% 20000)".formatted(number);
      case "timestamp", "timestamp_ntz" ->
          "timestamp_micros(%s * 40000001L %% 2000000000000000L)".formatted(number);
      case "boolean" -> number + " > 0";
      case "decimal", "float", "double" -> number + " % 99999 / 7";
      default -> number;
    };
  }

  /** One change of each kind. */
  void change() {
    Place renamed = pick(places());
    rename(renamed, "renamed" + steps.size());
    Place successor =
        pick(places().stream().filter(each -> each.parent.equals(renamed.parent)).toList());
    rename(successor, renamed.field.name());

    Place dropped = pick(places().stream().filter(Place::mayGo).toList());
    alter("DROP COLUMN " + dropped.path());
    alter("ADD COLUMN %s %s".formatted(dropped.path(), dropped.field.dataType().catalogString()));
    alter(
        "ADD COLUMN %sadded%d %s".formatted(pick(places()).parent, steps.size(), pick(NEW_TYPES)));
    alter("ALTER COLUMN %s FIRST".formatted(pick(places()).path()));
    for (Place place : places()) {
      String wider = widenings.get(place.field.dataType().catalogString());
      if (wider != null && random.nextInt(3) == 0) {
        alter("ALTER COLUMN %s TYPE %s".formatted(place.path(), wider));
      }
    }
    repartition.accept(random);
    if (random.nextBoolean()) {
      run("DELETE FROM %s WHERE id = %d".formatted(table, rows - 1 - random.nextInt(100)));
    }
  }

  private void rename(Place place, String name) {
    alter("RENAME COLUMN %s TO %s".formatted(place.path(), name));
    keys.replaceAll(key -> key.equals(place.path()) ? name : key);
  }

  /** As the command line takes it, and true of some row. */
  String condition() {
    String column = pick(keys);
    boolean isTime = schema().apply(column).dataType().typeName().equals("timestamp");
    String text = !isTime ? "string(%s)" : random.nextBoolean() ? "string(date(%s))" : "string(%s)";
    return column
        + "="
        + spark
            .sql(
                ("SELECT coalesce(" + text + ", '') FROM %s WHERE id = %d")
                    .formatted(SqlSelection.quoted(column), table, random.nextInt(100)))
            .first()
            .getString(0);
  }

  private List<Place> places() {
    List<Place> places = new ArrayList<>();
    addPlaces("", schema(), places);
    places.removeIf(place -> place.path().equals("id"));
    return places;
  }

  /** Fields of text are the only nested ones to go, so a struct keeps one that every file has. */
  private void addPlaces(String parent, DataType type, List<Place> places) {
    if (type instanceof ArrayType array) {
      addPlaces(parent + "element.", array.elementType(), places);
    } else if (type instanceof MapType map) {
      addPlaces(parent + "value.", map.valueType(), places);
    } else if (type instanceof StructType struct) {
      for (StructField field : struct.fields()) {
        boolean mayGo =
            parent.isEmpty()
                ? !keys.contains(field.name())
                : field.dataType().typeName().equals("string");
        places.add(new Place(parent, field, mayGo));
        addPlaces(parent + field.name() + ".", field.dataType(), places);
      }
    }
  }

  private StructType schema() {
    return spark.table(table).schema();
  }

  private <T> T pick(List<T> all) {
    return all.get(random.nextInt(all.size()));
  }

  private void alter(String change) {
    run("ALTER TABLE " + table + " " + change);
  }

  private void run(String statement) {
    steps.add(statement);
    spark.sql(statement);
  }

  @Override
  public String toString() {
    return String.join("\n", steps);
  }
}
