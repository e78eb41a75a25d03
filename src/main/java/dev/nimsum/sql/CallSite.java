package dev.nimsum.sql;

import dev.nimsum.read.table.ScalaCalls;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedArgumentExpression;
import org.apache.spark.sql.catalyst.parser.CatalystSqlParser;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.catalyst.parser.ParserInterface;
import org.apache.spark.sql.catalyst.trees.CurrentOrigin;
import org.apache.spark.sql.catalyst.trees.Origin;
import scala.Option;

/**
 * The SQL that Spark is resolving right now. Spark fails obscurely on two things that it cannot do
 * with a catalog's functions, and only the text shows them in time to say so plainly.
 */
final class CallSite {
  private static final Pattern DESCRIBES =
      Pattern.compile("(?is)(?:\\s++|--[^\\n]*+|/\\*.*?\\*/)*+DESC(?:RIBE)?\\s+FUNCTION\\b");

  private CallSite() {}

  static boolean isDescribeFunction() {
    Option<String> statement = CurrentOrigin.get().sqlText();
    return statement.isDefined() && DESCRIBES.matcher(statement.get()).lookingAt();
  }

  /** Whether the call has an argument such as {@code piles => array(3, 4)}. */
  static boolean namesArguments() {
    Origin origin = CurrentOrigin.get();
    String sql = origin.sqlText().isEmpty() ? "" : origin.sqlText().get();
    if (!sql.contains("=>") || origin.startIndex().isEmpty() || origin.stopIndex().isEmpty()) {
      return false;
    }
    int start = (Integer) origin.startIndex().get();
    int length = (Integer) origin.stopIndex().get() + 1 - start;
    // The parser counts code points.
    int[] call = sql.codePoints().skip(start).limit(length).toArray();
    ParserInterface parser = new CatalystSqlParser();
    try {
      Expression parsed = parser.parseExpression(new String(call, 0, call.length));
      return ScalaCalls.list(parsed, "children").stream()
          .anyMatch(NamedArgumentExpression.class::isInstance);
    } catch (ParseException noExpression) {
      return false;
    }
  }
}
