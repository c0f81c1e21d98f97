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
}
