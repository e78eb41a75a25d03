package dev.nimsum.cli.options;

import dev.nimsum.commit.history.Recipe;
import dev.nimsum.position.ColumnChoices;
import java.io.IOException;
import java.io.InputStream;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** Notes what the files of rules hold as they are read, since a pipe can be read only once. */
public final class RuleDigests implements RuleOptions.Opener {
  private final RuleOptions.Opener opener;
  private final Map<String, MessageDigest> byPath = new HashMap<>();

  public RuleDigests(RuleOptions.Opener opener) {
    this.opener = opener;
  }

  @Override
  public InputStream open(String path) throws IOException {
    MessageDigest digest = DigestUtils.getSha256Digest();
    byPath.put(path, digest);
    return new DigestInputStream(opener.open(path), digest);
  }

  /** Call it once the rulebook has been read. */
  public Recipe recipe(RuleOptions rules, ColumnChoices choices, @Nullable String sumBy) {
    Map<String, String> digests = new HashMap<>();
    byPath.forEach((path, digest) -> digests.put(path, HexFormat.of().formatHex(digest.digest())));
    Map<String, String> files = new TreeMap<>();
    rules.settings().gameFiles().forEach((name, path) -> files.put(name, digests.get(path)));
    rules
        .settings()
        .graphFiles()
        .forEach((name, path) -> files.put("graph:" + name, digests.get(path)));
    String columns =
        Stream.of(
                choices.variantColumn(),
                choices.paramsColumn(),
                choices.pilesColumn(),
                String.join(",", choices.pileColumns()))
            .map(name -> name == null ? "" : ColumnChoices.fold(name))
            .collect(Collectors.joining(";"));
    return new Recipe(
        choices.variant(), files, columns, sumBy == null ? null : ColumnChoices.fold(sumBy));
  }
}
