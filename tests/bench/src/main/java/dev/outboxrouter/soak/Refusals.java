package dev.outboxrouter.soak;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.outboxrouter.traffic.Transform;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.source.SourceRecord;

/** Whether input that could stall a task is dealt with in under a second. */
final class Refusals {
  private static final String BAD_ROW = "bad row";
  private static final String DEAD_LETTER = "dead-letter";
  private static final String NO_ANSWER = "no answer within a second";
  private static final List<String> BACKTRACKING_REGEXES =
      List.of("(a+)+b", "(.*a){20}b", "(a|aa)+\\1b", "(?=(a*)*b)(.*)", "((?!b)a+)+b");

  private Refusals() {}

  static boolean ofPayloadsAreQuick() {
    int sizeLimit = 64 * Memory.MIB;
    return refuses("1,001 levels", "[".repeat(1_001) + "]".repeat(1_001))
        && refuses("5,000,000 levels", "{\"a\":".repeat(5_000_000) + 1 + "}".repeat(5_000_000))
        && refuses(
            "1,001 levels after 10 MB",
            "[" + "1,".repeat(5_000_000) + "[".repeat(1_000) + "]".repeat(1_001))
        && refuses("64 MiB and a byte", "[" + "1,".repeat(sizeLimit / 2 - 1) + "1]")
        && refuses("65 MiB of quoted words", "[" + "\"a\",".repeat(65 * Memory.MIB / 4) + "1]")
        && refuses("65 MiB of Chinese", "\"" + "中".repeat(65 * Memory.MIB / 3) + "\"");
  }

  static boolean ofRegexesAreQuick() {
    boolean quick = true;
    for (String regex : BACKTRACKING_REGEXES) {
      var transform =
          Transform.outboxRouter(
              Map.of("route.topic.regex", regex, "route.topic.replacement", "$1"));
      try (var router = transform.start()) {
        for (int length : List.of(40, 249, 100_000)) {
          SourceRecord record = Mode.record("a".repeat(length), "{}");
          String name = "%s on %,d characters".formatted(regex, length);
          quick &= !outcome(name, () -> router.apply(record)).equals(NO_ANSWER);
        }
      } catch (ConfigException e) {
        System.out.println(regex + ": refused at configuration");
      }
    }
    return quick;
  }

  private static boolean refuses(String name, String payload) {
    SourceRecord record = Mode.record(payload);
    boolean refused = true;
    for (Mode mode : Mode.values()) {
      try (var router = mode.start()) {
        refused &= outcome(name + ", " + mode, () -> router.apply(record)).equals(BAD_ROW);
      }
      try (var router = mode.start(Map.of("route.dead.letter.topic", DEAD_LETTER))) {
        refused &= outcome(name + ", " + mode, () -> router.apply(record)).equals(DEAD_LETTER);
      }
    }
    return refused;
  }

  private static String outcome(String name, Supplier<SourceRecord> routing) {
    long start = System.nanoTime();
    String outcome =
        CompletableFuture.supplyAsync(
                () -> {
                  try {
                    return routing.get().topic().equals(DEAD_LETTER) ? DEAD_LETTER : "routed";
                  } catch (DataException e) {
                    return BAD_ROW;
                  }
                })
            .completeOnTimeout(NO_ANSWER, 1, SECONDS)
            .join();
    System.out.printf("%s: %s, %.1f ms%n", name, outcome, (System.nanoTime() - start) / 1e6);
    return outcome;
  }
}
