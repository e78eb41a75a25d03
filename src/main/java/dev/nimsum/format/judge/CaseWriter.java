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
  private int pilesWritten;
  private int membersWritten;

  // These are worked out again only when a case has other rules than the one before it.
  private @Nullable Case rulesOf;
  private long[] set = {};
  private String jsonStart = "";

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
      number(valueOf(count));
    } else {
      switch ((Token) item) {
        case PILE -> number(piles[pilesWritten++]);
        case SET_MEMBER -> number(set[membersWritten++]);
        case JSON_OBJECT -> json();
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
      case SET_SIZE -> set.length;
    };
  }

  private void begin(Case next) {
    piles = next.piles();
    pilesWritten = 0;
    membersWritten = 0;
    if (rulesOf == null || !next.listsRulesAs(rulesOf)) {
      rulesOf = next;
      if (layout.listsSet()) {
        set = Objects.requireNonNull(ListedSet.of(next));
      } else if (layout.isJson()) {
        String variant = JsonPrinter.quote(next.variant());
        String params = JsonPrinter.quote(next.listedParams());
        jsonStart = "{\"variant\":" + variant + ",\"params\":" + params + ",\"piles\":[";
      }
    }
  }

  private void number(long value) {
    (lineIsEmpty ? text : text.append(' ')).append(value);
    lineIsEmpty = false;
  }

  private void json() {
    text.append(jsonStart);
    for (int i = 0; i < piles.length; i++) {
      (i == 0 ? text : text.append(',')).append(piles[i]);
    }
    text.append("]}");
  }
}
