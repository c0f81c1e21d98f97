package dev.outboxrouter.contract.mongodb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;

import dev.outboxrouter.contract.support.Dice;
import dev.outboxrouter.contract.support.Routers;
import java.io.IOException;
import java.nio.file.Files;
import java.util.EnumSet;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Our MongoDB router beside Debezium's. Set {@code -Ddifferential.records=N} and {@code -Dseed=N}.
 */
class MongoDifferentialTest {
  private static final int RECORDS = Integer.getInteger("differential.records", 10_000);

  @Test
  void differsFromDebeziumOnlyAsListed() {
    var comparison = new Comparison(UnaryOperator.identity());
    comparison.run(Dice.SEED, RECORDS);
    System.out.printf(
        "%d documents, %d equal: %s%n", RECORDS, comparison.equalMessages, comparison.counts);

    assertThat(comparison.equalMessages).isGreaterThan(RECORDS * 6 / 10);
    // The order of fields differs in about one document of 10,000.
    assertThat(comparison.counts.keySet())
        .containsAll(EnumSet.complementOf(EnumSet.of(Difference.FIELD_ORDER)));
  }

  static Stream<Named<UnaryOperator<SourceRecord>>> tamperings() {
    return Stream.of(
        named("no indent", m -> m.value() instanceof String s ? with(m, s.replace("  ", "")) : m),
        named("an empty map", m -> m.value() instanceof Map ? with(m, Map.of()) : m));
  }

  private static SourceRecord with(SourceRecord m, Object value) {
    return m.newRecord(
        m.topic(),
        m.kafkaPartition(),
        m.keySchema(),
        m.key(),
        m.valueSchema(),
        value,
        m.timestamp());
  }

  @ParameterizedTest
  @MethodSource("tamperings")
  void noticesABrokenRouter(UnaryOperator<SourceRecord> tampering) {
    assertThatThrownBy(() -> new Comparison(tampering).run(Dice.SEED, RECORDS))
        .isInstanceOf(Comparison.UnlistedDifference.class);
  }

  @ParameterizedTest
  @EnumSource
  void migrationGuideLists(Difference difference) throws IOException {
    assertThat(Files.readAllLines(Routers.ROOT.resolve("docs/migrating.md")))
        .anyMatch(line -> line.startsWith("| " + difference.row + " |"));
  }
}
