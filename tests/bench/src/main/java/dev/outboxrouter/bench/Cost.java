package dev.outboxrouter.bench;

import org.openjdk.jmh.results.RunResult;

/** What one record costs: the median time over the iterations, and the heap that it allocates. */
record Cost(double nanos, double bytes) {
  static Cost of(RunResult result) {
    double records = total(result, "records");
    double nanosPerBatch = result.getPrimaryResult().getStatistics().getPercentile(50);
    return new Cost(
        nanosPerBatch * total(result, "batches") / records, total(result, "bytes") / records);
  }

  private static double total(RunResult result, String counter) {
    return result.getSecondaryResults().get(counter).getScore();
  }
}
