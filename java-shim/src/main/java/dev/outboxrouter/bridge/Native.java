package dev.outboxrouter.bridge;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The exports of rust/jni, where their contracts stand. Only {@link Port} may hold a handle. */
final class Native {
  private Native() {}

  static native String version();

  static native String lastPanic();

  static native long open(long sibling);

  static native long route(long handle, long change, long readTime, long commitTime, int words);

  static native long call(long handle, int command, int words);

  static native @Nullable ByteBuffer view(long handle, int area, int bytes);

  static native void free(long handle);
}
