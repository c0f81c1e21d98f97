package dev.outboxrouter.soak;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.apache.kafka.connect.source.SourceRecord;

/** Whether memory stays flat while a step is repeated. */
final class Growth {
  private static final int STAGES = 10;
  private static final int SAMPLES_PER_STAGE = 20;

  private Growth() {}

  static boolean overRecords(long count) throws IOException, InterruptedException {
    var routers = Stream.of(Mode.values()).map(Mode::start).toList();
    return isFlat("records", count, n -> routers.get((int) (n % routers.size())).apply(unseen(n)));
  }

  static boolean overCycles(long count) throws IOException, InterruptedException {
    Mode[] modes = Mode.values();
    return isFlat(
        "cycles",
        count,
        n -> {
          try (var router = modes[(int) (n % modes.length)].start()) {
            router.apply(unseen(n));
          }
        });
  }

  /** A record whose shape and route value no other has. */
  private static SourceRecord unseen(long n) {
    return Mode.record(
        "Route" + n, "{\"id\":" + n + ",\"lines\":[{\"price\":1.5,\"key" + n + "\":\"text\"}]}");
  }

  /** Compares the peaks of the two halves of the run, since bounded caches fill and empty. */
  private static boolean isFlat(String unit, long count, LongConsumer step)
      throws IOException, InterruptedException {
    List<Memory> peaks = new ArrayList<>();
    List<Memory> stage = new ArrayList<>();
    int samples = STAGES * SAMPLES_PER_STAGE;
    long done = 0;
    for (int sample = 1; sample <= samples; sample++) {
      while (done < count * sample / samples) {
        step.accept(done++);
      }
      stage.add(Memory.settled());
      if (stage.size() == SAMPLES_PER_STAGE) {
        System.out.printf("%,12d %s: at most %s%n", done, unit, peak(stage));
        peaks.add(peak(stage));
        stage.clear();
      }
    }
    return !peak(peaks.subList(STAGES / 2, STAGES)).exceeds(peak(peaks.subList(0, STAGES / 2)));
  }

  private static Memory peak(List<Memory> samples) {
    return samples.stream().reduce(Memory::max).orElseThrow();
  }
}
