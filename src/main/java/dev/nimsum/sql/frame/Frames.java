package dev.nimsum.sql.frame;

import dev.nimsum.error.UsageException;
import dev.nimsum.error.Wording;
import dev.nimsum.game.UserRules;
import dev.nimsum.protocol.json.JsonPrinter;
import dev.nimsum.protocol.json.Keywords;
import dev.nimsum.sql.row.RowCall;
import dev.nimsum.sql.row.SharedRules;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.functions.BoundFunction;
import org.apache.spark.sql.connector.catalog.functions.ScalarFunction;
import org.apache.spark.sql.connector.catalog.functions.UnboundFunction;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Serves the clients of one catalog. On Spark Connect a client can only set a setting and send SQL,
 * so that is how every client asks:
 *
 * <ol>
 *   <li>It puts a {@link FrameRequest} into the setting {@code nimsum.request.KEY}, where the key
 *       is a digest of the request.
 *   <li>It selects {@code nimsum.plan.KEY()}, and may then remove the setting. The result is JSON:
 *       an {@code error}, or the {@code warnings} and the {@link FrameSteps steps}.
 *   <li>It takes those steps, one of which calls {@code nimsum.rows.KEY}.
 * </ol>
 */
public final class Frames {
  public static final String CATALOG = "nimsum";
  public static final String REQUEST = "nimsum.request.";
  public static final String PLAN = "plan";
  private static final String ROWS = "rows";

  private record Planned(String reply, @Nullable FrameFunction function) {}

  private final UserRules user;
  private final int maxMoves;
  private final Wording wording;

  /** By the digest of their keywords. Requests with the same games share the tables. */
  private final Map<String, SharedRules> rules = new HashMap<>();

  /** Spark Connect resolves a DataFrame's functions again for each action. */
  private final Map<String, Planned> plans = new HashMap<>();

  /** The arguments are the catalog's own, which a request may add to. */
  public Frames(UserRules user, SharedRules shared, int maxMoves, Wording wording) {
    this.user = user;
    this.maxMoves = maxMoves;
    this.wording = wording;
    rules.put("", shared);
  }

  /** Null if it is none of these. */
  public synchronized @Nullable UnboundFunction load(Identifier identifier) {
    String key = identifier.name();
    String namespace = String.join(".", identifier.namespace());
    if (namespace.equals(PLAN)) {
      Planned planned = plans.containsKey(key) ? plans.get(key) : plan(key);
      return planned == null ? null : new Ready(new Reply(planned.reply));
    }
    Planned planned = namespace.equals(ROWS) ? plans.get(key) : null;
    return planned == null || planned.function == null
        ? null
        : new Ready(RowCall.of(planned.function, true));
  }

  private @Nullable Planned plan(String key) {
    String json = SQLConf.get().getConfString(REQUEST + key, null);
    if (json == null) {
      return null;
    }
    FrameRequest request = FrameRequest.of(json, wording);
    List<String> warnings = new ArrayList<>();
    Planned planned;
    try {
      FramePlan plan =
          new FramePlan(
              request,
              rulesOf(request.keywords()),
              maxMoves,
              warning -> warnings.add(warning.in(request.wording())));
      List<Map<String, Object>> steps = plan.steps(String.join(".", CATALOG, ROWS, key));
      planned =
          new Planned(
              JsonPrinter.write(Map.of("warnings", warnings, "steps", steps)), plan.function());
    } catch (UsageException refused) {
      Map<String, String> error =
          Map.of("error", refused.message().in(request.wording()), "code", refused.code());
      planned = new Planned(JsonPrinter.write(error), null);
    }
    plans.put(key, planned);
    return planned;
  }

  private SharedRules rulesOf(Keywords keywords) {
    return rules.computeIfAbsent(
        Objects.requireNonNullElse(keywords.text("rules_digest"), ""),
        first -> SharedRules.of(keywords.rules(user)));
  }

  /** The request has said what the arguments are. */
  private record Ready(BoundFunction function) implements UnboundFunction {
    @Override
    public String name() {
      return function.name();
    }

    @Override
    public String description() {
      return "serves Python and the Java API, and may change in any release";
    }

    @Override
    public BoundFunction bind(StructType arguments) {
      return function;
    }
  }

  private record Reply(String json) implements ScalarFunction<UTF8String> {
    @Override
    public String name() {
      return PLAN;
    }

    @Override
    public DataType[] inputTypes() {
      return new DataType[0];
    }

    @Override
    public DataType resultType() {
      return DataTypes.StringType;
    }

    @Override
    public UTF8String produceResult(InternalRow none) {
      return UTF8String.fromString(json);
    }
  }
}
