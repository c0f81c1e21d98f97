package dev.outboxrouter.soak;

import dev.outboxrouter.traffic.Payloads;
import java.io.IOException;
import org.apache.kafka.connect.source.SourceRecord;

/** Whether memory returns after one payload near the size limit, while the router stays open. */
final class LargePayload {
  private LargePayload() {}

  static boolean leavesNothingBehind() throws IOException, InterruptedException {
    SourceRecord small = Mode.record(Payloads.order(1_000));
    SourceRecord large = Mode.record(Payloads.order(60 * Memory.MIB));
    boolean returned = true;
    for (Mode mode : Mode.values()) {
      try (var router = mode.start()) {
        for (int i = 0; i < 100_000; i++) {
          router.apply(small);
        }
        Memory before = Memory.settled();
        Memory.forgetPeak();
        router.apply(large);
        double peak = Memory.peakResident();
        Memory after = Memory.settled();
        System.out.printf(
            "%s%n  before: %s%n  peak:   resident %.1f MiB%n  after:  %s%n",
            mode, before, peak, after);
        returned &= !after.exceeds(before);
      }
    }
    return returned;
  }
}
