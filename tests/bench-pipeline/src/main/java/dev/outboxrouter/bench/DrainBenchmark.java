package dev.outboxrouter.bench;

import dev.outboxrouter.bench.Backlog.Pace;
import dev.outboxrouter.testbed.TestBed;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** {@code make bench-pipeline}: how fast one worker drains a full outbox into Kafka. */
public final class DrainBenchmark {
  private static final int WARM_UP_ROWS = 150_000;

  private DrainBenchmark() {}

  public static void main(String[] arguments) throws IOException, SQLException {
    Locale.setDefault(Locale.ROOT);
    int rows = Integer.getInteger("rows");
    int rounds = Integer.getInteger("rounds");
    try (TestBed bed = TestBed.forMeasuring()) {
      System.err.printf("Filling the outbox with %,d rows%n", rows);
      var backlog = new Backlog(bed, rows);
      for (Variant variant : Variant.values()) {
        report("Warm-up", variant, backlog.drain(variant, Math.min(rows, WARM_UP_ROWS)));
      }
      Map<Variant, List<Pace>> paces = measure(backlog, rows, rounds);
      System.out.printf(
          "%n%,d rows with payloads of %s bytes, %d cores. Median of %d rounds (lowest to highest).%n%n",
          rows, backlog.meanPayloadBytes(), Runtime.getRuntime().availableProcessors(), rounds);
      printTable(paces);
    }
  }

  private static Map<Variant, List<Pace>> measure(Backlog backlog, int rows, int rounds)
      throws SQLException {
    var paces = new EnumMap<Variant, List<Pace>>(Variant.class);
    var order = new ArrayList<>(List.of(Variant.values()));
    for (int round = 1; round <= rounds; round++) {
      for (Variant variant : order) {
        Pace pace = backlog.drain(variant, rows);
        paces.computeIfAbsent(variant, first -> new ArrayList<>()).add(pace);
        report("Round " + round, variant, pace);
      }
      // So that a machine that drifts favours no variant.
      Collections.reverse(order);
    }
    return paces;
  }

  private static void report(String stage, Variant variant, Pace pace) {
    System.err.printf(
        "%-8s %-19s %,8.0f rows/s %6.1f us CPU/row%n",
        stage, variant, pace.rowsPerSecond(), pace.cpuMicrosPerRow());
  }

  private static void printTable(Map<Variant, List<Pace>> paces) {
    double noTransform = Spread.of(paces.get(Variant.NO_TRANSFORM), Pace::rowsPerSecond).median;
    double payloadOnly = Spread.of(paces.get(Variant.PAYLOAD_ONLY), Pace::rowsPerSecond).median;
    System.out.println(
        "| Work | Transform | Converter | Rows a second | Of no transform | Of payload only"
            + " | Worker CPU per row, us |");
    System.out.println("|---|---|---|--:|--:|--:|--:|");
    paces.forEach(
        (variant, runs) -> {
          Spread rate = Spread.of(runs, Pace::rowsPerSecond);
          System.out.printf(
              "| %s | %s | `%s` | %s | %.0f%% | %.0f%% | %s |%n",
              variant.work,
              variant.transform.label,
              variant.converter().replaceFirst(".*\\.", ""),
              rate.format("%,.0f"),
              100 * rate.median / noTransform,
              100 * rate.median / payloadOnly,
              Spread.of(runs, Pace::cpuMicrosPerRow).format("%.1f"));
        });
  }

  private record Spread(double median, double lowest, double highest) {
    static Spread of(List<Pace> runs, ToDoubleFunction<Pace> figure) {
      double[] sorted = runs.stream().mapToDouble(figure).sorted().toArray();
      int last = sorted.length - 1;
      return new Spread((sorted[last / 2] + sorted[(last + 1) / 2]) / 2, sorted[0], sorted[last]);
    }

    String format(String number) {
      return "%s (%s to %s)"
          .formatted(number.formatted(median), number.formatted(lowest), number.formatted(highest));
    }
  }
}
