package dev.nimsum.position;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.RepeatedText;
import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.game.catalog.VariantTemplate;
import dev.nimsum.label.Positions;
import dev.nimsum.play.Game;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the positions of one task's batches, game by game. That makes each loop a tight one, and
 * needs each table once a batch, however the rows take turns among games. A row that fails at any
 * step has a {@link #rejection}, and takes no further part.
 */
public final class PositionReader implements Positions {
  /** Deals with the first {@code count} of these rows, which ascend. It may change the array. */
  public interface GameTask {
    void run(Game game, int[] rows, int count);
  }

  private final ColumnChoices choices;
  private final Rulebook rulebook;
  private final GameGroups groups = new GameGroups();
  private final PileReader piles;
  private final BoardReader boards = new BoardReader();

  /** Whether the game at hand is one of boards. */
  private boolean isOnBoards;

  private final VariantTemplate template;
  private final List<String> required;
  private final Set<String> named = new HashSet<>();
  private final NamedCells cells = new NamedCells();
  private final RepeatedText filled = new RepeatedText();
  private boolean isFilled;
  private final PerSchema<Roles> rolesBySchema;
  private @Nullable Batch bound;
  private int batchRows;
  private @Nullable Rejection[] rejections = {};
  private boolean hasRejections;

  private int group;
  private int[] groupRows = {};
  private @Nullable String paramsAsListed;

  public PositionReader(ColumnChoices choices, Rulebook rulebook) {
    this(choices, rulebook, List.of());
  }

  /** It also reads these columns as {@link #numbers}. */
  public PositionReader(ColumnChoices choices, Rulebook rulebook, List<String> numberColumns) {
    template = new VariantTemplate(Objects.requireNonNullElse(choices.variant(), ""));
    required = numberColumns.stream().map(ColumnChoices::fold).toList();
    named.addAll(required);
    named.addAll(template.names());
    this.choices = choices;
    this.rulebook = rulebook;
    rolesBySchema = new PerSchema<>((schema, source) -> Roles.find(schema, choices, source));
    piles = new PileReader(choices.thousands());
  }

  public void bind(Batch batch) {
    Roles roles = rolesBySchema.of(batch);
    bound = batch;
    batchRows = batch.rows();
    if (groupRows.length < batchRows || hasRejections) {
      groupRows = new int[batchRows];
      rejections = new Rejection[batchRows];
      hasRejections = false;
    }
    if (!named.isEmpty()) {
      cells.bind(batch, named);
    }
    isFilled = !cells.isEmpty() && !template.names().isEmpty();
    groups.bind(
        isFilled ? fillTemplate() : column(batch, roles.variant()),
        column(batch, roles.params()),
        batchRows);
    piles.bind(batch, roles);
    boards.bind(batch.columns(), roles);
    batch.unreadable().forEach((row, raw) -> reject(row, raw.rejection()));
  }

  private Column fillTemplate() {
    filled.clear();
    IntStream.range(0, batchRows)
        .forEach(row -> filled.add(template.fill(name -> cells.text(name, row))));
    return filled.column();
  }

  /**
   * A row's numbers in the columns that were asked for, and in those of the variant that have
   * numbers.
   */
  public Map<String, long[]> numbers(int row) {
    Map<String, long[]> found = named.isEmpty() ? Map.of() : new HashMap<>();
    for (String name : named) {
      long[] numbers = cells.numbers(name, row);
      if (numbers != null) {
        found.put(name, numbers);
      } else if (required.contains(name)) {
        throw new Rejection(
            Reason.BAD_PARAMS,
            "the column %s is %s; the layout expects whole numbers"
                .formatted(
                    Rejection.quote(name), Rejection.quote(String.valueOf(cells.text(name, row)))));
      }
    }
    return found;
  }

  private static @Nullable Column column(Batch batch, int place) {
    return place == ColumnFinder.NONE ? null : batch.columns().get(place);
  }

  /**
   * Reads rows {@code first} up to {@code end}. Their piles are good until the next call, and
   * boards while the task has their game.
   */
  public void forEachGame(int first, int end, GameTask task) {
    piles.clear();
    int games = first == end ? 0 : groups.group(first, end);
    for (group = 0; group < games; group++) {
      int count = groups.copyRows(group, groupRows);
      Game game;
      try {
        game =
            count == 1
                ? rulebook.findForOneRow(variant(), groups.params(group))
                : rulebook.find(variant(), groups.params(group));
      } catch (Rejection rejection) {
        Arrays.stream(groupRows, 0, count).forEach(row -> reject(row, rejection));
        continue;
      }
      paramsAsListed = null;
      if (hasRejections) {
        count = withoutRejected(groupRows, count);
      }
      isOnBoards = game.form().isBoards();
      if (isOnBoards) {
        boards.buffer.clear();
        count = keep(game, groupRows, count, this::readBoard);
      } else if (!piles.areRead()) {
        count = keep(game, groupRows, count, this::readPiles);
      }
      if (count > 0) {
        task.run(game, groupRows, count);
      }
    }
    isOnBoards = false;
  }

  private void readBoard(Game game, int row) {
    piles.from[row] = boards.buffer.size();
    boards.read(game, row);
    piles.to[row] = boards.buffer.size();
  }

  private void readPiles(Game game, int row) {
    try {
      piles.read(game, row);
    } catch (Rejection rejection) {
      throw boards.explain(rejection, game, row);
    }
  }

  /** Reads the whole batch. */
  public void forEachRow(RowTask task) {
    forEachGame(0, batchRows, (game, rows, count) -> keep(game, rows, count, task));
  }

  private int withoutRejected(int[] rows, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      if (rejections[rows[i]] == null) {
        rows[kept++] = rows[i];
      }
    }
    return kept;
  }

  private String variant() {
    String name = choices.variant() == null || isFilled ? groups.variant(group) : choices.variant();
    if (name == null) {
      throw new Rejection(
          Reason.MISSING_VARIANT, "the variant is empty; expected a game such as nim");
    }
    return name;
  }

  /** The first rejection of a row stands. */
  @Override
  public void reject(int row, Rejection rejection) {
    if (rejections[row] == null) {
      rejections[row] = CommentLines.explain(Objects.requireNonNull(bound), row, rejection);
      hasRejections = true;
    }
  }

  public boolean hasRejections() {
    return hasRejections;
  }

  public @Nullable Rejection rejection(int row) {
    return hasRejections ? rejections[row] : null;
  }

  /** The params of the game that a task is given, with a set in the order that its rows have. */
  public @Nullable String paramsAsListed(Game game) {
    if (paramsAsListed == null && game.params() != null) {
      paramsAsListed = rulebook.paramsAsListed(variant(), groups.params(group));
    }
    return paramsAsListed;
  }

  /** Holds a row's piles, {@link #from} one index {@link #to} another. */
  @Override
  public long[] piles() {
    return isOnBoards ? boards.buffer.piles() : piles.piles();
  }

  @Override
  public byte @Nullable [] narrowPiles() {
    return isOnBoards ? null : piles.narrowPiles();
  }

  @Override
  public int[] starts() {
    return piles.from;
  }

  @Override
  public int[] ends() {
    return piles.to;
  }

  public int from(int row) {
    return piles.from[row];
  }

  public int to(int row) {
    return piles.to[row];
  }
}
