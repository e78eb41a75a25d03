package dev.nimsum.commit;

import dev.nimsum.commit.history.History;
import dev.nimsum.commit.history.Load;
import dev.nimsum.commit.history.Loaded;
import dev.nimsum.commit.history.Recipe;
import dev.nimsum.commit.history.RejectIds;
import dev.nimsum.commit.history.Request;
import dev.nimsum.commit.history.Scope;
import dev.nimsum.commit.history.SummaryHistory;
import dev.nimsum.commit.mode.Change;
import dev.nimsum.commit.mode.Intake;
import dev.nimsum.commit.mode.WriteMode;
import dev.nimsum.commit.rejects.BrokenDelivery;
import dev.nimsum.commit.rejects.Mending;
import dev.nimsum.commit.rejects.RejectSweep;
import dev.nimsum.commit.rejects.StoredRejects;
import dev.nimsum.commit.stored.Admission;
import dev.nimsum.commit.stored.Contents;
import dev.nimsum.commit.stored.NewRows;
import dev.nimsum.commit.stored.StoredRows;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.read.Input;
import dev.nimsum.read.MendedLine;
import dev.nimsum.read.Piece;
import dev.nimsum.read.Selection;
import dev.nimsum.read.Source;
import dev.nimsum.storage.StoredPath;
import dev.nimsum.write.FileFormat;
import dev.nimsum.write.RejectKeys;
import dev.nimsum.write.RowCounts;
import java.io.IOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Sees to it that a run leaves each row in the result once, or among its rejects once. It asks the
 * {@link WriteMode} what to skip and what to replace, and keeps the result's {@link History}. Its
 * methods are called in the order in which they stand here.
 */
public final class Update {
  private final Target target;
  private final WriteMode mode;
  private final StagedOutput staged;
  private final Source source;
  private final RowCounts counts;
  private final UnaryOperator<String> gameOf;
  private final Request request;
  private final StoredRows stored;
  private final StoredRejects storedRejects;
  private final Intake intake;
  private History history;
  private @Nullable Input input;
  private @Nullable Mending mending;
  private @Nullable Change change;
  private Set<StoredPath> obsolete = Set.of();
  private Map<StoredPath, BitSet> goneRejects = Map.of();
  private @Nullable IntFunction<Load> load;

  /**
   * @param counts will be those of the tasks
   * @param gameOf how nimsum spells a variant with its params
   */
  public Update(
      Target target,
      StagedOutput staged,
      Source source,
      RowCounts counts,
      UnaryOperator<String> gameOf)
      throws IOException {
    this.target = target;
    this.staged = staged;
    this.source = source;
    this.counts = counts;
    this.gameOf = gameOf;
    mode = target.options.mode();
    mode.check(source.selection());
    request =
        new Request(
            target.keepsHistory() ? source.roots() : List.of(),
            target.keepsHistory() ? source.pieces() : List.of(),
            source.selection(),
            Objects.requireNonNullElse(target.options.recipe(), Recipe.UNKNOWN).withGame(gameOf));
    List<String> partitions =
        Objects.requireNonNullElse(
            target.options.partitionBy(), mode.partitionsFor(source.selection()));
    stored = target.open(staged, partitions, counts);
    history = SummaryHistory.recognize(stored.history(), request.pieces()).withGames(gameOf);
    storedRejects =
        new StoredRejects(
            target.keepsHistory() ? staged.storedRejects() : List.of(),
            RejectKeys.of(
                mode.batchId(),
                request.recipe().variant(),
                request.where(),
                staged.holdsRejects() ? null : target.place.id()));
    intake = mode.intake(history, request);
  }

  /** Null if the result takes no mended rejects. */
  public @Nullable RejectKeys rejectKeys() {
    return target.keepsHistory() ? storedRejects.keys() : null;
  }

  /** Opens what the result does not hold yet. Null if that is nothing. */
  public @Nullable Input open() throws IOException {
    if (!intake.skipped().isEmpty() && intake.skipped().size() == request.pieces().size()) {
      return null;
    }
    Input opened = source.openWithout(intake.skipped());
    if (mode.adds() && mode.removes()) {
      checkSelectsNoField(opened);
    }
    List<MendedLine> lines = target.keepsHistory() ? source.mendedLines() : List.of();
    // A file of rejects is added line by line, so it may change.
    Map<String, Boolean> isAllRejects = new HashMap<>();
    lines.forEach(line -> isAllRejects.merge(line.file(), line.number() > 0, Boolean::logicalAnd));
    intake
        .refusals()
        .forEach(
            (piece, refusal) -> {
              if (!isAllRejects.getOrDefault(piece.name(), false)) {
                throw Refusal.RESULT_CONFLICT.because(refusal);
              }
            });
    mending =
        new Mending(lines, storedRejects, history, request.recipe(), units(), intake.skipsMended());
    input = opened.without(mending.done());
    return input;
  }

  /** A result is cut by its columns, and earlier rows may have a field in none of their own. */
  private void checkSelectsNoField(Input opened) throws IOException {
    for (String name : request.where().columns()) {
      if (opened.schemas().keySet().stream().anyMatch(file -> file.isNested(file.placeOf(name)))) {
        throw stored.contents().cannotCut(name, "it is a field inside another column");
      }
    }
  }

  /** Settles how the rows are stored, and refuses what can be told from their columns. */
  public Admission admit(NewRows rows) throws IOException {
    Admission admission = stored.admit(rows, staged.terminal()::warn);
    change = check(rows.kept());
    return admission;
  }

  private Change check(Set<String> keptColumns) throws IOException {
    Contents contents = stored.contents();
    history = history.withPartitions(contents::keys);
    Change checked =
        new Change(
            contents,
            history,
            request,
            Objects.requireNonNull(input),
            keptColumns,
            target.options.partitionBy() != null,
            gameOf,
            counts);
    mode.check(checked);
    return checked;
  }

  /** Takes back those of the run's rejects that mended lines of its input stand for. */
  public void reviseRejects() throws IOException {
    if (mending != null) {
      Set<String> names = brought().stream().map(Piece::name).collect(Collectors.toSet());
      mending.revise(staged::rejectParts, mode.adds() ? names : Set.of(), counts);
    }
  }

  public int filesSkipped() {
    return intake.skipped().size();
  }

  /**
   * If the run has no rows since the result holds them already, how the run that brought them
   * ended.
   */
  public OptionalInt exitCodeOfRetry() {
    boolean skippedAny = filesSkipped() > 0 || (mending != null && !mending.done().isEmpty());
    return skippedAny && counts.read() == 0
        ? OptionalInt.of(intake.earlierExitCode())
        : OptionalInt.empty();
  }

  /**
   * Decides, once every row is staged, which earlier rows and rejects give way. It refuses a run
   * that would double or lose some.
   *
   * @param format null if the input has no rows
   */
  public void settle(@Nullable FileFormat format) throws IOException {
    if (!intake.skipped().isEmpty() && request.recipe().sumBy() != null) {
      throw Refusal.RESULT_CONFLICT.because(
          "the output has the sums of %s already, and other files may have rows of the same keys. Name just the new files, or sum all again with %s",
          intake.skipped().iterator().next().name(), Setting.OVERWRITE);
    }
    Change settled = change == null ? check(Set.of()) : change;
    Contents contents = settled.result();
    Scope scope = mode.replaces(settled);
    List<StoredPath> ownRejects = staged.rejectParts();
    new BrokenDelivery(scope, contents, counts, ownRejects)
        .check(target.rejectPolicy().limit(), mode.adds());
    if (!target.keepsHistory()) {
      return;
    }
    Set<Map<String, String>> written =
        counts.written() == 0
            ? Set.of()
            : contents.newRows(contents.partitions(), Selection.ALL).keySet();
    Set<String> reused = history.inputsWith(rows -> !rows.mayOverlap(request.where()));
    Set<String> forgotten = new HashSet<>(history.inputs());
    history = history.without(scope, request, written);
    forgotten.removeAll(history.inputs());
    RejectSweep.Sources sources =
        new RejectSweep.Sources(
            source,
            request.pieces().stream().map(Piece::name).collect(Collectors.toSet()),
            shared(),
            withNames(reused),
            withNames(forgotten));
    RejectSweep.Swept swept =
        new RejectSweep(scope, contents, sources, storedRejects)
            .sweep(ownRejects, Objects.requireNonNull(mending), history.settled());
    goneRejects = swept.gone();
    history = history.withSettled(swept.settled());
    if (format != null && counts.written() > 0) {
      obsolete = stored.makeRoom(scope, format);
      history = history.withTypes(stored.partitionTypes());
      load = exitCode -> load(exitCode, scope, written);
    }
  }

  /** Rejects name a file as it was given, which through a link is not its id. */
  private Set<String> withNames(Set<String> ids) {
    Set<String> names = new HashSet<>(ids);
    request.pieces().stream()
        .filter(piece -> ids.contains(piece.id()))
        .map(Piece::name)
        .forEach(names::add);
    return names;
  }

  private Load load(int exitCode, Scope scope, Set<Map<String, String>> written) {
    Set<String> shared = shared();
    return new Load(
        staged.run().tag(),
        exitCode,
        !scope.replaced().isEmpty(),
        mode.batchId(),
        request.recipe(),
        request.where(),
        counts.variants().keySet(),
        written,
        brought().stream()
            .map(piece -> Loaded.of(piece, piece.bytes() > 0 && !shared.contains(piece.name())))
            .toList(),
        mending == null ? RejectIds.NONE : mending.mended());
  }

  /** Hands all that is settled to the output, for its commit. */
  public void finish(int exitCode) {
    if (target.keepsHistory()) {
      staged.revise(
          new Revision(
              obsolete,
              goneRejects,
              mending != null && mending.hasLines(),
              load == null ? history : history.plus(load.apply(exitCode))));
    }
  }

  /**
   * The pieces that gave rows. A folder of years is listed by each day's run, and must not fill it.
   */
  private List<Piece> brought() {
    Input.LeftOut leftOut = input == null ? null : input.leftOut();
    Set<String> selected =
        leftOut == null || request.pieces().size() == 1 ? null : leftOut.seen().selectedIn();
    return request.pieces().stream()
        .filter(piece -> !intake.skipped().contains(piece) && !piece.isEmptyFile())
        .filter(piece -> selected == null || selected.contains(piece.name()))
        .toList();
  }

  /** The names of the files that also have rows which the run left out. */
  private Set<String> shared() {
    return input == null || input.leftOut() == null ? Set.of() : input.leftOut().seen().leftOutIn();
  }

  /** The partition columns that a row has before it is labeled. */
  private List<String> units() throws IOException {
    return stored.contents().partitions().stream()
        .filter(column -> !Change.isRespelled(column))
        .toList();
  }
}
