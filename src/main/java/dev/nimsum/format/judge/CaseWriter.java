package dev.nimsum.format.judge;

import dev.nimsum.format.judge.InputLayout.Count;
import dev.nimsum.format.judge.InputLayout.Item;
import dev.nimsum.format.judge.InputLayout.OneCase;
import dev.nimsum.format.judge.InputLayout.Repeat;
import dev.nimsum.format.judge.InputLayout.Token;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes cases as a solver reads them. */
public final class CaseWriter {
  private final InputLayout layout;
  private final int caseCount;
  private final Iterator<Case> cases;
  private final StringBuilder text;
  private boolean lineIsEmpty = true;
  private long[] piles = {};

  // These are worked out again only when a case has other rules than the one before it.
  private @Nullable Case rulesOf;
  private int setSize;
  private String rulesText = "";

  private CaseWriter(InputLayout layout, List<Case> cases) {
    this.layout = layout;
    this.caseCount = cases.size();
    this.cases = cases.iterator();
    this.text = new StringBuilder(16 * caseCount);
  }

  /** The layout must have room for the cases. */
  public static String write(InputLayout layout, List<Case> cases) {
    CaseWriter writer = new CaseWriter(layout, cases);
    layout.items().forEach(writer::write);
    return writer.text.toString();
  }

  private void write(Item item) {
    if (item instanceof Repeat repeat) {
      for (int i = valueOf(Objects.requireNonNullElse(repeat.times(), Count.CASES)); i > 0; i--) {
        write(repeat.item());
      }
    } else if (item instanceof OneCase one) {
      begin(cases.next());
      one.items().forEach(this::write);
      write(Token.LINE_END);
    } else if (item instanceof Count count) {
      nextWord().append(valueOf(count));
    } else {
      switch ((Token) item) {
        case PILE, PILES -> appendPiles(piles.length == 0 ? text : nextWord(), ' ');
        case SET -> nextWord().append(rulesText);
        case JSON_OBJECT -> appendPiles(text.append(rulesText), ',').append("]}");
        case LINE_END -> {
          text.append('\n');
          lineIsEmpty = true;
        }
      }
    }
  }

  private int valueOf(Count count) {
    return switch (count) {
      case CASES -> caseCount;
      case PILES -> piles.length;
      case SET_SIZE -> setSize;
    };
  }

  private void begin(Case next) {
    piles = next.piles();

    if (rulesOf == null || !next.listsRulesAs(rulesOf)) {
      rulesOf = next;
      if (layout.listsSet()) {
        long[] set = Objects.requireNonNull(ListedSet.of(next));
        setSize = set.length;
        rulesText = ListedSet.join(set, " ");
      } else if (layout.isJson()) {
        String variant = JsonPrinter.quote(next.variant());
        String params = JsonPrinter.quote(next.listedParams());
        rulesText = "{\"variant\":" + variant + ",\"params\":" + params + ",\"piles\":[";
      }
    }
  }

  private StringBuilder nextWord() {
    if (!lineIsEmpty) {
      text.append(' ');
    }
    lineIsEmpty = false;
    return text;
  }

  private StringBuilder appendPiles(StringBuilder line, char separator) {
    for (int i = 0; i < piles.length; i++) {
      (i == 0 ? line : line.append(separator)).append(piles[i]);
    }
    return line;
  }
}
