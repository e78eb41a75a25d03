package dev.nimsum.sample;

import dev.nimsum.sample.Candidates.Outcome;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Row;

/**
 * Random positions. The games take turns, and each has two sequences of candidates, one for its
 * losing rows and one for the rest. A permutation deals its rows to them, so that the share is
 * exact and yet an id says nothing of the winner.
 */
final class RandomSet extends DataSet {
  private final long rows;
  private final List<Candidates> sequences = new ArrayList<>();
  private final int[][] repeats;

  RandomSet(List<Space> spaces, SampleRequest request, Repeats.Finder finder) {
    super(spaces);
    rows = request.rows();
    Double share = request.losingShare();
    long rowsBefore = 0;
    for (int turn = 0; turn < spaces.size(); turn++) {
      Space space = spaces.get(turn);
      long own = rows / spaces.size() + (turn < rows % spaces.size() ? 1 : 0);
      // Rounding the running total makes the share exact for the whole as well.
      long losing =
          share == null
              ? 0
              : Math.round(share * (double) (rowsBefore + own))
                  - Math.round(share * (double) rowsBefore);
      rowsBefore += own;
      EdgeCases edgeCases = request.edgeCases() ? new EdgeCases(space) : null;
      Listing listing = new Listing(space, true);
      for (Outcome outcome :
          List.of(Outcome.LOSING, share == null ? Outcome.ANY : Outcome.WINNING)) {
        long seed = SeededDice.mix(request.seed(), sequences.size());
        long wanted = outcome == Outcome.LOSING ? losing : own - losing;
        sequences.add(
            new Candidates(space, outcome, edgeCases, seed, wanted, listing, Long.MAX_VALUE));
      }
    }
    repeats = new int[sequences.size()][0];
    for (Candidates sequence : sequences) {
      if (request.distinct() && sequence.wanted() > sequence.listing().size()) {
        throw sequence.tooFew("there are only " + sequence.listing().size() + " in all");
      }
      if (sequence.wanted() > 0) {
        // An impossible outcome is refused here, before any task starts.
        sequence.get(0, new long[mostPiles()], new SeededDice());
      }
    }
    if (request.distinct()) {
      findRepeats(finder);
    }
  }

  /** Draws more and more candidates, until each sequence has enough that are not repeats. */
  private void findRepeats(Repeats.Finder finder) {
    long[] lengths =
        sequences.stream().mapToLong(each -> each.wanted() + (each.wanted() + 3) / 4).toArray();
    for (boolean lacking = true; lacking; ) {
      List<long[]> found = finder.find(new Repeats(sequences, lengths));
      lacking = false;
      for (int i = 0; i < lengths.length; i++) {
        if (lengths[i] > 0) {
          repeats[i] = Repeats.of(i, found);
          long distinct = lengths[i] - repeats[i].length;
          lengths[i] =
              distinct >= sequences.get(i).wanted() ? 0 : lengthen(i, lengths[i], distinct);
          lacking |= lengths[i] > 0;
        }
      }
    }
  }

  private long lengthen(int index, long length, long distinct) {
    Candidates sequence = sequences.get(index);
    long longest = 8 * sequence.wanted() + 2_000_000 / Math.max(1, mostPiles() / 10);
    if (sequence.listedFrom() < length) {
      throw sequence.tooFew("there are only " + distinct);
    }
    // A small space is cheaper to list than to draw from again, and the answer is then certain.
    long size = sequence.listing().size();
    if (size <= Math.min(4 * length, longest) || (length >= longest && size <= longest)) {
      sequences.set(index, sequence.listingFrom(length));
      return length + size;
    }
    if (length >= longest) {
      throw sequence.tooFew(length + " draws gave only " + distinct);
    }
    return Math.min(Math.max(3 * length, 20_000), longest);
  }

  @Override
  public long rows() {
    return rows;
  }

  @Override
  void fill(Row row, long id) {
    long place = id / spaces.size();
    int index = 2 * (int) (id - place * spaces.size());
    Candidates losing = sequences.get(index);
    if (losing.wanted() > 0) {
      place =
          SeededDice.permute(
              ~losing.seed(), place, losing.wanted() + sequences.get(index + 1).wanted());
    }
    if (place >= losing.wanted()) {
      place -= losing.wanted();
      index++;
    }
    row.space = losing.space();
    row.count =
        sequences.get(index).get(Repeats.skipping(repeats[index], place), row.piles, row.dice);
  }
}
