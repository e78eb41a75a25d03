package dev.nimsum.commit;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.nimsum.storage.StoredPath;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;

/** The top-level fields of a summary in a file, as text; none if it is missing or is not JSON. */
record StoredSummary(StoredPath file, Map<String, String> fields) {
  static StoredSummary read(StoredPath file) throws IOException {
    Map<String, String> fields = new HashMap<>();
    if (file.exists() && !file.isFolder()) {
      try (InputStream in = file.open();
          JsonParser parser = new JsonFactory().createParser(in)) {
        parser.nextToken();
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
          parser.nextToken();
          fields.put(parser.currentName(), parser.getText());
          parser.skipChildren();
        }
      } catch (JsonProcessingException e) {
        fields.clear();
      }
    }
    return new StoredSummary(file, fields);
  }

  boolean isFromNimsum() {
    return fields.containsKey("format_version") && fields.containsKey("run_id");
  }

  /** Throws if an attempt of this application wrote it. A mere failure is worth another try. */
  void checkNotFrom(String application) throws IOException {
    if (application.equals(fields.get(AlreadyDone.APPLICATION_FIELD))
        && !"failed".equals(fields.get("status"))) {
      try (InputStream in = file.open()) {
        throw new AlreadyDone(in.readAllBytes(), Integer.parseInt(fields.get("exit_code")));
      }
    }
  }
}
