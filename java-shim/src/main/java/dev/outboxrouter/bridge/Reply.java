package dev.outboxrouter.bridge;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.IntBuffer;

/** Reads the words and chars of a reply. */
final class Reply {
  private final char[] chunk = new char[4096];
  private final int[] wordChunk = new int[Tape.BATCH_WORDS];
  private IntBuffer words;
  private ByteBuffer bytes;
  private CharBuffer chars;
  private int position;

  Reply(Port port) {
    attach(port);
  }

  /** After an area has moved. */
  void attach(Port port) {
    words = port.words().asIntBuffer();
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

  /** Copies words from {@code start} on into an array that the next call reuses, as many as fit. */
  int[] words(int start, int end) {
    words.position(start).get(wordChunk, 0, Math.min(end - start, wordChunk.length));
    return wordChunk;
  }

  int wordAt(int word) {
    return words.get(word);
  }

  static long join(int low, int high) {
    return (low & 0xffffffffL) | (long) high << 32;
  }

  String text(int offset, int length) {
    char[] text = length <= chunk.length ? chunk : new char[length];
    chars.position(offset).get(text, 0, length);
    return new String(text, 0, length);
  }
}
