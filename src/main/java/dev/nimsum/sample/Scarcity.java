package dev.nimsum.sample;

import dev.nimsum.error.Message;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.solve.Sampler;
import java.util.Arrays;
import java.util.List;

/** Says why a space has no position of some outcome, and which wider one has. */
final class Scarcity {
  private static final int TRIES = 2000;

  private Scarcity() {}

  static Message explain(Space space, boolean losing) {
    Draft draft = new Draft(space);
    draft.drawAny();
    draft.legalize();
    long[] example = Arrays.copyOf(draft.piles, draft.count);
    String why =
        draft.isLost() == losing
            ? ""
            : "Take %s: %s "
                .formatted(
                    Rejection.show(example),
                    String.join(" ", space.game().solver().explain(example)));
    Range piles = space.piles();
    Range size = space.size();
    long more = Math.min(piles.max() + space.step(), space.game().form().mostPiles());
    for (Space wider :
        List.of(
            space.with(new Range(piles.min(), more), size),
            space.with(piles, new Range(0, size.max())),
            space.with(piles, new Range(0, Math.min(size.max(), Sampler.LARGEST_SEARCHED))))) {
      draft.use(wider);
      for (int tries = 0; tries < 1 + TRIES / (piles.max() + 1); tries++) {
        draft.drawAny();
        draft.steer(losing);
        if (isFound(draft, losing)) {
          return Message.of(
              "%sWiden a range: %s has %s",
              why, wider.describe(), Rejection.show(Arrays.copyOf(draft.piles, draft.count)));
        }
      }
    }
    return Message.of("%sWiden a range", why);
  }

  private static boolean isFound(Draft draft, boolean losing) {
    try {
      return draft.settlesAs(losing);
    } catch (Rejection | UsageException pastALimit) {
      return false;
    }
  }
}
