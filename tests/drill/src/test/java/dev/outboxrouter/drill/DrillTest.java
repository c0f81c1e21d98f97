package dev.outboxrouter.drill;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DrillTest {
  @Test
  void everyEventIsAppliedOnceAndInOrderThroughAllFaults() throws Exception {
    Reconciliation result = Drill.run(5_000);

    assertThat(result.passed()).as(result.report()).isTrue();
    assertThat(result.committed()).isEqualTo(5_000);
    assertThat(result.badRows()).isPositive();
    assertThat(result.duplicated()).as("the new snapshot repeats 1,000").isGreaterThan(999);
  }
}
