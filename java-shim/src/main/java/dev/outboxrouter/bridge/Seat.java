package dev.outboxrouter.bridge;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.locks.LockSupport;

/** Lends a session to one thread at a time, for the price of one compare-and-set. */
final class Seat {
  private static final int FREE = 0;
  private static final int TAKEN = 1;
  private static final int RETIRED = 2;
  private static final VarHandle STATE;

  static {
    try {
      STATE = MethodHandles.lookup().findVarHandle(Seat.class, "state", int.class);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Seat has no state", e);
    }
  }

  final Session session;
  private volatile int state = TAKEN;

  /** The new seat is taken by the calling thread. */
  Seat(Session session) {
    this.session = session;
  }

  boolean take() {
    return state == FREE && STATE.compareAndSet(this, FREE, TAKEN);
  }

  void leave() {
    STATE.setRelease(this, FREE);
  }

  /** Frees the session for good. Only the thread that has the seat may call this. */
  void retire() {
    session.free();
    state = RETIRED;
  }

  boolean isRetired() {
    return state == RETIRED;
  }

  /** Waits for the record in progress, if any, and retires the seat. */
  void close() {
    while (!isRetired()) {
      if (take()) {
        retire();
      } else {
        LockSupport.parkNanos(50_000);
      }
    }
  }
}
