package dev.outboxrouter;

import dev.outboxrouter.Codes.Status;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Owns one endpoint of the native library, and is all that holds a handle. A view is valid only
 * until its area moves or the endpoint is freed, so an endpoint and all that reads its views belong
 * to one session, and to one thread at a time.
 */
final class NativeEndpoint {
  private long handle;

  /** Without a router, until it is configured. */
  NativeEndpoint() {
    this(0);
  }

  private NativeEndpoint(long sibling) {
    handle = Native.open(sibling);
    if (handle == 0) {
      throw panic();
    }
  }

  /** Another endpoint of the same router. */
  NativeEndpoint sibling() {
    return new NativeEndpoint(live());
  }

  long route(long flags, long readTime, long commitTime, int headerUnits) {
    return checked(
        Native.route(live(), flags, readTime, commitTime, System.currentTimeMillis(), headerUnits));
  }

  long command(int command, int chars) {
    return checked(Native.command(live(), command, chars));
  }

  /** Grows the request's area to at least {@code bytes}, which voids earlier views of it. */
  ByteBuffer view(int area, int bytes) {
    ByteBuffer view = Native.view(live(), area, bytes);
    if (view == null) {
      throw new RouterFault(
          "This JVM gives Outbox Router no direct buffer. Run the worker on OpenJDK.", null);
    }
    return view.order(ByteOrder.nativeOrder());
  }

  void free() {
    if (handle != 0) {
      Native.free(handle);
      handle = 0;
    }
  }

  private long live() {
    if (handle == 0) {
      throw new IllegalStateException("The endpoint is freed.");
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
    return RouterFault.bug("Outbox Router panicked at " + Native.lastPanic(), null);
  }
}
