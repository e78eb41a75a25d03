package dev.nimsum.sample;

import dev.nimsum.sample.Candidates.Outcome;
import dev.nimsum.sample.Space.Census;
import dev.nimsum.sample.stress.TestLimits;
import java.util.ArrayList;
import java.util.List;

/**
 * Random positions. The games take turns, and each has two sequences of candidates, one for its
 * losing rows and one for the rest. A permutation deals its rows to them, so that the share is
 * exact and yet an id says nothing of the winner.
 */
final class RandomSet extends DataSet {
  private final SampleRequest request;
  private final List<Candidates> sequences = new ArrayList<>();
  private final int[][] repeats;

  RandomSet(List<Family> families, SampleRequest request, Repeats.Finder finder) {
    super(families);
    this.request = request;
    long rows = request.rows();
    Double share = request.losingShare();
    long rowsBefore = 0;
    for (int turn = 0; turn < families.size(); turn++) {
      Family family = families.get(turn);
      long own = rows / families.size() + (turn < rows % families.size() ? 1 : 0);
      // Rounding the running total makes the share exact for the whole as well.
      long losing =
          share == null
              ? 0
              : Math.round(share * (double) (rowsBefore + own))
                  - Math.round(share * (double) rowsBefore);
      rowsBefore += own;
      boolean isPlayed = family.first.isPlayed();
      EdgeCases edgeCases =
          request.style().edgeCases() && !isPlayed ? new EdgeCases(family.first, false) : null;
      Census listing =
          isPlayed ? new Reachable(family.first, true) : new Listing(family.first, true);
      Outcome winning = request.style().nearMiss() ? Outcome.NEAR_MISS : Outcome.WINNING;
      for (Outcome outcome : List.of(Outcome.LOSING, share == null ? Outcome.ANY : winning)) {
        long seed = SeededDice.mix(request.seed(), sequences.size());
        long wanted = outcome == Outcome.LOSING ? losing : own - losing;
        var favourites =
            new Candidates.Favourites(
                edgeCases,
                request.style().thorough() && !isPlayed ? new Thorough(family, wanted) : null);
        sequences.add(
            new Candidates(family, outcome, favourites, seed, wanted, listing, Long.MAX_VALUE));
      }
    }
    repeats = new int[sequences.size()][0];
    for (Candidates sequence : sequences) {
      if (request.distinct() && sequence.wanted() > sequence.listable(sequence.wanted())) {
        throw sequence.tooFew("there are only " + sequence.listable(sequence.wanted()) + " in all");
      }
      if (sequence.wanted() > 0) {
        // An impossible outcome is refused here, before any task starts.
        sequence.get(0, new Draft(sequence.family().first));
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
    // A draw that plays a whole game costs as much as a long row.
    int cost = sequence.family().first.isPlayed() ? 10 : Math.max(1, mostPiles() / 10);
    long longest = 8 * sequence.wanted() + 2_000_000 / cost;
    if (sequence.listedFrom() < length) {
      throw sequence.tooFew("there are only " + distinct);
    }
    // A small space is cheaper to list than to draw from again, and the answer is then certain.
    long most = length >= longest ? longest : Math.min(4 * length, longest);
    long size = sequence.listable(most);
    if (size <= most) {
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
    return request.rows();
  }

  @Override
  public DataSet filling(TestLimits limits) {
    return request.style().thorough() ? new FilledSet(this, request, limits) : this;
  }

  @Override
  void fill(Draft row, long id) {
    long place = id / families.size();
    int index = 2 * (int) (id - place * families.size());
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
    sequences.get(index).get(Repeats.skipping(repeats[index], place), row);
  }
}
