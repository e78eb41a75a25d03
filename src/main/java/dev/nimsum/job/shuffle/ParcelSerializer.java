package dev.nimsum.job.shuffle;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.ByteBuffer;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.serializer.DeserializationStream;
import org.apache.spark.serializer.SerializationStream;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.serializer.SerializerInstance;
import scala.reflect.ClassTag;

/**
 * Puts addresses and parcels on Spark's streams as they are. Java's serialization is slower, and
 * holds on to the last hundred things that it read from each of the files that Spark merges.
 */
final class ParcelSerializer extends Serializer implements Serializable {
  private static final int ADDRESS_BYTES = 4 * Integer.BYTES;

  @Override
  public SerializerInstance newInstance() {
    return new Streams();
  }

  /** Spark expects its exceptions, such as that for a stream's end, but does not declare them. */
  private static void undeclared(Step step) {
    try {
      step.run();
    } catch (IOException e) {
      ExceptionUtils.rethrow(e);
    }
  }

  private interface Step {
    void run() throws IOException;
  }

  private static final class Streams extends SerializerInstance {
    @Override
    public SerializationStream serializeStream(OutputStream stream) {
      return new Out(stream);
    }

    @Override
    public DeserializationStream deserializeStream(InputStream stream) {
      return new In(stream);
    }

    @Override
    public <T> ByteBuffer serialize(T item, ClassTag<T> type) {
      throw new UnsupportedOperationException("a shuffle uses only streams");
    }

    @Override
    public <T> T deserialize(ByteBuffer bytes, ClassTag<T> type) {
      throw new UnsupportedOperationException("a shuffle uses only streams");
    }

    @Override
    public <T> T deserialize(ByteBuffer bytes, ClassLoader loader, ClassTag<T> type) {
      return deserialize(bytes, type);
    }
  }

  private static final class Out extends SerializationStream {
    private final OutputStream out;

    Out(OutputStream out) {
      this.out = out;
    }

    @Override
    public <T> SerializationStream writeKey(T key, ClassTag<T> type) {
      Address address = (Address) key;
      ByteBuffer bytes = ByteBuffer.allocate(ADDRESS_BYTES);
      bytes.putInt(address.partition()).putInt(address.rank());
      bytes.putInt(address.sender()).putInt(address.sequence());
      undeclared(() -> out.write(bytes.array()));
      return this;
    }

    @Override
    public <T> SerializationStream writeObject(T parcel, ClassTag<T> type) {
      byte[] bytes = (byte[]) parcel;
      undeclared(() -> out.write(ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array()));
      undeclared(() -> out.write(bytes));
      return this;
    }

    @Override
    public void flush() {
      undeclared(out::flush);
    }

    @Override
    public void close() {
      undeclared(out::close);
    }
  }

  @SuppressWarnings("unchecked") // Spark asks for a key and a value in turn.
  private static final class In extends DeserializationStream {
    private final DataInputStream in;

    In(InputStream in) {
      this.in = new DataInputStream(in);
    }

    @Override
    public <T> T readKey(ClassTag<T> type) {
      ByteBuffer bytes = next(ADDRESS_BYTES);
      return (T) new Address(bytes.getInt(), bytes.getInt(), bytes.getInt(), bytes.getInt());
    }

    @Override
    public <T> T readObject(ClassTag<T> type) {
      return (T) next(next(Integer.BYTES).getInt()).array();
    }

    private ByteBuffer next(int length) {
      byte[] bytes = new byte[length];
      undeclared(() -> in.readFully(bytes));
      return ByteBuffer.wrap(bytes);
    }

    @Override
    public void close() {
      undeclared(in::close);
    }
  }
}
