package dev.outboxrouter.testbed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** For tests that need something which a user's machine may have no way to get. */
public final class Installed {
  private Installed() {}

  /** One of the programs that {@code make prometheus} installs. */
  public static Path prometheus(String program) {
    return orSkip(
        Optional.of(Artifacts.PROMETHEUS.resolve(program)).filter(Files::isExecutable),
        "The alerts and the dashboard were NOT TESTED: put "
            + program
            + " on the PATH and run make prometheus.");
  }

  /** If the thing is absent, prints the message and skips the tests. In CI it fails them. */
  public static <T> T orSkip(Optional<T> thing, String message) {
    if (thing.isEmpty()) {
      assertThat(System.getenv("CI")).withFailMessage(message).isNotEqualTo("true");
      System.err.println(message);
    }
    assumeTrue(thing.isPresent(), message);
    return thing.orElseThrow();
  }
}
