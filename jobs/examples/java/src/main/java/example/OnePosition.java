package example;

import dev.nimsum.api.Nimsum;
import dev.nimsum.api.Solution;

/** Solves one position with nothing but nimsum.jar on the class path. */
public final class OnePosition {
  public static void main(String[] arguments) {
    Solution solution = new Nimsum().solve("nim", 3, 4, 5);
    System.out.println(solution.winner() + " wins by " + solution.move().orElse("waiting"));
  }
}
