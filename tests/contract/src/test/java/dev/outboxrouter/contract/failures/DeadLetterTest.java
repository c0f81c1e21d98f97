package dev.outboxrouter.contract.failures;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxrouter.contract.support.BadRow;
import dev.outboxrouter.contract.support.Captured;
import dev.outboxrouter.contract.support.Description;
import dev.outboxrouter.contract.support.Logs;
import dev.outboxrouter.contract.support.Metrics;
import dev.outboxrouter.contract.support.Resources;
import dev.outboxrouter.contract.support.Routers;
import dev.outboxrouter.contract.support.Row;
import dev.outboxrouter.contract.support.Wire;
import io.debezium.time.MicroTimestamp;
import io.debezium.time.ZonedTimestamp;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.management.JMException;
import org.apache.kafka.connect.converters.ByteArrayConverter;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.data.Time;
import org.apache.kafka.connect.data.Timestamp;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.storage.Converter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Dead letters are stored data: a change that breaks a test here needs a new format version. */
class DeadLetterTest {
  private static final String TOPIC = "route.dead.letter.topic=" + BadRow.DEAD_LETTER_TOPIC;

  @Test
  void theFormatIsVersionOne() {
    Schema point = SchemaBuilder.struct().field("x", Schema.FLOAT64_SCHEMA).build();
    Instant time = Instant.parse("2026-07-30T08:45:35.263905Z");
    SourceRecord insert =
        Row.order()
            .with("aggregatetype", null)
            .with("payload", "{\"say\": \"Zoë 😀\\n\"}\t\u0001")
            .with("flag", Schema.BOOLEAN_SCHEMA, true)
            .with("small", Schema.INT16_SCHEMA, (short) -3)
            .with("big", 9_007_199_254_740_993L)
            .with("real", Schema.FLOAT32_SCHEMA, 0.1f)
            .with("double", Schema.FLOAT64_SCHEMA, 0.1)
            .with("not_a_number", Schema.FLOAT64_SCHEMA, Double.NaN)
            .with("decimal", Decimal.schema(2), new BigDecimal("12345678901234567.80"))
            .with("binary", new byte[] {0, -1, 16})
            .with("micros", MicroTimestamp.schema(), 1_785_401_135_263_905L)
            .with("zoned", ZonedTimestamp.schema(), time.toString())
            .with("timestamp", Timestamp.SCHEMA, Date.from(time))
            .with(
                "date",
                org.apache.kafka.connect.data.Date.SCHEMA,
                Date.from(Instant.parse("2026-07-30T00:00:00Z")))
            .with("time", Time.SCHEMA, Date.from(Instant.ofEpochSecond(3600)))
            .with(
                "array",
                SchemaBuilder.array(Schema.OPTIONAL_STRING_SCHEMA).build(),
                Arrays.asList("a", null))
            .with(
                "map",
                SchemaBuilder.map(Schema.STRING_SCHEMA, Schema.INT32_SCHEMA).build(),
                Map.of("k", 1))
            .with("point", point, new Struct(point).put("x", 1.5))
            .with(
                "defaulted",
                SchemaBuilder.string().optional().defaultValue("default").build(),
                null)
            .insert();

    assertThat(
            Description.EXACT
                .of(Routers.route(insert, TOPIC))
                .lines()
                .map(DeadLetterTest::withoutWording))
        .containsExactlyElementsOf(Resources.lines("dead-letter-v1.txt"));
  }

  @ParameterizedTest
  @EnumSource
  void eachReasonMakesADeadLetterAndTheStreamGoesOn(BadRow row) throws JMException {
    var metrics = new Metrics("dead-letters", 0);
    SourceRecord record = row.record();
    try (var logs = new Logs();
        var router = metrics.startRouter(row.optionsWithDeadLetters())) {
      SourceRecord letter = router.apply(record);

      assertThat(letter.topic()).isEqualTo(BadRow.DEAD_LETTER_TOPIC);
      assertThat(letter.kafkaPartition()).isNull();
      assertThat(letter.sourceOffset()).isEqualTo(record.sourceOffset());
      assertThat(letter.key())
          .isEqualTo(
              row == BadRow.INVALID_MESSAGE || row == BadRow.NULL_KEY ? null : BadRow.SECRET);
      assertThat(Wire.headers(letter, "outbox.error.reason")).containsExactly(row.reason());
      assertThat(Wire.headers(letter, "outbox.source.topic")).containsExactly(record.topic());
      assertThat(Wire.headers(letter, "outbox.error.message"))
          .singleElement()
          .asString()
          .isNotBlank()
          .doesNotContain(BadRow.SECRET);
      assertThat(logs.all()).noneMatch(line -> line.contains(BadRow.SECRET));
      for (String table : List.of("BadRows", "DeadLetters")) {
        assertThat(metrics.table(table))
            .containsOnlyKeys(
                Stream.concat(
                        Stream.of(BadRow.values()).map(BadRow::reason),
                        Stream.of("invalid_document"))
                    .toList())
            .allSatisfy(
                (reason, count) ->
                    assertThat(count).isEqualTo(reason.equals(row.reason()) ? 1 : 0));
      }

      Row good =
          Row.order()
              .with("created_at", Row.COMMIT_TIME)
              .with("shard", 0)
              .with("version", 1)
              .with("meta", null);
      assertThat(router.apply(good.insert()).topic()).isEqualTo("outbox.event.Order");
    }
  }

  @Test
  void theValueIsBytesWhereOrdinaryValuesAre() {
    SourceRecord text = BadRow.NULL_ROUTE.record();
    SourceRecord binary =
        Row.order().with("aggregatetype", null).with("payload", new byte[] {0, -1}).insert();
    Converter bytes = new ByteArrayConverter();

    assertThat(Wire.consumed(Routers.route(text, TOPIC, "value.format=bytes"), bytes).value())
        .asString(UTF_8)
        .isEqualTo(Routers.route(text, TOPIC).value());
    assertThat(Wire.consumed(Routers.route(binary, TOPIC), bytes).value())
        .asString(UTF_8)
        .contains("\"payload\":\"AP8=\"");
    assertThat(Routers.route(binary, TOPIC, "cloudevents.mode=structured").value())
        .isInstanceOf(String.class);
    assertThat(Routers.route(binary, TOPIC, "value.format=json").value())
        .isInstanceOf(String.class);
  }

  @Test
  void aLogicalMessageKeepsItsContent() {
    String content =
        "{ \"id\": \"e1\", \"aggregatetype\": null, \"aggregateid\": \"k\", \"payload\": 1.50 }";
    String prefix = "route.message.prefix=outbox";

    assertThat(Routers.route(Captured.message(content), TOPIC, prefix).value()).isEqualTo(content);
    assertThat(Routers.route(Captured.message("[1]"), TOPIC, prefix).value())
        .isEqualTo("{\"prefix\":\"outbox\",\"content\":\"WzFd\"}");
  }

  /** The message is for people, and no part of the format. */
  private static String withoutWording(String line) {
    return line.replaceFirst("^(header outbox.error.message) '.+'", "$1 '...'");
  }
}
