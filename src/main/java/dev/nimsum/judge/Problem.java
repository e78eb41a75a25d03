package dev.nimsum.judge;

import dev.nimsum.game.catalog.VariantTemplate;
import dev.nimsum.protocol.Capacity;
import dev.nimsum.protocol.Protocol;
import dev.nimsum.sample.Param;
import dev.nimsum.sample.require.Requirements;
import dev.nimsum.sample.stress.TestLimits;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * What the user has said of the inputs that a solver must handle.
 *
 * @param variants as they were given, with any columns in braces
 */
public record Problem(Protocol protocol, List<VariantTemplate> variants, Constraints constraints)
    implements Serializable {
  /** The most piles in one input. */
  public long totalPiles() {
    return Objects.requireNonNullElse(constraints.totalPiles(), Long.MAX_VALUE);
  }

  /** The most cases in one input, as stated and as the layout has room for. */
  public int casesPerFile() {
    return Math.min(
        Objects.requireNonNullElse(constraints.casesPerFile(), Integer.MAX_VALUE),
        protocol.capacity().mostCases());
  }

  /** With no limit on the cases or on their total, only one case is sure to be allowed. */
  public TestLimits limits() {
    int cases = casesPerFile();
    boolean isOpen = cases == Integer.MAX_VALUE && constraints.totalPiles() == null;
    return new TestLimits(totalPiles(), isOpen ? 1 : cases, protocol.capacity().listsSet());
  }

  /** The columns that a case must bring from its row. */
  public List<String> columns() {
    Capacity capacity = protocol.capacity();
    List<String> named =
        Stream.concat(
                capacity.listsSet() ? Stream.empty() : capacity.columns().stream(),
                constraints.params().stream().map(Param::name))
            .distinct()
            .toList();
    // A class is not given the layout, whose columns may be required all the same.
    Requirements requirements = constraints.requirements();
    Stream<String> required =
        requirements.columns().stream()
            .filter(key -> !key.equals(requirements.listedSet()))
            .filter(key -> named.stream().noneMatch(key::equalsIgnoreCase));
    return Stream.concat(named.stream(), required).toList();
  }

  /** Whether a solver learns from its input all that the variant takes from columns. */
  boolean tellsParams() {
    List<String> named = variants.stream().flatMap(variant -> variant.names().stream()).toList();
    Capacity capacity = protocol.capacity();
    return capacity.listsSet()
        || (!named.isEmpty()
            && named.stream()
                .allMatch(name -> capacity.columns().stream().anyMatch(name::equalsIgnoreCase)));
  }
}
