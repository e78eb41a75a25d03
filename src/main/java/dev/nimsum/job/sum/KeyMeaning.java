package dev.nimsum.job.sum;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.nimsum.batch.JsonText;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a key may stand for where its column mixes types: one text for all the ways in which
 * programs write a number, a truth value, a time, a UUID or a JSON value.
 */
final class KeyMeaning {
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d{1,400}(\\.\\d{0,400})?|\\.\\d{1,400})([eE][-+]?\\d{1,4})?");
  private static final Pattern TIME =
      Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)(?:[T ]([\\d:.]+) ?(Z|[-+][\\d:]+)?)?");
  private static final Pattern ANY_CASE =
      Pattern.compile("(?i)true|false|\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  private KeyMeaning() {}

  /** Empty for what stands for no value. */
  static String of(String key) {
    String text = key.strip();
    if (NUMBER.matcher(text).matches()) {
      return new BigDecimal(text).stripTrailingZeros().toString();
    }
    if (ANY_CASE.matcher(text).matches()) {
      return text.equalsIgnoreCase("true")
          ? "1"
          : text.equalsIgnoreCase("false") ? "0" : text.toLowerCase(Locale.ROOT);
    }
    if (text.equals("NaN") || text.equals("null")) {
      return "";
    }
    Matcher time = TIME.matcher(text);
    try {
      return time.matches() ? ofTime(time) : text.matches("(?s)[\\[{].*") ? ofJson(text) : key;
    } catch (DateTimeException | IOException onlyLooksLikeOne) {
      return key;
    }
  }

  private static String ofTime(Matcher time) {
    return LocalDateTime.parse(time.group(1) + "T" + Objects.toString(time.group(2), "00:00"))
        .toInstant(ZoneOffset.of(Objects.toString(time.group(3), "Z")))
        .toString();
  }

  private static String ofJson(String text) throws IOException {
    try (JsonParser json = JsonText.FACTORY.createParser(text)) {
      json.nextToken();
      String meaning = ofValue(json);
      return json.nextToken() == null ? meaning : text;
    }
  }

  private static String ofValue(JsonParser json) throws IOException {
    JsonToken start = json.currentToken();
    if (start.isScalarValue()) {
      return '"' + of(json.getText()) + '"';
    }
    List<String> members = new ArrayList<>();
    while (!json.nextToken().isStructEnd()) {
      String name = "";
      if (start == JsonToken.START_OBJECT) {
        name = json.currentName() + ":";
        json.nextToken();
      }
      members.add(name + ofValue(json));
    }
    return (start == JsonToken.START_OBJECT ? members.stream().sorted().toList() : members)
        .toString();
  }
}
