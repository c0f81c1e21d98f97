package dev.outboxrouter.bridge;

import dev.outboxrouter.RouterFault;
import dev.outboxrouter.bridge.Codes.Area;
import dev.outboxrouter.bridge.Codes.Status;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;

/**
 * Owns one native session and its memory. A view is valid only until its area moves or the port is
 * freed, so a port and all that reads its views belong to one {@link Session}, and to one thread at
 * a time.
 */
final class Port {
  static {
    // Loads the internal classes that a buffer's methods name. Until something does, JDK 17's JIT
    // inlines no access to a buffer, and what it compiles by then stays a fifth slower.
    Objects.requireNonNull(Buffer.class.getDeclaredMethods());
  }

  private long handle;

  private Port(long handle) {
    if (handle == 0) {
      throw panic();
    }
    this.handle = handle;
  }

  static Port open() {
    return new Port(Native.open(0));
  }

  Port sibling() {
    return new Port(Native.open(live()));
  }

  /** Returns the answer. */
  long route(long change, long readTime, long commitTime, int words) {
    return checked(Native.route(live(), change, readTime, commitTime, words));
  }

  /** Returns the answer. */
  long call(int command, int words) {
    return checked(Native.call(live(), command, words));
  }

  /** Grows the request's area to at least {@code bytes}, which voids earlier views of it. */
  ByteBuffer request(int bytes) {
    return view(Area.REQUEST, bytes);
  }

  ByteBuffer words() {
    return view(Area.WORDS, 0);
  }

  ByteBuffer chars() {
    return view(Area.CHARS, 0);
  }

  void free() {
    if (handle != 0) {
      Native.free(handle);
      handle = 0;
    }
  }

  private ByteBuffer view(int area, int bytes) {
    ByteBuffer view = Native.view(live(), area, bytes);
    if (view == null) {
      throw new RouterFault(
          "This JVM gives Outbox Router no direct buffer. Run the worker on OpenJDK.", null);
    }
    return view.order(ByteOrder.nativeOrder());
  }

  private long live() {
    if (handle == 0) {
      throw Core.notRunning();
    }
    return handle;
  }

  private static long checked(long answer) {
    if (answer == Status.PANICKED) {
      throw panic();
    }
    return answer;
  }

  private static RouterFault panic() {
    return new RouterFault(
        "Outbox Router panicked at " + Native.lastPanic() + ". " + Core.BUG, null);
  }
}
