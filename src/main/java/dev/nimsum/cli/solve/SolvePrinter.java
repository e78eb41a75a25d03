package dev.nimsum.cli.solve;

import dev.nimsum.cli.options.MoveOptions;
import dev.nimsum.label.BatchOfOne;
import dev.nimsum.label.LabelColumn;
import dev.nimsum.label.Moves;
import dev.nimsum.play.Game;
import dev.nimsum.play.Label;
import dev.nimsum.protocol.WinnerWords;
import dev.nimsum.protocol.json.JsonPrinter;
import dev.nimsum.rules.Boards;
import dev.nimsum.rules.Move;
import dev.nimsum.solve.Scrutiny;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The answer to one position, for a person or as JSON. */
final class SolvePrinter {
  private static final String NEXT_LINE = "\n        ";

  /** Those that are shown. The kernel fills those among them that the user has asked for. */
  private final List<LabelColumn> columns;

  private final BatchOfOne kernel;
  private Label label = new Label();

  SolvePrinter(MoveOptions options, Scrutiny scrutiny) {
    this(options, scrutiny, column -> !column.isPartOfMove());
  }

  SolvePrinter(MoveOptions options, Scrutiny scrutiny, Predicate<LabelColumn> isShown) {
    columns = options.columns(Moves.ONE).stream().filter(isShown).toList();

    List<LabelColumn> asked =
        columns.stream().filter(options.columns(Moves.NONE)::contains).toList();
    kernel = new BatchOfOne(asked, scrutiny, options.most);
  }

  /** A label that is good until the next call. */
  Label solve(Game game, long[] piles, int count) {
    label = kernel.label(game, piles, 0, count);
    return label;
  }

  List<String> names() {
    return columns.stream().map(LabelColumn::columnName).toList();
  }

  /** Its columns. */
  Map<String, @Nullable Object> fields(WinnerWords words) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    // A move that nobody asked for is left out if there are too many to look through.
    boolean showsMove =
        columns.contains(LabelColumn.MOVE)
            && !kernel.columns().contains(LabelColumn.MOVE)
            && label.tryFirstMove() != null;
    for (LabelColumn column : columns) {
      int place = kernel.columns().indexOf(column);
      if (column == LabelColumn.WINNER) {
        fields.put(column.columnName(), words.word(label.firstWins()));
      } else if (place >= 0) {
        fields.put(column.columnName(), kernel.cell(place));
      } else if (showsMove) {
        fields.put(column.columnName(), column.of(label));
      }
    }
    return fields;
  }

  private List<String> why() {
    return label.explain(columns.contains(LabelColumn.GRUNDY));
  }

  String asJson() {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    fields.put("variant", label.game().variant());
    fields.put("params", label.game().params());
    if (label.game().form().isBoards()) {
      fields.put("board", Boards.text(label.piles()));
    } else {
      fields.put("piles", Arrays.stream(label.piles()).boxed().toList());
    }
    fields.putAll(fields(WinnerWords.of(null)));
    fields.put("why", why());
    return JsonPrinter.write(fields);
  }

  String asText() {
    Game game = label.game();
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    fields.put("board", null);
    fields.putAll(fields(WinnerWords.of(null)));
    Move made = fields.get("move") == null ? null : label.moves().move(0);
    if (game.form().isBoards()) {
      List<String> grid = BoardDrawing.of(label.piles(), made == null ? null : made.after());
      fields.put("board", String.join(NEXT_LINE, grid));
    }
    if (made != null) {
      String words = game.form().isBoards() ? "" : " (" + game.describe(label.piles(), made) + ")";
      fields.put("move", fields.get("move") + words);
    } else if (columns.contains(LabelColumn.MOVE)) {
      fields.put(
          "move",
          !fields.containsKey("move")
              ? "not looked for among so many; see --max-positions"
              : game.hasMoves() ? "none" : "none until the other player has pointed");
    }
    fields.put("why", String.join(NEXT_LINE, why()));
    return fields.entrySet().stream()
        .filter(field -> field.getValue() != null)
        .map(
            field ->
                "%-7s %s"
                    .formatted(
                        field.getKey() + ":",
                        field.getValue() instanceof List<?> list
                            ? JsonPrinter.write(list)
                            : field.getValue()))
        .collect(Collectors.joining("\n"));
  }
}
