package dev.nimsum.solve.search;

import static dev.nimsum.solve.search.PositionTable.UNSOLVED;

import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.rules.OptionSink;
import dev.nimsum.rules.Parts;
import dev.nimsum.theory.Mex;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongToIntFunction;

/**
 * Answers one question about the positions of one game, for one thread. It goes depth first with no
 * recursion: a position whose options are not all solved waits for them, and is then listed again.
 * All that it has solved is remembered until the table is full.
 */
public final class Search {
  public static final int DEFAULT_LIMIT = 1 << 22;
  public static final int LARGEST_LIMIT = 1 << 28;

  /** What a search must know of a game: where one move can lead. */
  @FunctionalInterface
  public interface Options {
    /** Gives every option of a part, perhaps some twice. It may change the array. */
    void list(long[] part, OptionSink out);
  }

  public enum Question {
    GRUNDY,
    /** 1 if the player to move wins, else 0. The search stops at the first move that wins. */
    WINNER,
    /** The length of the game if the winner hurries and the loser delays. */
    PLIES
  }

  /**
   * What is to be found out.
   *
   * @param game what messages call it
   * @param parts how an option falls into parts, each of which is solved by itself
   * @param limit the most positions to hold
   */
  public record Task(
      String game, Options options, Parts parts, Question question, boolean misere, int limit) {}

  private static final int ON_PATH = -2;
  private static final long MOVES_BEFORE_SCOUTING = 1 << 24;
  private static final int MOVES_A_SCOUTED_MOVE = 16;
  private static final int MOVES_PAST_A_WIN = 1 << 16;

  /** Ends a listing that has found a win, and might go on for years. */
  private static final class Decided extends RuntimeException {}

  private final Task task;
  private final Parts parts;
  private final Question question;
  private final OptionSink judge = this::judge;
  private final OptionSink hold = this::hold;
  private final OptionBatch batch = new OptionBatch();
  private PositionTable table;
  private Agenda agenda = new Agenda();
  private int[] path = new int[8];
  private int depth;
  private final Room room = new Room();
  private LongToIntFunction known = part -> UNSOLVED;

  private long moves;
  private long scoutedMoves;
  private int nextScouted;

  // What the options of the position in hand have shown.
  private final Mex mex = new Mex();
  private boolean waits;
  private int quickestWin;
  private int longest;
  private int movesPastWin;

  public Search(Task task) {
    this.task = task;
    parts = task.parts();
    question = task.question();
    table = new PositionTable(task.limit());
  }

  /** Gives values of one-number parts that need no search; a negative one is not known. */
  public void consult(LongToIntFunction values) {
    known = values;
  }

  /**
   * The answer for one part, or for a whole position.
   *
   * @throws Rejection if it needs more positions than the limit, even with none remembered
   * @throws UsageException if play can go round in a circle
   */
  public int value(long[] numbers, int from, int to) {
    boolean startsEmpty = table.size() == 0;
    boolean solved = false;
    try {
      int slot = table.find(numbers, from, to);
      int value = table.state(slot) >= 0 ? table.state(slot) : solve(table.id(slot));
      solved = true;
      return value;
    } catch (Rejection full) {
      if (startsEmpty) {
        throw full;
      }
    } finally {
      if (!solved) {
        table = new PositionTable(task.limit());
        agenda = new Agenda();
        batch.size = 0;
        depth = 0;
      }
      room.close();
    }
    return value(numbers, from, to);
  }

  private int solve(int root) {
    moves = 0;
    scoutedMoves = 0;
    nextScouted = table.size();
    agenda.push(root);
    do {
      int id = agenda.top();
      if (depth == 0 || path[depth - 1] != id) {
        enter(id);
      }
      for (int value = examine(id); value != UNSOLVED; ) {
        table.setState(table.slotOf(path[--depth]), value);
        agenda.popThrough(path[depth]);
        value = question == Question.WINNER && value == 0 && depth > 0 ? 1 : UNSOLVED;
      }
      scout();
    } while (depth > 0);
    return table.state(table.slotOf(root));
  }

  private void enter(int id) {
    if (depth == path.length) {
      path = Arrays.copyOf(path, 2 * depth);
    }
    path[depth++] = id;
    table.setState(table.slotOf(id), ON_PATH);
  }

  /** The value of a position, unless it must wait for options that are now on the agenda. */
  private int examine(int id) {
    mex.clear();
    waits = false;
    quickestWin = Integer.MAX_VALUE;
    longest = -1;
    movesPastWin = 0;
    try {
      // Most parts of one number are known without the table.
      task.options()
          .list(
              table.position(id), parts.areNumbers() && question == Question.GRUNDY ? judge : hold);
      judgeBatch();
    } catch (Decided won) {
      return 1;
    } finally {
      agenda.flush();
    }
    boolean wins = quickestWin != Integer.MAX_VALUE;
    if (question == Question.WINNER && wins) {
      return 1;
    }
    if (waits) {
      return UNSOLVED;
    }
    return switch (question) {
      case GRUNDY -> mex.value();
      case WINNER -> task.misere() && longest < 0 ? 1 : 0;
      case PLIES -> 1 + (wins ? quickestWin : longest);
    };
  }

  private void hold(long[] numbers, int count) {
    if (isDecided()) {
      moves++;
      if (++movesPastWin > MOVES_PAST_A_WIN) {
        throw new Decided();
      }
    } else if (!batch.add(numbers, count, parts)) {
      judgeBatch();
      judge(numbers, count);
    }
  }

  private void judgeBatch() {
    int size = batch.size;
    batch.size = 0;
    moves += size;
    table.prefetch(batch.keys, size);
    int value = 0;
    for (int i = 0; i < size && !isDecided(); i++) {
      value ^= valueAt(table.find(batch.keys[i]));
      if (batch.endsOption[i]) {
        note(value);
        value = 0;
      }
    }
  }

  private void judge(long[] numbers, int count) {
    moves++;
    if (isDecided()) {
      return;
    }
    int value = 0;
    int length = parts.lengthIn(count);
    for (int left = parts.countIn(count), at = 0; left > 0; left--, at += length) {
      int stored = length == 1 ? known.applyAsInt(numbers[at]) : UNSOLVED;
      value ^= stored >= 0 ? stored : valueAt(table.find(numbers, at, at + length));
    }
    note(value);
  }

  private boolean isDecided() {
    return quickestWin == 0 && question == Question.WINNER;
  }

  private void note(int value) {
    if (question != Question.GRUNDY) {
      if (question == Question.WINNER ? value == 0 : (value % 2 == 1) == task.misere()) {
        quickestWin = Math.min(quickestWin, value);
      }
      longest = Math.max(longest, value);
    } else if (!waits) {
      mex.add(value);
    }
  }

  private int valueAt(int slot) {
    int state = table.state(slot);
    return state >= 0 ? state : await(table.id(slot), state);
  }

  private int await(int id, int state) {
    if (state == ON_PATH) {
      throw cycle(id);
    }
    room.claimFor(table);
    long sum = 0;
    for (long number : table.position(id)) {
      sum += Math.min(number, Integer.MAX_VALUE);
    }
    agenda.offer(id, (int) Math.min(sum, Integer.MAX_VALUE));
    waits = true;
    return UNSOLVED;
  }

  /**
   * Going deep can take hours to meet the limit, since it solves small positions first. So a long
   * search also looks ahead, breadth first, and only counts what it finds.
   */
  private void scout() {
    while (moves - MOVES_BEFORE_SCOUTING > MOVES_A_SCOUTED_MOVE * scoutedMoves
        && nextScouted < table.size()
        && depth > 0) {
      int id = nextScouted++;
      if (table.state(table.slotOf(id)) == UNSOLVED) {
        task.options().list(table.position(id), this::count);
      }
    }
  }

  private void count(long[] numbers, int count) {
    scoutedMoves++;
    room.claimFor(table);
    int length = parts.lengthIn(count);
    for (int left = parts.countIn(count), at = 0; left > 0; left--, at += length) {
      int unused = table.find(numbers, at, at + length);
    }
  }

  private UsageException cycle(int start) {
    List<String> steps =
        Arrays.stream(path, 0, depth)
            .dropWhile(id -> id != start)
            .limit(21)
            .mapToObj(id -> Rejection.show(table.position(id)))
            .toList();
    return Refusal.BAD_RULES.because(
        "%s has the cycle %s -> %s; play must end, so change the rules",
        task.game(),
        steps.size() > 20 ? String.join(" -> ", steps) + " -> ..." : String.join(" -> ", steps),
        steps.get(0));
  }
}
