package dev.outboxrouter.soak;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.apache.kafka.connect.source.SourceRecord;

/** Whether memory stays flat while a step is repeated. */
final class Growth {
  private static final int CHECKPOINTS = 10;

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
    List<Memory> samples = new ArrayList<>();
    long done = 0;
    for (int checkpoint = 1; checkpoint <= CHECKPOINTS; checkpoint++) {
      while (done < count * checkpoint / CHECKPOINTS) {
        step.accept(done++);
      }
      Memory memory = Memory.settled();
      samples.add(memory);
      System.out.printf("%,12d %s: %s%n", done, unit, memory);
    }
    return !peak(samples.subList(CHECKPOINTS / 2, CHECKPOINTS))
        .exceeds(peak(samples.subList(0, CHECKPOINTS / 2)));
  }

  private static Memory peak(List<Memory> samples) {
    return samples.stream().reduce(Memory::max).orElseThrow();
  }
}
