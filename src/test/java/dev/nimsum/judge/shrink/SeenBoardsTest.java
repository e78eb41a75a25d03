package dev.nimsum.judge.shrink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.notation.BoardText;
import dev.nimsum.rules.Boards;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SeenBoardsTest {
  @Test
  void takesForATokenWhatEveryBoardOfEveryTaskHasOnce() {
    SeenBoards seen = new SeenBoards();
    for (String board : new String[] {"T.#/abo", "[]", "oT#/.bb", "#oT"}) {
      SeenBoards task = new SeenBoards();
      task.add(BoardText.parse(board));
      seen.addAll(task);
    }
    assertThat(
            Stream.of("To", "T.", "o#", "TTo", "Toaabb..")
                .filter(board -> seen.hasTokensOf(Boards.in(BoardText.parse(board)).get(0), "#")))
        .containsExactly("To", "Toaabb..");
  }
}
