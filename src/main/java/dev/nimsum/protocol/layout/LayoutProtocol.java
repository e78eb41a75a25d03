package dev.nimsum.protocol.layout;

import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.protocol.AnswerFormat;
import dev.nimsum.protocol.Capacity;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.CaseReader;
import dev.nimsum.protocol.InputText;
import dev.nimsum.protocol.MoveFormat;
import dev.nimsum.protocol.Protocol;
import dev.nimsum.protocol.ProtocolName;
import dev.nimsum.protocol.SolverInput;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cases as a layout lays them out, and answers in a format. */
public final class LayoutProtocol implements Protocol {
  private final InputLayout layout;
  private final Capacity capacity;
  private final AnswerFormat format;
  private final @Nullable MoveFormat moves;

  private LayoutProtocol(InputLayout layout, AnswerFormat format, @Nullable MoveFormat moves) {
    this.layout = layout;
    this.capacity = new LayoutCapacity(layout);
    this.format = format;
    this.moves = moves;
    if (layout.boards != null) {
      format.checkForBoards();
    }
  }

  /** For a layout that the user has written. */
  public static Protocol of(String text, AnswerFormat format) {
    return of(new ProtocolName(Setting.LAYOUT, text.strip()), text, false, format);
  }

  /** See {@link Capacity#listsSet}. */
  public static Protocol of(ProtocolName name, String text, boolean listsSet, AnswerFormat format) {
    return new LayoutProtocol(LayoutParser.parse(name, text, listsSet), format, null);
  }

  @Override
  public ProtocolName name() {
    return layout.name;
  }

  @Override
  public AnswerFormat format() {
    return format;
  }

  @Override
  public @Nullable MoveFormat moves() {
    return moves;
  }

  @Override
  public Protocol playedWith(MoveFormat moves) {
    if (!format.isPlain()) {
      throw Refusal.BAD_SETTING.because(
          "with %s a solver prints just the winner before its moves; leave %s out, and spell the winners with %s",
          Setting.INTERACTIVE, format.texts().keySet().iterator().next(), Setting.WORDS);
    }
    return new LayoutProtocol(layout, format, moves);
  }

  @Override
  public SolverInput write(List<Case> cases) {
    return LayoutWriter.write(layout, cases);
  }

  @Override
  public CaseReader read(InputText input) {
    return new LayoutReader(layout, input);
  }

  @Override
  public Capacity capacity() {
    return capacity;
  }
}
