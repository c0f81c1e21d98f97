package dev.outboxrouter.contract.features;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.outboxrouter.contract.support.Captured;
import dev.outboxrouter.contract.support.Routers;
import dev.outboxrouter.contract.support.Row;
import dev.outboxrouter.contract.support.Wire;
import java.math.BigDecimal;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;

/** Where two features meet. */
class CombinationsTest {
  private static final String EXPAND = "table.expand.json.payload=true";
  private static final String PLACE = "table.fields.additional.placement=";
  private static final String IGNORE_NULLS = "table.json.payload.null.behavior=ignore";

  @Test
  void aDeadLettersNullKeyTakesNoDefault() {
    Row row =
        Row.order()
            .with("aggregatetype", null)
            .with(
                "aggregateid",
                SchemaBuilder.string().optional().defaultValue("none").build(),
                null);
    SourceRecord letter = Routers.route(row.insert(), "route.dead.letter.topic=dead");
    assertThat(letter.key()).isNull();
    assertThat(letter.keySchema().defaultValue()).isNull();
  }

  @Test
  void droppedNullsAreNoPadding() {
    String nulls =
        IntStream.range(0, 200).mapToObj("\"n%d\":null,"::formatted).collect(Collectors.joining());
    String payload = "{\"l\":[{" + nulls + "\"a\":1}" + ",{\"a\":1}".repeat(600) + "]}";
    assertThat(Routers.route(Row.withPayload(payload), EXPAND, IGNORE_NULLS).valueSchema())
        .isNotNull();
  }

  @Test
  void keysThatMoveAroundADroppedNullGiveDebeziumsSchema() {
    String payload = "{\"l\":[{\"a\":1,\"n\":null,\"b\":1},{\"b\":1,\"n\":null,\"a\":1}]}";
    SourceRecord routed = Routers.route(Row.withPayload(payload), EXPAND, IGNORE_NULLS);
    assertThat(routed.valueSchema().field("l").schema().valueSchema().isOptional()).isFalse();
  }

  @Test
  void roundingNeverReachesTheColumnsOfASchemalessEnvelope() {
    Row row =
        Row.order()
            .with("payload", "[1,\"a\"]")
            .with("sum", Decimal.schema(2), new BigDecimal("12345678901234567.89"));
    SourceRecord routed =
        Routers.route(
            row.insert(),
            EXPAND,
            PLACE + "sum:envelope",
            "table.json.payload.inexact.number.behavior=double");
    assertThat(Wire.jsonText(routed))
        .isEqualTo("{\"payload\":[1,\"a\"],\"sum\":\"12345678901234567.89\"}");
  }

  @Test
  void whatWrapsAnExpandedPayloadCountsAsALevel() {
    for (String wrapper : new String[] {PLACE + "type:envelope", "cloudevents.mode=structured"}) {
      assertThat(Wire.jsonText(Routers.route(nested(999), EXPAND, wrapper)))
          .contains("[".repeat(999));
      assertThatThrownBy(() -> Routers.route(nested(1000), EXPAND, wrapper))
          .isInstanceOf(DataException.class)
          .hasMessageContaining("payload_too_deep");
    }
  }

  @Test
  void aMessageMayWriteNumbersAsPostgresDoes() {
    SourceRecord message =
        Captured.message(
            "{\"id\":\"e1\",\"aggregatetype\":\"Order\",\"aggregateid\":\"k\",\"payload\":{},\"at\":1785401135263.905000,\"p\":3.00}");
    SourceRecord routed =
        Routers.route(
            message,
            "route.message.prefix=outbox",
            "table.field.event.timestamp=at",
            PLACE + "p:partition");
    assertThat(routed.timestamp()).isEqualTo(1_785_401_135_263L);
    assertThat(routed.kafkaPartition()).isEqualTo(3);
  }

  @Test
  void headerKeysNeverPoseAsAttributes() {
    String meta =
        "{\"ce_id\":\"x\",\"content-type\":\"x\",\"ce_dataschema\":\"x\",\"ce_tenant\":\"t7\",\"traceparent\":\"x\"}";
    String parent = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01";
    SourceRecord insert =
        Row.order()
            .with("payload", null)
            .with("meta", meta)
            .with("tracingspancontext", parent)
            .insert();
    IntStream.range(0, 40).forEach(n -> insert.headers().addInt("h" + n, n));
    SourceRecord routed = Routers.route(insert, "cloudevents.mode=binary", PLACE + "meta:headers");
    assertThat(Wire.headers(routed, "ce_id")).containsExactly("e1");
    assertThat(Wire.headers(routed, "ce_tenant")).containsExactly("t7");
    assertThat(Wire.headers(routed, "traceparent")).hasSize(1).doesNotContain("x");
    assertThat(Wire.headers(routed, "content-type")).isEmpty();
    assertThat(Wire.headers(routed, "ce_dataschema")).isEmpty();
  }

  @Test
  void renamedKeysOfASchemalessValueCollideOnlyWithinOneObject() {
    try (var router = Routers.ours(EXPAND, "field.name.adjustment.mode=avro")) {
      SourceRecord apart = router.apply(Row.withPayload("[{\"a-b\":1},{\"a_b\":2},3]"));
      assertThat(Wire.jsonText(apart)).isEqualTo("[{\"a_b\":1},{\"a_b\":2},3]");
      SourceRecord together = Row.withPayload("[{\"a-b\":1},{\"a_b\":2},{\"a-b\":1,\"a_b\":2},3]");
      assertThatThrownBy(() -> router.apply(together)).hasMessageContaining("key_collision");
    }
  }

  @Test
  void opaqueBytesHaveNoDepth() {
    byte[] brackets = "[".repeat(1001).getBytes(UTF_8);
    assertThat(
            Wire.bytes(Routers.route(Row.withPayload(brackets), "cloudevents.mode=binary").value()))
        .isEqualTo(brackets);
  }

  @Test
  void optionsThatDebeziumTakesEmptyAreTakenEmpty() {
    SourceRecord routed =
        Routers.route(
            Row.order().insert(),
            "table.field.event.type=",
            "field.name.adjustment.mode=",
            "tracing.with.context.field.only=");
    assertThat(routed.topic()).isEqualTo("outbox.event.Order");
  }

  @Test
  void noRegexGetsAnEndlessRouteValue() {
    assertThatThrownBy(
            () -> Routers.route(Row.order().with("aggregatetype", "a".repeat(16_385)).insert()))
        .isInstanceOf(DataException.class)
        .hasMessageContaining(
            "column 'aggregatetype' is longer than 16384 characters, the limit for any route value.");
  }

  private static SourceRecord nested(int levels) {
    return Row.withPayload("[".repeat(levels) + "]".repeat(levels));
  }
}
