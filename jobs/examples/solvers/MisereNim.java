import dev.nimsum.spi.Solver;
import java.util.Arrays;

/** Misere Nim, for {@code --solver-class}: as Nim, but the other way if no pile exceeds 1. */
public final class MisereNim implements Solver {
  @Override
  public boolean firstWins(String variant, String params, long[] piles) {
    long sum = Arrays.stream(piles).reduce(0, (left, right) -> left ^ right);
    return Arrays.stream(piles).allMatch(pile -> pile <= 1) ? sum == 0 : sum != 0;
  }
}
