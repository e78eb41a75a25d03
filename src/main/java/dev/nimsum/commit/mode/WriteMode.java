package dev.nimsum.commit.mode;

import dev.nimsum.commit.history.History;
import dev.nimsum.commit.history.Request;
import dev.nimsum.commit.history.Scope;
import dev.nimsum.error.Message;
import dev.nimsum.error.Setting;
import dev.nimsum.read.Selection;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a run does about a result that exists already. Each {@code toString} is the mode's name. */
public interface WriteMode {
  /** How a message names the choice of this mode. */
  default Message asked() {
    return Message.of("%s %s", Setting.MODE, this);
  }

  /** Whether a result may exist already. */
  default boolean acceptsEarlier() {
    return true;
  }

  /** Whether the new rows join the result, and so must have its columns. */
  default boolean adds() {
    return true;
  }

  /** Whether it may remove earlier rows, which a folder on an object store cannot do safely. */
  default boolean removes() {
    return true;
  }

  /** Those of a new result, unless the user names others. */
  default List<String> partitionsFor(Selection where) {
    return List.of("variant");
  }

  /** Refuses a request that makes no sense in this mode, before any input is opened. */
  default void check(Selection where) {}

  /** What the result holds already, and the run need not read. */
  default Intake intake(History history, Request request) {
    return Intake.EVERYTHING;
  }

  /** Refuses what can be told from the columns, before any row is read. */
  default void check(Change change) throws IOException {}

  /** The earlier rows that give way to the new ones, once those are staged. It may still refuse. */
  Scope replaces(Change change) throws IOException;

  /** What the user calls these rows, if anything. */
  default @Nullable String batchId() {
    return null;
  }

  /** A mode that has no use for the id stays as it is. */
  default WriteMode withBatchId(@Nullable String id) {
    return this;
  }
}
