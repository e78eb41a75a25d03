package dev.nimsum.label;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.play.Game;
import dev.nimsum.play.Label;
import dev.nimsum.solve.GameSolver;
import dev.nimsum.solve.Scrutiny;
import dev.nimsum.solve.SumKind;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class KernelTest {
  private final Rulebook rulebook = new Rulebook();

  /** Three positions of which the second has one pile, and their cells by row and column. */
  private static final class Rows implements Positions, Sheet {
    final Map<String, Object> found = new HashMap<>();

    @Override
    public long[] piles() {
      return new long[] {1, 2, 9, 2, 2};
    }

    @Override
    public int[] starts() {
      return new int[] {0, 2, 3};
    }

    @Override
    public int[] ends() {
      return new int[] {2, 3, 5};
    }

    @Override
    public void reject(int row, Rejection rejection) {
      found.put(row + " rejected", rejection.code());
    }

    @Override
    public List<LabelColumn> columns() {
      return List.of(LabelColumn.LEGAL_COUNT, LabelColumn.WINNER);
    }

    @Override
    public void set(int column, int row, Label label) {
      found.put(row + " " + columns().get(column).columnName(), columns().get(column).of(label));
    }
  }

  /** Nim, which knows every winner, but no Grundy value above 5. */
  private final class CostlyValues extends GameSolver {
    CostlyValues() {
      super(rulebook.find("nim", null).solver().spec(), SumKind.XOR);
    }

    private long xor(long[] piles, int from, int to) {
      return Arrays.stream(piles, from, to).reduce(0, (a, b) -> a ^ b);
    }

    @Override
    public long value(long[] piles, int from, int to) {
      if (xor(piles, from, to) > 5) {
        throw new Rejection(Reason.BAD_PILE, "too costly");
      }
      return xor(piles, from, to);
    }

    @Override
    public long winValue(long[] piles, int from, int to) {
      return Math.min(1, xor(piles, from, to));
    }

    @Override
    public List<String> explain(long[] piles) {
      return List.of();
    }
  }

  @Test
  void aGrundyValueIsFoundOnlyForThoseWhoAsk() {
    Game game = new Game(new CostlyValues());
    long[] costly = {8, 1};

    Label label = BatchOfOne.winnerOf(game, costly);
    assertThat(label.tryFirstMove()).isEqualTo("1:1");
    assertThatThrownBy(label::grundy).hasMessage("too costly");
    assertThatThrownBy(label.copy(1)::grundy).hasMessage("too costly");
    assertThat(BatchOfOne.winnerOf(game, new long[] {4, 1}).grundy()).isEqualTo(5);
    assertThatThrownBy(() -> BatchOfOne.labelOf(game, costly)).hasMessage("too costly");
    for (LabelColumn column : LabelColumn.stored()) {
      BatchOfOne kernel = new BatchOfOne(List.of(column), Scrutiny.SOME_ROWS, 10);
      assertThat(catchThrowable(() -> kernel.label(game, costly, 0, 2)) != null)
          .as(column.columnName())
          .isEqualTo(column == LabelColumn.GRUNDY);
    }
  }

  @Test
  void aRejectedRowGetsNoCellAndSparesTheOthers() {
    Rows batch = new Rows();
    int[] rows = {0, 1, 2};

    int kept =
        new Kernel(batch, batch, Scrutiny.SOME_ROWS, 10)
            .label(rulebook.find("wythoff", null), rows, 3);

    assertThat(Arrays.copyOf(rows, kept)).containsExactly(0, 2);
    assertThat(batch.found)
        .isEqualTo(
            Map.of(
                "0 winner",
                "second",
                "0 legal_count",
                4L,
                "1 rejected",
                "wrong_pile_count",
                "2 winner",
                "first",
                "2 legal_count",
                6L));
  }

  @Test
  void aBatchOfOneKeepsNothingOfItsLastPosition() {
    BatchOfOne kernel = new BatchOfOne(List.of(LabelColumn.MOVES), Scrutiny.SOME_ROWS, 2);
    Game nim = rulebook.find("nim", null);
    long[] piles = {7, 7, 7};

    kernel.label(nim, piles, 0, 3);
    assertThat(kernel.cell(0)).isEqualTo(List.of("1:0", "2:0"));
    assertThat(kernel.label(nim, piles, 1, 3).firstWins()).isFalse();
    assertThat(kernel.cell(0)).isEqualTo(List.of());
  }

  /** A user's own column of such a name must not be taken for a label. */
  @Test
  void whatOnlyAnswersSayIsNoColumn() {
    assertThat(LabelColumn.placeholders()).contains(LabelColumn.AFTER, LabelColumn.LEAST_TAKE);
    assertThat(LabelColumn.stored())
        .isEqualTo(LabelColumn.with(Moves.ALL, LabelColumn.addableNames(), false))
        .doesNotContain(LabelColumn.AFTER, LabelColumn.LEAST_TAKE);
  }
}
