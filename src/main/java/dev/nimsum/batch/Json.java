package dev.nimsum.batch;

import com.fasterxml.jackson.databind.ObjectMapper;

/**
 * Spark's Jackson, for all JSON that a job reads or writes as a whole, such as a summary. A mapper
 * is slow to make, so it stands alone here: the JVM makes it when it is first used.
 */
public final class Json {
  /** Shared between threads, so never change its settings. */
  public static final ObjectMapper MAPPER = new ObjectMapper();

  private Json() {}
}
