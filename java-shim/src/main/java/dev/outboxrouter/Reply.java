package dev.outboxrouter;

import dev.outboxrouter.Codes.Area;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.IntBuffer;

/** Reads the words and chars of a reply. */
final class Reply {
  private final char[] chunk = new char[2048];
  private final int[] batch = new int[768];
  private IntBuffer words = IntBuffer.allocate(0);
  private ByteBuffer bytes = ByteBuffer.allocate(0);
  private CharBuffer chars = CharBuffer.allocate(0);
  private int position;

  /** After an area has moved. */
  void attach(NativeEndpoint endpoint) {
    words = endpoint.view(Area.WORDS, 0).asIntBuffer();
    bytes = endpoint.view(Area.CHARS, 0);
    chars = bytes.asCharBuffer();
  }

  void seek(int word) {
    position = word;
  }

  int next() {
    return words.get(position++);
  }

  boolean nextBoolean() {
    return next() != 0;
  }

  long nextLong() {
    return join(next(), next());
  }

  String nextText() {
    return text(next(), next());
  }

  byte[] nextBytes() {
    int offset = next();
    byte[] value = new byte[next()];
    bytes.position(offset << 1).get(value);
    return value;
  }

  /** As many of the next {@code count} words as fit an array, which the next call reuses. */
  int[] nextBatch(int count) {
    int length = Math.min(count, batch.length);
    words.position(position).get(batch, 0, length);
    position += length;
    return batch;
  }

  String text(int offset, int length) {
    char[] text = length <= chunk.length ? chunk : new char[length];
    chars.position(offset).get(text, 0, length);
    return new String(text, 0, length);
  }

  static long join(int low, int high) {
    return (low & 0xffffffffL) | (long) high << 32;
  }
}
