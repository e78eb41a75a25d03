package dev.nimsum.sql;

import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.game.GraphFile;
import dev.nimsum.game.UserRules;
import dev.nimsum.game.file.RuleFile;
import dev.nimsum.solve.Limits;
import dev.nimsum.sql.frame.Frames;
import dev.nimsum.sql.row.QueryFailure;
import dev.nimsum.sql.row.SharedRules;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.NoSuchFunctionException;
import org.apache.spark.sql.connector.catalog.FunctionCatalog;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.functions.UnboundFunction;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/**
 * The catalog of nimsum's SQL functions, which the Spark setting {@code
 * spark.sql.catalog.nimsum=dev.nimsum.sql.NimsumCatalog} adds. Its options are {@code max-table},
 * {@code max-positions}, {@code max-moves}, {@code graph.NAME} and {@code game.NAME}.
 */
public final class NimsumCatalog implements FunctionCatalog {
  private static final String GRAPH = "graph.";
  private static final String GAME = "game.";
  private static final int DEFAULT_MAX_MOVES = 1000;

  private final Map<String, UnboundFunction> functions = new LinkedHashMap<>();
  private String name = "nimsum";
  private @Nullable Frames frames;

  @Override
  public void initialize(String name, CaseInsensitiveStringMap options) {
    this.name = name;
    try {
      read(options);
    } catch (UsageException unusable) {
      throw QueryFailure.of(unusable, new SqlWording(name));
    }
  }

  private void read(CaseInsensitiveStringMap options) {
    Configuration hadoop = SparkSession.active().sparkContext().hadoopConfiguration();
    int maxTable = Limits.DEFAULT.maxTable();
    int maxPositions = Limits.DEFAULT.maxPositions();
    int maxMoves = DEFAULT_MAX_MOVES;
    UserRules user = UserRules.NONE;
    for (Map.Entry<String, String> option : options.asCaseSensitiveMap().entrySet()) {
      String key = option.getKey();
      if (key.equalsIgnoreCase("max-table")) {
        maxTable = count(key, option.getValue());
      } else if (key.equalsIgnoreCase("max-moves")) {
        maxMoves = count(key, option.getValue());
      } else if (key.equalsIgnoreCase("max-positions")) {
        maxPositions = count(key, option.getValue());
      } else if (key.startsWith(GRAPH) || key.startsWith(GAME)) {
        user = withFile(user, key, option.getValue(), hadoop);
      } else {
        throw badOption(
            key,
            "is no option; there are max-table, max-positions, max-moves, graph.NAME and game.NAME");
      }
    }

    user = user.with(Limits.of(maxTable, maxPositions));
    // A broadcast is one object an executor, so all its tasks and queries share the tables.
    SharedRules rules = SharedRules.of(user);
    SqlWording wording = new SqlWording(name);
    PositionFunction.all(new CatalogOptions(rules, maxMoves, wording))
        .forEach(function -> functions.put(function.name(), function));
    frames = new Frames(user, rules, maxMoves, wording);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Identifier[] listFunctions(String[] namespace) {
    return functions.values().stream()
        .filter(function -> namespace.length == 0)
        .map(function -> Identifier.of(namespace, function.name()))
        .toArray(Identifier[]::new);
  }

  @Override
  public UnboundFunction loadFunction(Identifier identifier) throws NoSuchFunctionException {
    UnboundFunction function = functions.get(identifier.toString().toLowerCase(Locale.ROOT));
    if (function == null && frames != null) {
      function = frames.load(identifier);
    }
    if (function == null) {
      throw new NoSuchFunctionException(identifier);
    }
    if (CallSite.isDescribeFunction()) {
      throw new UnsupportedOperationException(
          "Spark cannot describe a catalog's function. %s.%s"
              .formatted(name, function.description()));
    }
    return function;
  }

  private int count(String key, String value) {
    if (!value.matches("[1-9][0-9]{0,9}") || Long.parseLong(value) > Integer.MAX_VALUE) {
      throw badOption(key, "is " + Rejection.quote(value) + "; expected a number from 1 to 2^31-1");
    }
    return Integer.parseInt(value);
  }

  private IllegalArgumentException badOption(String key, String problem) {
    return new IllegalArgumentException(new SqlWording(name).option(key) + " " + problem);
  }

  private static UserRules withFile(
      UserRules user, String key, String location, Configuration hadoop) {
    Path path = new Path(location);
    try (InputStream lines = path.getFileSystem(hadoop).open(path)) {
      return key.startsWith(GRAPH)
          ? user.withGraph(key.substring(GRAPH.length()), GraphFile.read(location, lines))
          : user.withGame(key.substring(GAME.length()), RuleFile.read(location, lines));
    } catch (IOException failure) {
      throw new UncheckedIOException("cannot read " + location + " for " + key, failure);
    }
  }
}
