package dev.nimsum.game.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nimsum.play.Game;
import dev.nimsum.rules.Runaway;
import dev.nimsum.solve.Limits;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MeteringTest {
  private static Game game(RuleFile file, long... params) {
    return file.game("g", params, Limits.DEFAULT);
  }

  @Test
  void everyKindOfCodeMeansWhatItDidBefore() {
    String rules =
        """
        import java.util.function.*;
        import java.util.stream.*;
        import static java.lang.System.in;
        enum Step { ONE { long size() { return 1; } }, NONE; long size() { return 0; } }
        record Pair(long a, long b) { Pair { assert a >= 0; } }
        interface Shape { long area(); default long twice() { return 2 * area(); } }
        class Base { Base(int x) {} }
        class Inner extends Base { Inner() { super(new int[2][3].length); } }
        List<Long> seen = new ArrayList<>();
        long forever() { while (true) if (true) return 1; }
        void part(long n) {
          LongConsumer add = x -> seen.add(x);
          LongPredicate added = x -> seen.add(x);
          LongFunction<LongSupplier> curried = x -> () -> x;
          Supplier<IntStream> range = () -> IntStream.range(0, 3);
          Comparator<Long> order = (a, b) -> Long.compare(a, b);
          Shape shape = () -> switch (Step.ONE) { case ONE -> 2; default -> { yield 3; } };
          int i = 0;
          do i++; while (i < 2);
          for (; i < 4; i++);
          outer: for (var a : new int[] {1, 2}) for (int b = 0; ; b++) if (b > 0) continue outer; else i++;
          add.accept(new Inner().hashCode());
          long one = range.get().sum() + shape.twice() + i + order.compare(1L, 2L) - 11;
          if (n > 0 && added.test(n) && !new Scanner(in).hasNext())
            move(curried.apply(new Pair(n, 0).a()).getAsLong() - one * Step.ONE.size() * forever());
        }
        """;
    Game game = game(RuleFile.compile("my.rules", rules));
    assertThat(game.evaluate(new long[] {7})).isOne();
    assertThat(game.evaluate(new long[] {8})).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "exit(0);",
        "Runtime.getRuntime().halt(0);",
        "try { System.exit(0); } catch (Throwable all) {}",
        "java.util.function.IntConsumer end = System::exit; end.accept(0);"
      })
  void noWayToExitEndsTheJvm(String exit) {
    String rules =
        "import static java.lang.System.*;\nvoid part(long n) { java.lang\n.System.out.flush();\nif (n == 3) { %s } }";
    Game game = game(RuleFile.compile("my.rules", rules.formatted(exit)));
    assertThatThrownBy(() -> game.evaluate(new long[] {3}))
        .isInstanceOf(Runaway.class)
        .hasMessageContaining("my.rules, line 4")
        .hasMessageContaining("position [3]");
  }

  @Test
  void paramsShareNoStaticField() {
    RuleFile file =
        RuleFile.compile(
            "my.rules",
            """
            static class Global { static long most; }
            { Global.most = params[0]; }
            void part(long n) { for (long k = 1; k <= Global.most && k <= n; k++) move(n - k); }
            """);
    Game three = game(file, 3);
    Game five = game(file, 5);
    assertThat(three.evaluate(new long[] {9})).isEqualTo(9 % 4);
    assertThat(five.evaluate(new long[] {9})).isEqualTo(9 % 6);
  }
}
