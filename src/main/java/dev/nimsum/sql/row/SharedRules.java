package dev.nimsum.sql.row;

import dev.nimsum.game.UserRules;
import dev.nimsum.game.catalog.Rulebook;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import org.apache.commons.io.input.ClassLoaderObjectInputStream;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;

/**
 * A rulebook that is one object on each executor. It travels as bytes, since the user's session may
 * broadcast with Kryo, which skips Java's hooks and may refuse any class that is not registered.
 */
public record SharedRules(Broadcast<byte[]> bytes) implements Serializable {
  private static final Map<byte[], Rulebook> UNPACKED =
      Collections.synchronizedMap(new WeakHashMap<>());

  /** Broadcasts it on the active session. */
  public static SharedRules of(UserRules user) {
    JavaSparkContext spark =
        JavaSparkContext.fromSparkContext(SparkSession.active().sparkContext());
    return new SharedRules(spark.broadcast(SerializationUtils.serialize(new Rulebook(user))));
  }

  public Rulebook rulebook() {
    return UNPACKED.computeIfAbsent(bytes.value(), SharedRules::unpack);
  }

  /** Not with the thread's class loader, which on Spark Connect may have another copy of nimsum. */
  private static Rulebook unpack(byte[] packed) {
    try (ObjectInputStream in =
        new ClassLoaderObjectInputStream(
            SharedRules.class.getClassLoader(), new ByteArrayInputStream(packed))) {
      return (Rulebook) in.readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException("cannot unpack the rules", e);
    }
  }
}
