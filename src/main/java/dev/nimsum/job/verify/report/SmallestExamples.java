package dev.nimsum.job.verify.report;

import dev.nimsum.job.verify.stats.Fingerprints;
import dev.nimsum.judge.grade.Judgement;
import dev.nimsum.protocol.Case;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;

/** The few smallest distinct positions of all that it is offered. */
final class SmallestExamples implements Serializable {
  private static final int KEPT = 10;

  private final List<Example> examples = new ArrayList<>();

  void offer(Case position, Judgement judgement, Supplier<String> place) {
    if (examples.size() == KEPT) {
      Example largest = examples.get(KEPT - 1);
      int piles = position.piles().length;
      if (piles > largest.piles()
          || (piles == largest.piles() && position.size() >= largest.size())) {
        return;
      }
    }
    long fingerprint = Fingerprints.of(position);
    if (examples.stream().noneMatch(example -> example.fingerprint() == fingerprint)) {
      add(Example.of(position, judgement, place.get()));
    }
  }

  void addAll(SmallestExamples other) {
    other.examples.forEach(this::add);
  }

  List<Example> examples() {
    return examples;
  }

  private void add(Example example) {
    int found = Collections.binarySearch(examples, example, Example.SMALLEST_FIRST);
    if (found < 0) {
      examples.add(-found - 1, example);
      examples.subList(Math.min(KEPT, examples.size()), examples.size()).clear();
    }
  }
}
