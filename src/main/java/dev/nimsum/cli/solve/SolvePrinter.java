package dev.nimsum.cli.solve;

import dev.nimsum.cli.options.MoveOptions;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.label.LabelColumn;
import dev.nimsum.label.Moves;
import dev.nimsum.notation.MoveText;
import dev.nimsum.play.Game;
import dev.nimsum.play.Label;
import dev.nimsum.protocol.WinnerWords;
import dev.nimsum.protocol.json.JsonPrinter;
import dev.nimsum.solve.Scrutiny;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The answer to one position, for a person or as JSON. */
final class SolvePrinter {
  private final MoveOptions options;
  private final List<LabelColumn> columns;
  private final Label label;

  SolvePrinter(MoveOptions options, Rulebook rulebook) {
    this.options = options;
    columns =
        options.columns(Moves.ONE).stream()
            .filter(column -> column != LabelColumn.MOVE_PILE && column != LabelColumn.MOVE_TAKE)
            .toList();
    label = new Label(options.most, rulebook.limits().maxPositions());
  }

  /** A label that is good until the next call. */
  Label solve(Game game, long[] piles, int count, Scrutiny scrutiny) {
    return label.at(game, piles, 0, count).solve(0, scrutiny);
  }

  /**
   * Its columns. A move that nobody asked for is left out if there are too many to look through.
   */
  Map<String, @Nullable Object> fields(WinnerWords words) {
    boolean hasMove = true;
    if (options.moves == null) {
      hasMove = label.tryFirstMove() != null;
    } else {
      label.findMoves(LabelColumn.moveLimit(columns, options.most));
    }
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    for (LabelColumn column : columns) {
      if (hasMove || column != LabelColumn.MOVE) {
        fields.put(
            column.columnName(),
            column == LabelColumn.WINNER ? words.word(label.firstWins()) : column.of(label));
      }
    }
    return fields;
  }

  String asJson() {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    fields.put("variant", label.game().variant());
    fields.put("params", label.game().params());
    fields.put("piles", Arrays.stream(label.piles()).boxed().toList());
    fields.putAll(fields(WinnerWords.of(null)));
    fields.put("why", label.game().explain(label.piles()));
    return JsonPrinter.write(fields);
  }

  String asText() {
    Game game = label.game();
    Map<String, @Nullable Object> fields = fields(WinnerWords.of(null));
    if (fields.get("move") instanceof String move) {
      fields.put(
          "move",
          move
              + " ("
              + game.describe(label.piles(), Objects.requireNonNull(MoveText.parse(move)))
              + ")");
    } else if (columns.contains(LabelColumn.MOVE)) {
      fields.put(
          "move",
          !fields.containsKey("move")
              ? "not looked for among so many; see --max-positions"
              : game.hasMoves() ? "none" : "none until the other player has pointed");
    }
    fields.put("why", String.join("\n        ", game.explain(label.piles())));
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
