package dev.outboxrouter;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The exports of rust/jni, where their contracts stand. */
final class Native {
  private Native() {}

  static native String version();

  static native String lastPanic();

  static native long open(long sibling);

  static native long route(
      long handle, long flags, long readTime, long commitTime, long now, int headerUnits);

  static native long command(long handle, int command, int chars);

  static native @Nullable ByteBuffer view(long handle, int area, int bytes);

  static native void free(long handle);
}
