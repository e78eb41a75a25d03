package dev.nimsum.format.judge;

import static dev.nimsum.format.judge.InputLayout.Token.JSON_OBJECT;
import static dev.nimsum.format.judge.InputLayout.Token.LINE_END;
import static dev.nimsum.format.judge.InputLayout.Token.PILE;
import static dev.nimsum.format.judge.InputLayout.Token.PILES;
import static dev.nimsum.format.judge.InputLayout.Token.SET;

import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.format.judge.InputLayout.Count;
import dev.nimsum.format.judge.InputLayout.Item;
import dev.nimsum.format.judge.InputLayout.OneCase;
import dev.nimsum.format.judge.InputLayout.Repeat;
import java.util.List;

/** The layouts that {@code --protocol} can name. */
public final class Protocols {

  private static final Item PLAIN_CASE = new OneCase(Count.PILES, LINE_END, PILES);
  private static final Item SET_CASE =
      new OneCase(Count.SET_SIZE, LINE_END, SET, LINE_END, Count.PILES, LINE_END, PILES);

  public static final InputLayout JSONL = toTheEnd("jsonl", new OneCase(JSON_OBJECT));

  public static final List<InputLayout> ALL =
      List.of(
          new InputLayout("single", PLAIN_CASE),
          new InputLayout("single-set", SET_CASE),
          counted("cases", PLAIN_CASE),
          counted("cases-set", SET_CASE),
          counted("values", new OneCase(PILE)),
          toTheEnd("lines", new OneCase(Count.PILES, PILES)),
          JSONL);

  private Protocols() {}

  public static InputLayout named(String name) {
    for (InputLayout layout : ALL) {
      if (layout.toString().equalsIgnoreCase(name.strip().replace('_', '-'))) {
        return layout;
      }
    }
    throw new UsageException("--protocol " + Rejection.quote(name) + " is none of " + ALL);
  }

  private static InputLayout counted(String name, Item oneCase) {
    return new InputLayout(name, Count.CASES, LINE_END, new Repeat(oneCase, Count.CASES));
  }

  private static InputLayout toTheEnd(String name, Item oneCase) {
    return new InputLayout(name, new Repeat(oneCase, null));
  }
}
