package dev.outboxrouter.drill;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DrillTest {
  @Test
  void everyEventIsAppliedOnceAndInOrderThroughAllFaults() throws Exception {
    assertThat(passedDrill(Mode.AT_LEAST_ONCE).duplicated())
        .as("the new snapshot repeats rows")
        .isPositive();
  }

  @Test
  void exactlyOnceModeDeliversNoDuplicate() throws Exception {
    assertThat(passedDrill(Mode.EXACTLY_ONCE).duplicated()).isZero();
  }

  private static Reconciliation passedDrill(Mode mode) throws Exception {
    Drill.Result result = Drill.run(mode, 5_000);
    assertThat(result.passed()).as(result.report()).isTrue();
    assertThat(result.rows().committed()).isEqualTo(5_000);
    assertThat(result.rows().badRows()).isPositive();
    return result.rows();
  }
}
