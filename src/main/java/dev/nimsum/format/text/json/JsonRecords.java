package dev.nimsum.format.text.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.nimsum.batch.JsonText;
import dev.nimsum.error.UsageException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Function;

/**
 * Turns one JSON array of records, or a run of indented objects, into JSON Lines as it is read.
 * After a syntax error nothing tells where the next record starts, so that refuses the file.
 */
public final class JsonRecords extends InputStream {
  private static final int CHUNK_BYTES = 1 << 16;

  private final Function<String, UsageException> refusal;
  private final JsonParser in;
  private final ByteArrayOutputStream written = new ByteArrayOutputStream();
  private final JsonGenerator out;
  private InputStream chunk = nullInputStream();
  private boolean started;
  private boolean inArray;
  private boolean afterArray;

  /** The {@code refusal} puts the file's name before what is wrong with it. */
  public JsonRecords(InputStream document, Function<String, UsageException> refusal)
      throws IOException {
    this.refusal = refusal;
    in = JsonText.FACTORY.copy().createParser(document);
    out =
        JsonText.FACTORY.createGenerator(written).setRootValueSeparator(new SerializedString("\n"));
  }

  @Override
  public int read() throws IOException {
    return chunk().read();
  }

  @Override
  public int read(byte[] target, int from, int length) throws IOException {
    return chunk().read(target, from, length);
  }

  private InputStream chunk() throws IOException {
    if (chunk.available() == 0) {
      try {
        while (written.size() < CHUNK_BYTES && in.nextToken() != null) {
          copyToken();
        }
      } catch (JsonProcessingException syntax) {
        JsonLocation place = in.currentLocation();
        throw refusal.apply(
            "is cut off, or is not valid JSON (%s on line %d, near byte %d); mend it or copy it again"
                .formatted(JsonLineParser.gist(syntax), place.getLineNr(), place.getColumnNr()));
      }
      out.flush();
      chunk = new ByteArrayInputStream(written.toByteArray());
      written.reset();
    }
    return chunk;
  }

  private void copyToken() throws IOException {
    JsonToken token = in.currentToken();
    if (afterArray) {
      throw new JsonParseException(in, "more follows the end of the array");
    } else if (!started && token == JsonToken.START_ARRAY) {
      inArray = true;
    } else if (inArray && in.getParsingContext().inRoot()) {
      afterArray = true;
    } else if (token.isNumeric()) {
      // As text, so that no digit is lost.
      out.writeNumber(in.getText());
    } else {
      out.copyCurrentEvent(in);
    }
    started = true;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
