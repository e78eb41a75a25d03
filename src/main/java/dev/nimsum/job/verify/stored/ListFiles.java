package dev.nimsum.job.verify.stored;

import dev.nimsum.batch.Batch;
import dev.nimsum.error.Wording;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.api.java.JavaRDD;

/**
 * The files that keep their samples in lists, where a blank cell is a list that is missing. In the
 * others a row is a sample, and a blank one as a move may be right. The cells around it in a batch
 * cannot tell, so this takes a pass of its own.
 *
 * @param areUsual whether the data set as a whole does
 * @param exceptions the files that differ from that
 */
record ListFiles(boolean areUsual, Set<String> exceptions) implements Serializable {
  /** As when rows have no ids. */
  static final ListFiles EVERY = new ListFiles(true, Set.of());

  /**
   * Counts rows. A model may say {@code []} now and then, which makes no lists of its other
   * answers.
   */
  record Vote(long lists, long others) implements Serializable {
    static final Vote NONE = new Vote(0, 0);

    Vote plus(Vote other) {
      return new Vote(lists + other.lists, others + other.others);
    }

    boolean isForLists() {
      return lists > 0 && lists >= others;
    }
  }

  /** A file with only blank cells goes with the data set as a whole. */
  static ListFiles in(JavaRDD<Batch> batches, AnswerColumns columns, Wording wording) {
    Map<String, Vote> votes = new HashMap<>();
    for (Map<String, Vote> ofTask :
        batches
            .mapPartitions(task -> List.of(count(task, columns, wording)).iterator())
            .collect()) {
      ofTask.forEach((source, vote) -> votes.merge(source, vote, Vote::plus));
    }
    boolean areUsual = votes.values().stream().reduce(Vote.NONE, Vote::plus).isForLists();
    votes.values().removeIf(vote -> vote.equals(Vote.NONE) || vote.isForLists() == areUsual);
    return new ListFiles(areUsual, Set.copyOf(votes.keySet()));
  }

  private static Map<String, Vote> count(
      Iterator<Batch> batches, AnswerColumns columns, Wording wording) {
    Map<String, Vote> votes = new HashMap<>();
    batches.forEachRemaining(
        batch ->
            votes.merge(
                batch.origin().source(),
                new SampleCells(columns, batch, EVERY, wording).vote(),
                Vote::plus));
    return votes;
  }

  boolean has(Batch batch) {
    return areUsual != exceptions.contains(batch.origin().source());
  }
}
