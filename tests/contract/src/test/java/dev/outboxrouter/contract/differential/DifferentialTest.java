package dev.outboxrouter.contract.differential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.outboxrouter.contract.support.AgainstDebezium37;
import dev.outboxrouter.contract.support.Dice;
import dev.outboxrouter.contract.support.Routers;
import java.io.IOException;
import java.nio.file.Files;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Our router beside Debezium's. Set {@code -Ddifferential.records=N} and {@code -Dseed=N}. */
@AgainstDebezium37
class DifferentialTest {
  private static final int RECORDS = Integer.getInteger("differential.records", 20_000);

  @Test
  void differsFromDebeziumOnlyAsListed() {
    var comparison = new Comparison(UnaryOperator.identity());
    comparison.run(Dice.SEED, RECORDS);
    System.out.print(comparison.report());

    assertThat(comparison.equalMessages).isGreaterThan(RECORDS * 6 / 10);
    assertThat(comparison.counts).containsOnlyKeys(Difference.values());
    assertThat(comparison.counts.values()).allMatch(count -> count < RECORDS / 8);
  }

  @ParameterizedTest
  @EnumSource
  void noticesABrokenRouter(Sabotage sabotage) {
    assertThatThrownBy(() -> new Comparison(sabotage::wrap).run(Dice.SEED, RECORDS))
        .isInstanceOf(Comparison.UnlistedDifference.class);
  }

  @ParameterizedTest
  @EnumSource
  void migrationGuideLists(Difference difference) throws IOException {
    assertThat(Files.readAllLines(Routers.ROOT.resolve("docs/migrating.md")))
        .anyMatch(line -> line.startsWith("| " + difference.row + " |"));
  }
}
