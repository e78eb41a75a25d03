package dev.nimsum.judge;

import dev.nimsum.game.catalog.VariantTemplate;
import dev.nimsum.protocol.InputLayout;
import dev.nimsum.sample.Param;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * What the user has said of the inputs that a solver must handle.
 *
 * @param variants as they were given, with any columns in braces
 * @param params the ranges of columns
 * @param totalPiles the most piles in one input
 */
public record Problem(
    InputLayout layout, List<VariantTemplate> variants, List<Param> params, long totalPiles)
    implements Serializable {
  /** The columns that a case must bring from its row. */
  public List<String> columns() {
    return Stream.concat(
            layout.listsSet() ? Stream.empty() : layout.columns().stream(),
            params.stream().map(Param::name))
        .distinct()
        .toList();
  }

  /** Whether a solver learns from its input all that the variant takes from columns. */
  boolean tellsParams() {
    List<String> named = variants.stream().flatMap(variant -> variant.names().stream()).toList();
    return layout.listsSet()
        || (!named.isEmpty()
            && named.stream()
                .allMatch(name -> layout.columns().stream().anyMatch(name::equalsIgnoreCase)));
  }
}
