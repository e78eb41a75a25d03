import dev.nimsum.spi.PileGame;
import java.util.ArrayList;
import java.util.List;

/** A game of one's own. META-INF/services beside this file makes nimsum find it. */
public final class Halving implements PileGame {
  @Override
  public String name() {
    return "halving";
  }

  @Override
  public String rule() {
    return "take one stone, or cut an even pile into equal halves";
  }

  @Override
  public List<long[]> options(long pile) {
    List<long[]> options = new ArrayList<>();
    options.add(new long[] {pile - 1});
    if (pile % 2 == 0) {
      options.add(new long[] {pile / 2, pile / 2});
    }
    return options;
  }
}
