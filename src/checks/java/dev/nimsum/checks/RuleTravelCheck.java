package dev.nimsum.checks;

import dev.nimsum.game.file.RuleFile;
import dev.nimsum.solve.Limits;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;

/** {@code send FILE} compiles rules as a driver does, and {@code play FILE} is an executor. */
public final class RuleTravelCheck {
  /** From Java 21 on, the two collections have a common type that Java 17 lacks. */
  private static final String RULES =
      """
      void part(long n) {
        var left = n % 2 == 0 ? new ArrayList<Long>() : new LinkedHashSet<Long>();
        for (long k = 0; k < n; k++) left.add(k);
        left.forEach(k -> move(k));
      }
      """;

  private RuleTravelCheck() {}

  public static void main(String[] arguments) throws IOException, ClassNotFoundException {
    if (arguments[0].equals("send")) {
      try (var out = new ObjectOutputStream(new FileOutputStream(arguments[1]))) {
        out.writeObject(RuleFile.compile("nim.rules", RULES));
      }
      return;
    }
    try (var in = new ObjectInputStream(new FileInputStream(arguments[1]))) {
      RuleFile file = (RuleFile) in.readObject();
      long value = file.game("g", new long[0], Limits.DEFAULT).evaluate(new long[] {9, 12});
      System.out.println("value " + value);
    }
  }
}
