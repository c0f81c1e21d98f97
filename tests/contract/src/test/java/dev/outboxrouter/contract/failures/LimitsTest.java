package dev.outboxrouter.contract.failures;

import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxrouter.contract.support.Routers;
import dev.outboxrouter.contract.support.Row;
import dev.outboxrouter.contract.support.Wire;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Payloads at the limits pass, and those one step past them are bad rows. */
class LimitsTest {
  private static final int MAX_DEPTH = 1000;
  private static final int MAX_SIZE = 64 << 20;
  private static final String EXPAND = "table.expand.json.payload=true";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          [       | ]
          {"a":   | }
          [{"a":  | }]
          [0,     | ]
          """)
  void aThousandLevelsExpandOnADefaultStack(String opening, String closing) throws Exception {
    int repeats = MAX_DEPTH / closing.length();
    String payload = opening.repeat(repeats) + "1" + closing.repeat(repeats);
    var expansion =
        new FutureTask<>(() -> Wire.jsonText(Routers.route(Row.withPayload(payload), EXPAND)));
    new Thread(expansion).start();

    assertThat(expansion.get()).isEqualTo(payload);
    assertThat(reasons("[" + payload + "]", EXPAND)).containsExactly("payload_too_deep");
  }

  @ParameterizedTest
  @ValueSource(strings = {"value.format=json", "cloudevents.mode=binary"})
  void theDepthLimitHoldsWhereverThePayloadIsParsed(String option) {
    assertThat(reasons(nested(MAX_DEPTH), option)).isEmpty();
    assertThat(reasons(nested(MAX_DEPTH + 1), option)).containsExactly("payload_too_deep");
    assertThat(reasons(nested(1_000_000), option)).containsExactly("payload_too_deep");
  }

  @ParameterizedTest
  @ValueSource(strings = {EXPAND, "value.format=json"})
  void sixtyFourMebibytesPass(String option) {
    assertThat(reasons(ofSize(MAX_SIZE), option)).isEmpty();
    assertThat(reasons(ofSize(MAX_SIZE + 1), option)).containsExactly("payload_too_large");
  }

  @Test
  void aPayloadThatIsNotParsedHasNoLimit() {
    for (String payload : List.of(ofSize(MAX_SIZE + 1), nested(MAX_DEPTH + 1))) {
      assertThat(Routers.route(Row.withPayload(payload)).value() == payload).isTrue();
    }
  }

  @ParameterizedTest
  @CsvSource({"78, true", "79, false"})
  void objectsThatAllDifferGoSchemalessPastTwiceTheirSizeAnd64KiB(int objects, boolean hasSchema) {
    String payload =
        IntStream.range(0, objects)
            .mapToObj(i -> "{\"k" + i + "\":1}")
            .collect(Collectors.joining(",", "[", "]"));
    SourceRecord event = Routers.route(Row.withPayload(payload), EXPAND);

    assertThat(event.valueSchema() != null).isEqualTo(hasSchema);
    assertThat(Wire.jsonText(event).equals(payload)).isEqualTo(!hasSchema);
  }

  @Test
  void schemaNamesVastlyLargerThanThePayloadGoSchemaless() {
    String members =
        IntStream.range(0, 5000)
            .mapToObj(i -> "\"k" + i + "\":{}")
            .collect(Collectors.joining(","));
    assertSchemaless("{\"" + "n".repeat(40_000) + "\":{" + members + "}}");
  }

  @Test
  void aSchemaNameThatPosesAsALogicalTypeGoesSchemaless() {
    assertSchemaless("{\"grid\":[[{\"" + Decimal.LOGICAL_NAME + "\":{\"a\":1}}]]}");
  }

  private static void assertSchemaless(String payload) {
    SourceRecord event = Routers.route(Row.withPayload(payload), EXPAND);

    assertThat(event.valueSchema() == null).as("schemaless").isTrue();
    assertThat(Wire.jsonText(event)).isEqualTo(payload);
  }

  private static List<String> reasons(String payload, String option) {
    return Wire.headers(
        Routers.route(Row.withPayload(payload), option, "route.dead.letter.topic=dead"),
        "outbox.error.reason");
  }

  private static String nested(int depth) {
    return "[".repeat(depth) + "]".repeat(depth);
  }

  private static String ofSize(int characters) {
    return "[\"" + "x".repeat(characters - 4) + "\"]";
  }
}
