package dev.outboxrouter.soak;

import com.sun.management.ThreadMXBean;
import dev.outboxrouter.traffic.Payloads;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import javax.management.JMException;
import org.apache.kafka.connect.source.SourceRecord;

/** Whether ten times the payload takes about ten times the time and memory. */
final class Scaling {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private static final int ATTEMPTS = 7;

  /** Leaves room for the CPU's caches and the collector. Quadratic work would give 100. */
  private static final int WORST_FACTOR = 15;

  private static final List<Map.Entry<String, IntFunction<String>>> KINDS =
      List.of(
          Map.entry("an order", Payloads::order),
          Map.entry("one object with many keys", size -> repeated(size, "{", "\"k%07d\":1", "}")),
          Map.entry("objects that all differ", size -> repeated(size, "[", "{\"k%07d\":1}", "]")));

  /** The best times, the heap allocated, and the most that the process grew. Memory is in MiB. */
  private record Cost(double millis, double cpuMillis, double heap, double resident) {
    /** Counts anything under 1 MiB as that much, so that noise about zero makes no factor. */
    double memory() {
      return Math.max(1, heap + resident);
    }

    @Override
    public String toString() {
      return "%.1f | %.1f | %.1f | %.1f".formatted(millis, cpuMillis, heap, resident);
    }
  }

  private Scaling() {}

  static boolean isLinear() throws IOException, InterruptedException, JMException {
    System.out.println(
        "| Payload | Mode | MB | ms | Thread CPU ms | Heap allocated, MiB | Native peak, MiB |");
    System.out.println("|---|---|--:|--:|--:|--:|--:|");
    boolean linear = true;
    for (var kind : KINDS) {
      for (Mode mode : List.of(Mode.EXPANSION, Mode.EXACT_JSON)) {
        Cost small = cost(mode, kind.getValue().apply(1_000_000));
        Cost large = cost(mode, kind.getValue().apply(10_000_000));
        System.out.printf("| %s | %s | 1 | %s |%n", kind.getKey(), mode, small);
        System.out.printf("| %s | %s | 10 | %s |%n", kind.getKey(), mode, large);
        linear &=
            large.millis() < WORST_FACTOR * small.millis()
                && large.memory() < WORST_FACTOR * small.memory();
      }
    }
    return linear;
  }

  /** Each attempt has a new router, so that no cached schema hides the work. */
  private static Cost cost(Mode mode, String payload)
      throws IOException, InterruptedException, JMException {
    SourceRecord record = Mode.record(payload);
    double millis = Double.MAX_VALUE;
    double cpuMillis = Double.MAX_VALUE;
    double heap = 0;
    double resident = 0;
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      try (var router = mode.start()) {
        Memory.trimNativeHeap();
        Memory before = Memory.settled();
        Memory.forgetPeak();
        long allocated = THREADS.getCurrentThreadAllocatedBytes();
        long cpuStart = THREADS.getCurrentThreadCpuTime();
        long start = System.nanoTime();
        router.apply(record);
        millis = Math.min(millis, (System.nanoTime() - start) / 1e6);
        cpuMillis = Math.min(cpuMillis, (THREADS.getCurrentThreadCpuTime() - cpuStart) / 1e6);
        heap = (double) (THREADS.getCurrentThreadAllocatedBytes() - allocated) / Memory.MIB;
        resident = Math.max(resident, Memory.peakResident() - before.resident());
      }
    }
    return new Cost(millis, cpuMillis, heap, resident);
  }

  static String repeated(int size, String open, String numberedItem, String close) {
    var json = new StringJoiner(",", open, close);
    for (int i = 0; json.length() < size; i++) {
      json.add(numberedItem.formatted(i));
    }
    return json.toString();
  }
}
