package dev.outboxrouter.contract.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.outboxrouter.contract.support.BadRow;
import dev.outboxrouter.contract.support.Routers;
import dev.outboxrouter.contract.support.Row;
import dev.outboxrouter.contract.support.Wire;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.storage.Converter;
import org.junit.jupiter.api.Test;

/** {@code OutboxConverter} writes text and bytes itself, and hands all else to its delegate. */
class ConverterTest {
  private static final Schema PRICE =
      SchemaBuilder.struct()
          .field("total", Decimal.schema(2))
          .field("note", SchemaBuilder.string().optional().defaultValue("none").build())
          .build();
  private static final Struct VALUE = new Struct(PRICE).put("total", new BigDecimal("19.90"));

  @Test
  void textAndBytesAreWrittenAsTheyAre() {
    ByteBuffer part = ByteBuffer.wrap("xéx".getBytes(UTF_8), 1, 2);

    assertThat(written(Wire.OUTBOX, null, "\"é\"")).isEqualTo("\"é\"");
    assertThat(written(Wire.OUTBOX, Schema.BYTES_SCHEMA, part)).isEqualTo("é");
    assertThat(part.remaining()).isEqualTo(2);
    assertThat(Wire.OUTBOX.fromConnectData("t", Schema.OPTIONAL_INT32_SCHEMA, null)).isNull();
  }

  @Test
  void allElseIsPlainJsonWithNullAsNull() {
    assertThat(written(Wire.OUTBOX, PRICE, VALUE)).isEqualTo("{\"total\":19.90,\"note\":null}");
  }

  @Test
  void theDelegateAndItsOptionsCanBeChosen() {
    assertThat(written(converter("delegate.converter.type.schemas.enable=true"), PRICE, VALUE))
        .startsWith("{\"schema\":")
        .contains("19.90");
    assertThat(
            written(
                converter(
                    "delegate.converter.type=org.apache.kafka.connect.storage.StringConverter"),
                PRICE,
                VALUE))
        .isEqualTo(VALUE.toString());
    assertThatThrownBy(() -> converter("delegate.converter.type=java.lang.String"))
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining("delegate.converter.type");
  }

  @Test
  void anIllegalTopicFailsTheTaskWithTheEventAndTheRemedy() {
    SourceRecord event = Routers.route(BadRow.ILLEGAL_TOPIC.record());

    assertThatThrownBy(() -> Wire.consumed(event, Wire.OUTBOX))
        .isInstanceOf(DataException.class)
        .hasMessageContainingAll("'e1'", "route.dead.letter.topic")
        .hasMessageNotContaining(BadRow.SECRET);
    event.headers().remove("id");
    assertThatThrownBy(() -> Wire.consumed(event, Wire.OUTBOX))
        .hasMessageContainingAll("warning", "route.dead.letter.topic");
  }

  @Test
  void aUuidKeyIsTextEvenWhereItIsNull() {
    SourceRecord insert =
        Row.order().with("aggregateid", Schema.OPTIONAL_BYTES_SCHEMA, null).insert();

    assertThat(Routers.route(insert, "table.binary.uuid.format=text").keySchema())
        .isEqualTo(Schema.OPTIONAL_STRING_SCHEMA);
  }

  private static Converter converter(String option) {
    return Wire.configured(Routers.PLUGIN.newConverter(), option);
  }

  private static String written(Converter converter, Schema schema, Object value) {
    return new String(converter.fromConnectData("t", schema, value), UTF_8);
  }
}
