package dev.outboxrouter.contract.features;

import static dev.outboxrouter.contract.support.Json.assertSameJson;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.outboxrouter.contract.support.Json;
import dev.outboxrouter.contract.support.Routers;
import dev.outboxrouter.contract.support.Row;
import dev.outboxrouter.contract.support.Wire;
import io.cloudevents.CloudEvent;
import io.cloudevents.kafka.KafkaMessageFactory;
import java.net.URI;
import java.util.Map;
import org.apache.kafka.connect.converters.ByteArrayConverter;
import org.apache.kafka.connect.json.JsonConverter;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.storage.Converter;
import org.apache.kafka.connect.storage.StringConverter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The CloudEvents Java SDK reads our messages. */
class CloudEventsTest {
  private static final String DATA =
      "{\"z\":45.50,\"a\":12345678901234567.89,\"n\":null,\"l\":[1,\"Zoë\",[]]}";
  private static final String ATTRIBUTES =
      """
      {"specversion":"1.0","id":"c1","source":"/users","type":"USER_UPDATED","subject":"say \\"hi\\"",\
      "time":"2026-07-30T10:45:35.263905540+02:00","dataschema":"https://example.com/user",\
      "tenant":"t7","retries":3,"urgent":true""";

  @ParameterizedTest
  @ValueSource(strings = {"structured", "binary"})
  void aPlainPayloadIsWrapped(String mode) {
    CloudEvent event = read(mode, Row.withPayload(DATA));

    assertThat(event.getId()).isEqualTo("e1");
    assertThat(event.getSource()).isEqualTo(URI.create("/Order"));
    assertThat(event.getType()).isEqualTo("OrderPlaced");
    assertThat(event.getSubject()).isEqualTo("k1");
    assertThat(event.getTime().toInstant().toEpochMilli()).isEqualTo(Row.ENVELOPE_TIME);
    assertThat(event.getDataContentType()).isEqualTo("application/json");
    assertThat(event.getExtensionNames()).isEmpty();
    assertData(mode, event);
  }

  @ParameterizedTest
  @ValueSource(strings = {"structured", "binary"})
  void anEventPassesThrough(String mode) {
    CloudEvent event =
        read(
            mode,
            Row.withPayload(
                ATTRIBUTES + ",\"datacontenttype\":\"application/json\",\"data\":" + DATA + "}"));

    assertThat(event.getId()).isEqualTo("c1");
    assertThat(event.getSource()).isEqualTo(URI.create("/users"));
    assertThat(event.getType()).isEqualTo("USER_UPDATED");
    assertThat(event.getSubject()).isEqualTo("say \"hi\"");
    assertThat(event.getTime()).hasToString("2026-07-30T10:45:35.263905540+02:00");
    assertThat(event.getDataSchema()).isEqualTo(URI.create("https://example.com/user"));
    assertThat(event.getDataContentType()).isEqualTo("application/json");
    assertThat(event.getExtensionNames())
        .extracting(name -> name + "=" + event.getExtension(name))
        .containsExactlyInAnyOrder("tenant=t7", "retries=3", "urgent=true");
    assertData(mode, event);
  }

  @ParameterizedTest
  @ValueSource(strings = {"structured", "binary"})
  void binaryAndTextDataKeepTheirBytes(String mode) {
    byte[] bytes = {0, -1};
    CloudEvent wrapped = read(mode, Row.withPayload(bytes));
    CloudEvent base64 =
        read(
            mode, Row.withPayload(ATTRIBUTES + ",\"data_base64\":\"AP8=\"}"), "value.format=bytes");
    CloudEvent text =
        read(
            mode,
            Row.withPayload(
                ATTRIBUTES + ",\"datacontenttype\":\"text/plain\",\"data\":\"a \\\"b\\\"\"}"));

    assertThat(wrapped.getDataContentType()).isEqualTo("application/octet-stream");
    assertThat(wrapped.getData().toBytes()).isEqualTo(bytes);
    assertThat(base64.getData().toBytes()).isEqualTo(bytes);
    assertThat(text.getData().toBytes()).asString(UTF_8).isEqualTo("a \"b\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"structured", "binary"})
  void anExpandedEventReadsTheSame(String mode) {
    String data = "{\"n\":null,\"l\":[1,2.5]}";
    CloudEvent event = read(mode, Row.withPayload(data), "table.expand.json.payload=true");

    assertThat(event.getId()).isEqualTo("e1");
    assertSameJson(Json.parse(new String(event.getData().toBytes(), UTF_8)), Json.parse(data));
  }

  @Test
  void expansionOptionsLeaveTheWrapperAlone() {
    byte[] bytes = {0, -1};
    String[] options = {
      "table.expand.json.payload=true",
      "field.name.adjustment.mode=avro_unicode",
      "table.json.payload.empty.array.behavior=ignore"
    };

    assertThat(read("structured", Row.withPayload(bytes), options).getData().toBytes())
        .isEqualTo(bytes);
    assertThat(read("structured", Row.withPayload("[]"), options).getData().toBytes())
        .asString(UTF_8)
        .isEqualTo("[]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"structured", "binary"})
  void awkwardColumnsStillMakeAReadableEvent(String mode) {
    Row row =
        Row.order()
            .with("id", 17L)
            .with("aggregatetype", "Sales Order|é")
            .with("aggregateid", "")
            .with("type", "\"$1\\");
    CloudEvent event = read(mode, row.insert());

    assertThat(event.getId()).isEqualTo("17");
    assertThat(event.getSource().getPath()).isEqualTo("/Sales Order|é");
    assertThat(event.getType()).isEqualTo("\"$1\\");
    assertThat(event.getSubject()).isNull();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'specversion':'2.0'",
        "'id':''",
        "'id':7",
        "'source':'a b'",
        "'type':null",
        "'subject':''",
        "'subject':'a\\u0000'",
        "'time':'yesterday'",
        "'Tenant':'t'",
        "'tenant':{}",
        "'retries':5000000000",
        "'data':1,'data_base64':'AA=='",
        "'data_base64':'*'"
      })
  void anInvalidEventIsABadRow(String members) {
    ObjectNode event = (ObjectNode) Json.parse(ATTRIBUTES + "}");
    event.setAll((ObjectNode) Json.parse("{" + members.replace('\'', '"') + "}"));
    SourceRecord letter =
        Routers.route(
            Row.withPayload(event.toString()),
            "cloudevents.mode=structured",
            "route.dead.letter.topic=dead");

    assertThat(Wire.headers(letter, "outbox.error.reason")).containsExactly("invalid_cloudevent");
  }

  /** In structured mode the SDK parses the data itself, and rounds as it does. */
  private static void assertData(String mode, CloudEvent event) {
    String rounded =
        DATA.replace("45.50", "45.5").replace("12345678901234567.89", "1.2345678901234568E16");
    assertThat(event.getData().toBytes())
        .asString(UTF_8)
        .isEqualTo(mode.equals("binary") ? DATA : rounded);
  }

  private static CloudEvent read(String mode, SourceRecord insert, String... options) {
    Map<String, String> all = Routers.options(options);
    all.put("cloudevents.mode", mode);
    try (var router = Routers.ours(all)) {
      SourceRecord event = router.apply(insert);
      Converter converter =
          switch (event.valueSchema().type()) {
            case STRING -> new StringConverter();
            case BYTES -> new ByteArrayConverter();
            default -> Wire.configured(new JsonConverter(), "schemas.enable=false");
          };
      return KafkaMessageFactory.createReader(Wire.consumed(event, converter)).toEvent();
    }
  }
}
