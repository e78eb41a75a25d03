package dev.nimsum.judge.match;

import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.error.UsageException;
import dev.nimsum.judge.grade.GivenAnswer;
import dev.nimsum.judge.grade.Grader;
import dev.nimsum.judge.grade.Judgement;
import dev.nimsum.judge.grade.Verdict;
import dev.nimsum.notation.MoveText;
import dev.nimsum.play.Game;
import dev.nimsum.play.Label;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.MoveFormat;
import dev.nimsum.protocol.MoveFormat.Fields;
import dev.nimsum.rules.Move;
import dev.nimsum.rules.MoveStyle;
import dev.nimsum.solve.MoveList;
import dev.nimsum.solve.Scrutiny;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * One game against a solver, which names the winner and then plays that side. It is over at the
 * solver's first mistake, which perfect play would only confirm. What nimsum cannot play is a
 * {@link UsageException}, and never a verdict.
 */
public final class Match {
  private static final int MOST_TURNS = 50_000;

  private final Case start;
  private final Game game;
  private final MoveFormat format;
  private final Grader grader;
  private final SplittableRandom random;
  private final Opponent opponent;
  private SharedPosition position;

  /** That of the winner's word, until a move fails. */
  private @Nullable Judgement judgement;

  private boolean isOver;
  private int turns;

  public Match(Case start, MoveFormat format, Grader grader) {
    this.start = start;
    this.format = format;
    this.grader = grader;
    game = start.game(grader.rulebook());
    // The case alone decides the replies, so that a failure repeats in any other input.
    random = new SplittableRandom(Objects.hash(game.toString(), Arrays.hashCode(start.piles())));
    opponent = new Opponent(game, random);
    position = SharedPosition.of(format, game, start.piles());
    requirePlayable();
  }

  private void requirePlayable() {
    MoveStyle style = game.rules().style();
    if (style == MoveStyle.UNNAMED || style == MoveStyle.POINTS) {
      throw Refusal.BAD_SETTING.because(
          "a turn of %s is no single move, so it cannot be played; leave %s out",
          game, Setting.INTERACTIVE);
    }
    boolean hasRows = style == MoveStyle.TAKES && game.form().ignoresZeros();
    if (!format.has(MoveFormat.AFTER)
        && !(format.has(MoveFormat.AT) ? hasRows : style.takesStones())) {
      throw untellable(Message.of("the moves of %s", game));
    }
  }

  public boolean isOver() {
    return isOver;
  }

  /** Once it is over. */
  public Judgement judgement() {
    return Objects.requireNonNull(judgement);
  }

  /** What the solver has to print next, in words. */
  public String due() {
    return judgement == null ? "the winner" : "move " + (turns + 1) + " of the solver";
  }

  /** Whether a blank line is a move now, which leaves no piles. */
  public boolean takesBlankLine() {
    Fields move = judgement == null ? null : format.read("", start.isBoards());
    return move != null && position.after(move) != null;
  }

  /** Judges the solver's next line, and returns nimsum's, if it has one to say. */
  public @Nullable String hear(String line) {
    try {
      boolean isOwnTurn = judgement == null ? hearWinner(line) : hearMove(line);
      String reply = isOwnTurn ? reply() : null;
      // Only in misère play can the winner be left with no move.
      isOver = isOver || (isMisere() && opponent.firstMove(position.piles()) == null);
      return reply;
    } catch (Rejection pastLimit) {
      throw Refusal.PAST_LIMIT
          .because("%s cannot be played on from %s: %s", start, shown(), pastLimit.message())
          .causedBy(pastLimit);
    }
  }

  /** This and the next return whether it is nimsum's turn. */
  private boolean hearWinner(String line) {
    judgement = grader.grade(start, new GivenAnswer(line, null, null));
    isOver = judgement.verdict() != null;
    return !isOver && !start.firstWins();
  }

  private boolean hearMove(String line) {
    Fields move = format.read(line, start.isBoards());
    SharedPosition next = move == null ? null : position.after(move);
    if (move == null) {
      String expected = Rejection.quote(format.text());
      fail(Verdict.MALFORMED_OUTPUT, line, "does not have the format " + expected);
    } else if (next == null) {
      fail(Verdict.ILLEGAL, line, "is against the rules");
    } else if (value(next.piles()) != 0) {
      fail(Verdict.BLUNDER, line, "is legal, but loses a won game");
    } else if (++turns > MOST_TURNS) {
      throw Refusal.PAST_LIMIT.because(
          "%s is not over after %s moves of each player; give smaller positions, as with %s",
          start, String.format(Locale.ROOT, "%,d", MOST_TURNS), Setting.SIZE);
    } else {
      position = next;
    }
    return !isOver;
  }

  /** Telling a winning move also shows that the format has left the solver a way to win. */
  private void fail(Verdict verdict, String line, String complaint) {
    long[] piles = position.piles();
    Label label = new Label().at(game, piles, 0, piles.length).withWinValue(value(piles));
    String winning = format.write(tell(label.findMoves(MoveList.FIRST).moves().move(0)));
    String detail = "%s, from %s, %s".formatted(due(), shown(), complaint);
    judgement =
        new Judgement(verdict, winning, line, detail, start.firstWins(), null, Set.of(), null);
    isOver = true;
  }

  private @Nullable String reply() {
    Move move = opponent.reply(position.piles());
    if (move == null) {
      isOver = true;
      return format.ending();
    }
    Fields told = tell(move);
    SharedPosition next = Objects.requireNonNull(position.after(told));
    if (value(next.piles()) == 0) {
      throw Refusal.BAD_RULES.because(
          "the formula of %s calls %s lost, and also what its move %s leaves; correct the formula",
          game, shown(), MoveText.of(move));
    }
    position = next;
    return format.write(told);
  }

  private Fields tell(Move move) {
    requireInRange(game.rules().play(position.piles(), move));
    Fields told = position.tell(move, random);
    if (told == null || !format.canWrite(told)) {
      throw untellable(Message.of("the move %s of %s %s", MoveText.of(move), game, shown()));
    }
    return told;
  }

  private UsageException untellable(Message moves) {
    return Refusal.BAD_SETTING.because(
        "%s %s cannot tell %s; %s tells any, as the position after it%s",
        Setting.MOVE_FORMAT,
        Rejection.quote(format.text()),
        moves,
        MoveFormat.AFTER,
        game.rules().style() == MoveStyle.TAKES
            ? ", and '{move_pile} {move_at} {move_take}' one that takes neighbours from a row"
            : "");
  }

  /** A verdict rests on it, so a user's formula is checked as it is on a row. */
  private long value(long[] piles) {
    requireInRange(piles);
    var unused = game.checkFormula(piles, 0, piles.length, Scrutiny.EVERY_ROW);
    return game.solver().winValue(piles, 0, piles.length);
  }

  /** The stones of a staircase gather on its lower steps. */
  private void requireInRange(long[] piles) {
    if (Arrays.stream(piles).anyMatch(pile -> pile < 0)) {
      throw Refusal.PAST_LIMIT.because(
          "in the game of %s a pile grows past 2^63-1; give smaller piles, as with %s",
          start, Setting.SIZE);
    }
  }

  private boolean isMisere() {
    return game.solver().spec().isMisere();
  }

  private String shown() {
    return game.form().show(position.piles());
  }
}
