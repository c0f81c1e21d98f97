package dev.outboxrouter.bridge;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;

/** Reads the words and chars of a reply. */
final class Reply {
  private final char[] chunk = new char[4096];
  private ByteBuffer words = ByteBuffer.allocate(0);
  private ByteBuffer bytes = words;
  private CharBuffer chars = bytes.asCharBuffer();
  private int position;

  /** After an area has moved. */
  void attach(Port port) {
    words = port.words();
    bytes = port.chars();
    chars = bytes.asCharBuffer();
  }

  void seek(int word) {
    position = word;
  }

  void skip(int count) {
    position += count;
  }

  int next() {
    return wordAt(position++);
  }

  long nextLong() {
    position += 2;
    return longAt(position - 2);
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

  int wordAt(int word) {
    return words.getInt(word << 2);
  }

  long longAt(int word) {
    return wordAt(word) & 0xffffffffL | (long) wordAt(word + 1) << 32;
  }

  String text(int offset, int length) {
    char[] text = length <= chunk.length ? chunk : new char[length];
    chars.position(offset).get(text, 0, length);
    return new String(text, 0, length);
  }
}
