package dev.nimsum.protocol.json;

import dev.nimsum.error.Setting;
import dev.nimsum.error.Wording;
import dev.nimsum.game.GraphFile;
import dev.nimsum.game.UserRules;
import dev.nimsum.game.file.RuleFile;
import dev.nimsum.label.Moves;
import dev.nimsum.solve.Limits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;

/**
 * The keywords of a call in Python, as a JSON object. Python has checked their types, and has read
 * the files that they name. One that is null or absent was not given.
 */
public record Keywords(Map<?, ?> fields) {
  /** A graph may be far longer than Jackson allows a string to be. */
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxStringLength(Integer.MAX_VALUE)
                  .maxNumberLength(Integer.MAX_VALUE)
                  .build())
          .build();

  /** Each is read only when it is asked for. */
  public static Stream<Keywords> allOf(InputStream input) {
    JsonParser parser = JSON.createParser(ObjectReadContext.empty(), input);
    return Stream.generate(parser::nextToken)
        .takeWhile(Objects::nonNull)
        .map(start -> new Keywords(object(parser)));
  }

  public static Keywords of(String json) {
    return allOf(new ByteArrayInputStream(json.getBytes(StandardCharsets.UTF_8)))
        .findFirst()
        .orElseThrow();
  }

  private static Map<String, @Nullable Object> object(JsonParser parser) {
    Map<String, @Nullable Object> fields = new HashMap<>();
    for (String name = parser.nextName(); name != null; name = parser.nextName()) {
      parser.nextToken();
      fields.put(name, name.equals("base64") ? parser.getBinaryValue() : value(parser));
    }
    return fields;
  }

  private static @Nullable Object value(JsonParser parser) {
    return switch (parser.currentToken()) {
      case START_OBJECT -> object(parser);
      case START_ARRAY -> {
        List<@Nullable Object> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          items.add(value(parser));
        }
        yield items;
      }
      case VALUE_NUMBER_INT ->
          parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER
              ? parser.getDecimalValue()
              : (Object) parser.getLongValue();
      case VALUE_NUMBER_FLOAT -> parser.getDoubleValue();
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      default -> parser.getValueAsString();
    };
  }

  /** Spells these settings as keywords, and has no others. */
  public static Wording wording(Set<Setting> settings) {
    return new KeywordWording(settings);
  }

  private record KeywordWording(Set<Setting> settings) implements Wording {
    @Override
    public @Nullable String of(Setting setting) {
      // Alone, these two would read as plain words.
      String end = setting == Setting.GAME || setting == Setting.GRAPH ? "=" : "";
      return settings.contains(setting) ? setting.key().replace('-', '_') + end : null;
    }
  }

  public <T> @Nullable T find(String name, Class<T> type) {
    return type.cast(fields.get(name));
  }

  public <T> T get(String name, Class<T> type) {
    return Objects.requireNonNull(find(name, type), name);
  }

  public @Nullable String text(String name) {
    return find(name, String.class);
  }

  public long number(String name, long usual) {
    return Objects.requireNonNullElse(find(name, Long.class), usual);
  }

  public List<?> list(String name) {
    return fields.get(name) instanceof List<?> items ? items : List.of();
  }

  public List<String> texts(String name) {
    return list(name).stream().map(String::valueOf).toList();
  }

  public List<Keywords> objects(String name) {
    return list(name).stream().map(object -> new Keywords((Map<?, ?>) object)).toList();
  }

  public @Nullable Moves moves() {
    String moves = text("moves");
    return moves == null ? null : Moves.valueOf(moves.toUpperCase(Locale.ROOT));
  }

  public boolean hasNoGrundy() {
    return Boolean.TRUE.equals(fields.get("no_grundy"));
  }

  /** Adds its games to some rules, and puts its limits in place of theirs. */
  public UserRules rules(UserRules usual) {
    UserRules rules =
        usual.with(
            Limits.of(
                number("max_table", usual.limits().maxTable()),
                number("max_positions", usual.limits().maxPositions())));
    try {
      for (Keywords file : objects("graph")) {
        rules = rules.withGraph(file.name(), GraphFile.read(file.path(), file.open()));
      }
      for (Keywords file : objects("game")) {
        rules = rules.withGame(file.name(), RuleFile.read(file.path(), file.open()));
      }
    } catch (IOException inMemory) {
      throw new UncheckedIOException(inMemory);
    }
    return rules;
  }

  private String name() {
    return get("name", String.class);
  }

  private String path() {
    return get("path", String.class);
  }

  private InputStream open() {
    return new ByteArrayInputStream(get("base64", byte[].class));
  }
}
