package dev.outboxrouter.contract.chains;

import static dev.outboxrouter.contract.support.Json.assertSameJson;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.outboxrouter.contract.support.Captured;
import dev.outboxrouter.contract.support.Description;
import dev.outboxrouter.contract.support.Json;
import dev.outboxrouter.contract.support.Routers;
import dev.outboxrouter.contract.support.Row;
import dev.outboxrouter.contract.support.Wire;
import io.debezium.connector.postgresql.transforms.DecodeLogicalDecodingMessageContent;
import io.debezium.converters.BinaryDataConverter;
import io.debezium.converters.CloudEventsConverter;
import io.debezium.transforms.ExtractNewRecordState;
import java.util.Map;
import java.util.function.Function;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.json.JsonConverter;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.storage.Converter;
import org.apache.kafka.connect.transforms.HeaderFrom;
import org.apache.kafka.connect.transforms.InsertHeader;
import org.apache.kafka.connect.transforms.Transformation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The router among the transforms and converters that users put around Debezium's. */
class TransformChainTest {
  private static final Map<String, String> EXPAND_WITH_TYPE =
      Routers.options(
          "table.expand.json.payload=true", "table.fields.additional.placement=type:header");

  @ParameterizedTest
  @CsvSource({"1, false", "1, true", "2, false", "2, true", "5, true"})
  void routesDecodedLogicalMessagesAsDebeziumDoes(int line, boolean expand) {
    var options = Map.of("table.expand.json.payload", String.valueOf(expand));
    try (var decode = Routers.configured(new DecodeLogicalDecodingMessageContent<>(), Map.of());
        var ours = Routers.ours(options);
        var debezium = Routers.debezium(options)) {
      SourceRecord event = ours.apply(decode.apply(Captured.record("pg-logical-message:" + line)));
      SourceRecord theirs =
          debezium.apply(decode.apply(Captured.record("pg-logical-message:" + line)));

      assertThat(event.topic()).isEqualTo("outbox.event.Order");
      assertThat(event.value()).isNotNull();
      assertThat(Description.EXACT.of(event)).isEqualTo(Description.EXACT.of(theirs));
    }
  }

  @Test
  void routesTheFlatRowsOfExtractNewRecordState() {
    var options = Map.of("add.fields", "op", "delete.tombstone.handling.mode", "rewrite");
    try (var flatten = Routers.configured(new ExtractNewRecordState<>(), options);
        var router = Routers.ours("table.input.format=row")) {
      Function<String, SourceRecord> send =
          place -> router.apply(flatten.apply(Captured.record(place)));
      SourceRecord event = send.apply("pg-outbox:2");

      assertThat(event.topic()).isEqualTo("outbox.event.Order");
      assertThat(event.value()).isEqualTo(Routers.route(Captured.record("pg-outbox:2")).value());
      assertThat(send.apply("pg-outbox:4")).as("a delete").isNull();
      assertThat(send.apply("pg-outbox:5")).as("an update").isNull();
      assertThat(send.apply("pg-control:1"))
          .as("a heartbeat")
          .isEqualTo(Captured.record("pg-control:1"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"{\"a\":null}", "{\"a\":[1,\"x\"]}", "[1]"})
  void insertHeaderAddsToTheEvent(String payload) {
    var options = Map.of("header", "content-type", "value.literal", "application/cloudevents+json");
    try (var insertHeader = Routers.configured(new InsertHeader<>(), options);
        var router = Routers.ours(EXPAND_WITH_TYPE)) {
      SourceRecord event = insertHeader.apply(router.apply(Row.withPayload(payload)));

      assertThat(Wire.jsonText(event)).isEqualTo(payload);
      assertThat(event.headers())
          .extracting(header -> header.key() + "=" + header.value())
          .containsExactly(
              Row.CONTEXT_HEADER + "=app",
              "id=e1",
              "type=OrderPlaced",
              "content-type=application/cloudevents+json");
    }
  }

  @Test
  void cloudEventsConverterWritesWhatItDoesBehindDebezium() {
    String payload = "{\"total\":10.5,\"lines\":[{\"sku\":\"A\"}]}";
    try (var ours = Routers.ours(EXPAND_WITH_TYPE);
        var debezium = Routers.debezium(EXPAND_WITH_TYPE)) {
      assertThat(throughCloudEventsConverter(ours, payload))
          .isEqualTo(throughCloudEventsConverter(debezium, payload));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"{}", "{\"a\":null,\"b\":[]}", "{\"p\":[10.5,10.75],\"q\":[1,5000000000]}"})
  void cloudEventsConverterKeepsTheWholePayload(String payload) {
    try (var router = Routers.ours(EXPAND_WITH_TYPE)) {
      JsonNode event = throughCloudEventsConverter(router, payload);

      assertThat(event.get("type").textValue()).isEqualTo("OrderPlaced");
      assertSameJson(event.get("data"), Json.parse(payload));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"{\"a\":[1,\"x\"]}", "{\"\":1}", "[1]", "not json"})
  void cloudEventsConverterNeverMakesATombstoneOfAPayloadItCannotTake(String payload) {
    try (var router = Routers.ours(EXPAND_WITH_TYPE)) {
      assertThatThrownBy(() -> throughCloudEventsConverter(router, payload))
          .isInstanceOf(DataException.class);
    }
  }

  @Test
  void binaryDataConverterWritesEventsAndHeartbeats() {
    Converter converter =
        Wire.configured(
            new BinaryDataConverter(),
            "delegate.converter.type=" + JsonConverter.class.getName(),
            "delegate.converter.type.schemas.enable=false");
    byte[] binary = {0, -1, 16};
    try (var router = Routers.ours("value.format=bytes")) {
      Function<SourceRecord, byte[]> send =
          record -> Wire.consumed(router.apply(record), converter).value();

      assertThat(send.apply(Row.withPayload(binary))).isEqualTo(binary);
      assertThat(send.apply(Row.withPayload("é 😀"))).isEqualTo("é 😀".getBytes(UTF_8));
      assertThat(send.apply(Row.withPayload(""))).isEmpty();
      assertThat(send.apply(Captured.record("pg-control:1")))
          .asString(UTF_8)
          .startsWith("{\"ts_ms\":");
    }
  }

  private static JsonNode throughCloudEventsConverter(
      Transformation<SourceRecord> router, String payload) {
    SourceRecord insert = Captured.record("pg-outbox:2");
    ((Struct) insert.value()).getStruct("after").put("payload", payload);
    String fields = "source,op,transaction";
    var copy = Map.of("fields", fields, "headers", fields, "operation", "copy");
    Converter converter =
        Wire.configured(
            new CloudEventsConverter(),
            "metadata.source=header,id:header,type:header,traceparent:header,dataSchemaName:generate",
            "json.schemas.enable=false");
    try (var headerFrom = Routers.configured(new HeaderFrom.Value<>(), copy);
        var headerConverter = new JsonConverter()) {
      headerConverter.configure(Map.of("converter.type", "header"));
      byte[] value =
          Wire.consumed(router.apply(headerFrom.apply(insert)), converter, headerConverter).value();
      assertThat(value).as("the converted value").isNotNull();
      return Json.parse(new String(value, UTF_8));
    }
  }
}
