package dev.outboxrouter.contract.chains;

import static dev.outboxrouter.contract.support.Json.assertSameJson;
import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxrouter.contract.support.Json;
import dev.outboxrouter.contract.support.Routers;
import dev.outboxrouter.contract.support.Row;
import dev.outboxrouter.contract.support.Wire;
import io.apicurio.registry.serde.SerdeConfig;
import io.apicurio.registry.utils.converter.AvroConverter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.avro.SchemaCompatibility;
import org.apache.avro.SchemaCompatibility.SchemaCompatibilityType;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.storage.Converter;
import org.apache.kafka.connect.transforms.Transformation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Expanded payloads through Apicurio's Avro converter: what docs/migrating.md tells Avro users. */
class AvroTest {
  private static final Map<String, String> EXPAND =
      Routers.options("table.expand.json.payload=true");
  private static final Map<String, String> FOR_A_REGISTRY =
      Routers.options(
          "table.expand.json.payload=true",
          "table.json.payload.null.behavior=ignore",
          "table.json.payload.empty.array.behavior=ignore",
          "table.json.payload.inexact.number.behavior=double");

  private final InMemoryRegistry<org.apache.avro.Schema, Object> registry =
      new InMemoryRegistry<>();
  private final Converter converter = new AvroConverter<>();

  AvroTest() {
    converter.configure(
        Map.of(SerdeConfig.SCHEMA_RESOLVER, registry, SerdeConfig.ENABLE_HEADERS, false), false);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"note\":null,\"tags\":[],\"customer\":{\"name\":\"Zoë\"}}",
        "{\"lines\":[{\"price\":10},{\"price\":10.75}]}",
        "[{\"a\":1},{\"a\":2}]"
      })
  void payloadsComeBackWhole(String payload) {
    SchemaAndValue read = converter.toConnectData("t", avro(Routers.ours(EXPAND), payload));

    assertSameJson(
        Wire.json(new SourceRecord(Map.of(), Map.of(), "t", read.schema(), read.value())),
        Json.parse(payload));
  }

  @Test
  void withTheRegistryOptionsSchemaAndBytesAreDebeziums() {
    String payload =
        "{\"note\":null,\"tags\":[],\"total\":12345678901234567.89,\"lines\":[{\"n\":1}]}";
    byte[] theirs = avro(Routers.debezium(EXPAND), payload);
    var theirSchema = registry.latestSchema();
    byte[] ours = avro(Routers.ours(FOR_A_REGISTRY), payload);

    assertThat(registry.latestSchema()).isEqualTo(theirSchema);
    assertThat(withoutSchemaId(ours)).isEqualTo(withoutSchemaId(theirs));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"id":1,"v":5}    | {"id":1,"v":null}
          {"id":1,"v":[5]}  | {"id":1,"v":[]}
          {"id":1,"v":19.9} | {"id":1,"v":12345678901234567.89}
          """)
  void onlyTheRegistryOptionsKeepSchemasCompatible(String earlier, String later) {
    assertThat(compatibility(EXPAND, earlier, later))
        .isEqualTo(SchemaCompatibilityType.INCOMPATIBLE);
    assertThat(compatibility(FOR_A_REGISTRY, earlier, later))
        .isEqualTo(SchemaCompatibilityType.COMPATIBLE);
  }

  @Test
  void aSchemalessValueIsNoTombstone() {
    byte[] written = avro(Routers.ours(EXPAND), "{\"a\":[1,\"x\"]}");

    assertThat(registry.latestSchema().getName()).isEqualTo("Anything");
    assertThat(converter.toConnectData("t", written).value())
        .isEqualTo(Map.of("a", List.of(1, "x")));
  }

  /** Whether the later payload's schema reads the earlier, as a registry asks by default. */
  private SchemaCompatibilityType compatibility(
      Map<String, String> options, String earlier, String later) {
    avro(Routers.ours(options), earlier);
    var writer = registry.latestSchema();
    avro(Routers.ours(options), later);
    return SchemaCompatibility.checkReaderWriterCompatibility(registry.latestSchema(), writer)
        .getType();
  }

  private byte[] avro(Transformation<SourceRecord> router, String payload) {
    try (router) {
      SourceRecord event = router.apply(Row.withPayload(payload));
      return converter.fromConnectData("t", event.valueSchema(), event.value());
    }
  }

  private static byte[] withoutSchemaId(byte[] message) {
    return Arrays.copyOfRange(message, 1 + Long.BYTES, message.length);
  }
}
