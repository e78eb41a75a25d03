package dev.nimsum.error;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** How one way into nimsum, such as the command line or SQL, spells the settings. */
@FunctionalInterface
public interface Wording extends Serializable {
  /** Null if this way in has no such setting. */
  @Nullable String of(Setting setting);
}
