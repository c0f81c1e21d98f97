package dev.outboxrouter.contract.properties;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.CodedOutputStream;
import dev.outboxrouter.contract.support.Dice;
import dev.outboxrouter.contract.support.JsonGenerator;
import dev.outboxrouter.contract.support.Routers;
import dev.outboxrouter.contract.support.Row;
import dev.outboxrouter.contract.support.Wire;
import java.util.List;
import java.util.StringJoiner;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Expansion stays within twice its payload, and the router counts a message as the producer does.
 */
class SizePropertyTest {
  private static final int CASES = Integer.getInteger("property.cases", 4_000) / 20;
  private static final String EXPAND = "table.expand.json.payload=true";

  /** What the producer reckons with for a batch, and for a record besides its parts. */
  private static final int OVERHEAD = 61 + 21;

  @ParameterizedTest
  @ValueSource(strings = {"string", "decimal", "double"})
  void anExpandedValueIsAtMostTwiceItsPayloadAnd64KiB(String numberMode) {
    Dice dice = new Dice(Dice.SEED);
    int nearTheBound = 0;
    int schemaless = 0;
    try (var router =
        Routers.ours(EXPAND, "table.json.payload.inexact.number.behavior=" + numberMode)) {
      for (int i = 0; i < CASES; i++) {
        String payload = sparse(dice);
        SourceRecord event = router.apply(Row.withPayload(payload));
        int written = Wire.consumed(event, Wire.OUTBOX).value().length;
        int bound = 2 * payload.getBytes(UTF_8).length + (64 << 10);

        assertThat(written)
            .withFailMessage("%s became %d bytes", payload, written)
            .isLessThanOrEqualTo(bound);
        nearTheBound += written > bound / 2 ? 1 : 0;
        schemaless += event.valueSchema() == null ? 1 : 0;
      }
    }
    assertThat(nearTheBound).isPositive();
    assertThat(schemaless).isBetween(1, CASES - 1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "value.format=connect",
        "value.format=bytes",
        "cloudevents.mode=binary",
        "cloudevents.mode=structured",
        "table.fields.additional.placement=type:envelope,aggregateid:header",
        EXPAND,
        EXPAND + "\ntable.fields.additional.placement=type:envelope"
      })
  void theLimitHoldsToTheByte(String options) {
    Dice dice = new Dice(Dice.SEED);
    for (int i = 0; i < CASES / 2; i++) {
      String payload = new JsonGenerator(dice, 0.02).document();
      SourceRecord insert = Row.order().with("payload", payload).with("aggregateid", "é語").insert();
      int size = producersSize(Routers.route(insert, options.split("\n")));

      assertThat(reasons(insert, options, size)).as(payload).isEmpty();
      assertThat(reasons(insert, options, size - 1))
          .as(payload)
          .containsExactly("message_too_large");
    }
  }

  /** Elements that a common schema pads: few keys each, of many, and numbers of any scale. */
  private static String sparse(Dice dice) {
    var json = new JsonGenerator(dice, dice.pick(List.of(0.0, 0.0, 0.05)));
    int keys = 1 << dice.between(0, 8);
    String stem = dice.pick("k", "é", "\\n", "😀", "語").repeat(1 << dice.between(0, 6));
    var elements = new StringJoiner(",", "[", "]");
    int kind = dice.between(0, 3);
    for (int left = 1 << dice.between(2, 10); left > 0; left--) {
      int key = dice.between(1, keys);
      elements.add(
          switch (kind) {
            case 0 ->
                dice.chance(0.01) ? "1." + "3".repeat(20) + "e" + dice.between(-900, 900) : "1";
            case 1 ->
                dice.chance(0.8) ? "{}" : "{\"" + stem + key + "\":" + dice.pick("1", "2.5") + "}";
            case 2 -> "{\"in\":[{\"" + stem + key + "\":null}]}";
            default -> "{\"" + stem + left + "\":" + json.value() + "}";
          });
    }
    return elements.toString();
  }

  private static List<String> reasons(SourceRecord insert, String options, int limit) {
    String all = options + "\nroute.dead.letter.topic=dead\nroute.max.message.bytes=" + limit;
    return Wire.headers(Routers.route(insert, all.split("\n")), "outbox.error.reason");
  }

  private static int producersSize(SourceRecord event) {
    ConsumerRecord<String, byte[]> message = Wire.consumed(event, Wire.OUTBOX);
    Header[] headers = message.headers().toArray();
    int size = OVERHEAD + varintSize(headers.length);
    for (Header header : headers) {
      size += withLength(header.key().getBytes(UTF_8)) + withLength(header.value());
    }
    return size + withLength(message.key().getBytes(UTF_8)) + withLength(message.value());
  }

  private static int withLength(byte[] part) {
    return varintSize(part.length) + part.length;
  }

  /** Kafka's varints are Protobuf's sint32. Its own class for them moves between versions. */
  private static int varintSize(int value) {
    return CodedOutputStream.computeSInt32SizeNoTag(value);
  }
}
