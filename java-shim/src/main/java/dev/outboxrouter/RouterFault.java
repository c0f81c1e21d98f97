package dev.outboxrouter;

import org.jspecify.annotations.Nullable;

/**
 * A fault of the router itself, not of a record. It is an {@link Error} because under {@code
 * errors.tolerance=all} Connect discards the record on any exception.
 */
public final class RouterFault extends Error {
  private static final long serialVersionUID = 1L;

  public RouterFault(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  static RouterFault bug(String what, @Nullable Throwable cause) {
    return new RouterFault(
        what
            + ". This is a fault of the router, not of the record, and the task stops so that nothing"
            + " is lost. Please report it; Debezium's EventRouter can stand in meanwhile.",
        cause);
  }
}
