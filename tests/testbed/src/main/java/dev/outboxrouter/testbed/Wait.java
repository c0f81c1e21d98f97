package dev.outboxrouter.testbed;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.function.Predicate;

/** Polling, with a limit that only something broken reaches. */
public final class Wait {
  static final Duration PATIENCE = Duration.ofMinutes(5);

  private Wait() {}

  public static void until(String what, Callable<Boolean> condition) {
    until(what, condition, Boolean::booleanValue);
  }

  /** Returns the first value that is accepted. */
  public static <T> T until(String what, Callable<T> value, Predicate<T> accepted) {
    return await(what)
        .pollInSameThread()
        .dontCatchUncaughtExceptions()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(100))
        .atMost(PATIENCE)
        .until(value, accepted);
  }
}
