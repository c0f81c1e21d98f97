package dev.outboxrouter;

import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;

/** Lends a session to one thread at a time, and frees its endpoint once. */
final class SessionLease {
  private static final int FREE = 0;
  private static final int TAKEN = 1;
  private static final AtomicIntegerFieldUpdater<SessionLease> STATE =
      AtomicIntegerFieldUpdater.newUpdater(SessionLease.class, "state");

  final Session session;
  private final NativeEndpoint endpoint;
  private volatile int state = TAKEN;

  /**
   * Set by the thread that has the lease, when the session must not be used again. That takes no
   * call, so it works on a full stack too.
   */
  volatile boolean isAbandoned;

  /** The new lease is taken by the calling thread. */
  SessionLease(NativeEndpoint endpoint) {
    this.endpoint = endpoint;
    session = new Session(endpoint);
  }

  boolean take() {
    return state == FREE && STATE.compareAndSet(this, FREE, TAKEN);
  }

  void giveBack() {
    STATE.lazySet(this, FREE);
  }

  /** Frees an abandoned session's endpoint, and says whether the lease has ended. */
  synchronized boolean endIfAbandoned() {
    if (!isAbandoned) {
      return false;
    }
    endpoint.free();
    return true;
  }
}
