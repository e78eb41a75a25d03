package dev.nimsum.job.verify;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nimsum.testing.Cli;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.SchemaFactory;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;

/** Runs {@code verify} into a fresh folder, and reads what it left there. */
public abstract class VerifyFixture {
  private static final ObjectMapper JSON = new ObjectMapper();

  @TempDir protected Path folder;

  protected Path out() {
    return folder.resolve("out");
  }

  protected Path file(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  protected static Path sample(String name) {
    return Path.of("src/test/resources/verify", name);
  }

  /** The report, once it has passed Ant's schema. */
  protected Element junit() throws Exception {
    String xml = Files.readString(out().resolve("junit.xml"));
    // This copy of the schema has been given a namespace, which real reports never have.
    String named = xml.replaceFirst("<testsuite ", "$0xmlns='urn:junit.baev.github.com' ");
    SchemaFactory.newDefaultInstance()
        .newSchema(VerifyFixture.class.getResource("/xsd/junit.xsd"))
        .newValidator()
        .validate(new StreamSource(new StringReader(named)));
    return DocumentBuilderFactory.newDefaultInstance()
        .newDocumentBuilder()
        .parse(out().resolve("junit.xml").toFile())
        .getDocumentElement();
  }

  protected Cli.Result verify(Path input, Object... options) {
    Stream<Object> usual =
        Stream.of(
            "verify", "--input", input, "--output", out(), "--format", "jsonl", "--overwrite");
    return Cli.run(Stream.concat(usual, Arrays.stream(options)).toArray());
  }

  protected JsonNode summary() throws IOException {
    return JSON.readTree(out().resolve("_summary.json").toFile());
  }

  protected String counts() throws IOException {
    JsonNode summary = summary();
    return Stream.of("read", "checked", "wrong", "rejected", "skipped")
        .map(name -> name + " " + summary.get("rows_" + name))
        .collect(Collectors.joining(", "));
  }

  /**
   * Some fields of each row in a folder of the output, joined by bars; of a list, its first
   * element.
   */
  protected List<String> rows(String part, String... fields) throws IOException {
    List<String> rows = new ArrayList<>();
    try (Stream<Path> files = Files.list(out().resolve(part))) {
      for (Path file : files.sorted().toList()) {
        for (String line : Files.readAllLines(file)) {
          JsonNode row = JSON.readTree(line);
          rows.add(
              Arrays.stream(fields)
                  .map(field -> row.path(field))
                  .map(cell -> (cell.isArray() ? cell.path(0) : cell).asText(""))
                  .collect(Collectors.joining("|")));
        }
      }
    }
    return rows;
  }
}
