package dev.outboxrouter.contract.cases;

import static dev.outboxrouter.contract.support.Json.assertSameJson;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;
import static org.junit.jupiter.api.Named.named;

import com.fasterxml.jackson.databind.JsonNode;
import dev.outboxrouter.contract.support.Documents;
import dev.outboxrouter.contract.support.Json;
import dev.outboxrouter.contract.support.Resources;
import dev.outboxrouter.contract.support.Routers;
import dev.outboxrouter.contract.support.Wire;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.transforms.Transformation;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the inputs and right outputs under {@code cases/}, whose README gives their format. */
class CasesTest {
  static Stream<Named<JsonNode>> cases() {
    return Stream.of(
            "as-stock",
            "cloudevents",
            "dead-letters",
            "exact-json",
            "expansion",
            "rows",
            "sources",
            "limits",
            "columns",
            "contract-avro",
            "contract-protobuf",
            "contract-json",
            "contract-registry",
            "shaping",
            "mongodb-as-stock",
            "mongodb")
        .flatMap(
            file ->
                Resources.lines("cases/" + file + ".jsonl").stream()
                    .map(Json::parse)
                    .map(spec -> named(file + ": " + spec.get("name").textValue(), spec)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void holds(JsonNode spec, @TempDir Path folder) throws Exception {
    try (var contracts = new CaseContracts(spec, folder)) {
      run(spec, contracts);
    }
  }

  private static void run(JsonNode spec, CaseContracts contracts) throws Exception {
    Map<String, String> options = new HashMap<>();
    spec.get("config")
        .properties()
        .forEach(o -> options.put(o.getKey(), contracts.resolve(o.getValue().asText())));
    if (spec.has("refused")) {
      assertThatThrownBy(() -> router(spec, options))
          .isInstanceOf(ConfigException.class)
          .hasMessageContainingAll(texts(spec.get("refused")));
      return;
    }
    try (var router = router(spec, options)) {
      for (JsonNode step : spec.get("steps")) {
        contracts.change(step);
        run(step, router, contracts);
      }
    }
  }

  static Transformation<SourceRecord> router(JsonNode spec, Map<String, String> options) {
    return spec.has("mongo") ? Documents.ours(options) : Routers.ours(options);
  }

  private static void run(
      JsonNode step, Transformation<SourceRecord> router, CaseContracts contracts)
      throws Exception {
    SourceRecord input = CaseInput.of(step);
    JsonNode expected = step.get("out");
    if (step.has("twice")) {
      router.apply(input);
    }
    if (expected.has("fails") || expected.has("halts")) {
      boolean halts = expected.has("halts");
      assertThatThrownBy(() -> router.apply(input))
          .isInstanceOf(halts ? Error.class : DataException.class)
          .hasMessageContainingAll(texts(expected.get(halts ? "halts" : "fails")))
          .satisfies(e -> assertLacks(e.getMessage(), expected.path("lacks")));
    } else if (expected.isTextual()) {
      assertThat(router.apply(input))
          .isEqualTo(expected.textValue().equals("dropped") ? null : CaseInput.of(step));
    } else {
      SourceRecord output = router.apply(input);
      for (var part : expected.properties()) {
        check(output, part.getKey(), part.getValue(), contracts);
      }
    }
  }

  private static void check(
      SourceRecord output, String part, JsonNode expected, CaseContracts contracts)
      throws Exception {
    switch (part) {
      case "avro" -> contracts.assertAvro(Wire.bytes(output.value()), expected);
      case "protobuf" -> contracts.assertProtobuf(Wire.bytes(output.value()), expected);
      case "topic" -> assertText(part, output.topic(), expected);
      case "key" -> assertText(part, output.key(), expected);
      case "partition" -> assertText(part, output.kafkaPartition(), expected);
      case "timestamp" -> assertText(part, output.timestamp(), expected);
      case "schema" -> assertText(part, output.valueSchema().name(), expected);
      case "hex" ->
          assertText(part, HexFormat.of().formatHex(Wire.bytes(output.value())), expected);
      case "text" -> assertThat(output.value()).isEqualTo(expected.textValue());
      case "contains" -> assertThat(text(output.value())).contains(texts(expected));
      case "lacks" -> assertLacks(text(output.value()) + output.headers(), expected);
      case "maxBytes" ->
          assertThat(Wire.jsonText(output).getBytes(UTF_8))
              .hasSizeLessThanOrEqualTo(expected.intValue());
      case "jsonWithSchema" -> assertSameJson(Wire.jsonBesideItsSchema(output), expected);
      case "written" ->
          assertText(
              part,
              text(
                  Wire.OUTBOX.fromConnectData(
                      output.topic(), output.valueSchema(), output.value())),
              expected);
      case "writtenKey" ->
          assertText(
              part,
              text(Wire.OUTBOX.fromConnectData(output.topic(), output.keySchema(), output.key())),
              expected);
      case "keyJson" -> assertSameJson(Wire.keyJson(output), expected);
      case "json" -> assertSameJson(Wire.json(output), expected);
      case "textJson" -> assertSameJson(Json.parse((String) output.value()), expected);
      case "tombstone" ->
          assertThat(output.value() == null && output.valueSchema() == null)
              .as(part)
              .isEqualTo(expected.booleanValue());
      case "headers" -> {
        for (var header : expected.properties()) {
          assertThat(Wire.headers(output, header.getKey()))
              .as("header %s", header.getKey())
              .isEqualTo(Stream.ofNullable(header.getValue().textValue()).toList());
        }
      }
      default -> fail("The case format has no part named %s", part);
    }
  }

  private static void assertText(String part, Object actual, JsonNode expected) {
    assertThat(Objects.toString(actual, null))
        .as(part)
        .isEqualTo(expected.isNull() ? null : expected.asText());
  }

  private static void assertLacks(String text, JsonNode pieces) {
    pieces.forEach(piece -> assertThat(text).doesNotContain(piece.textValue()));
  }

  private static String text(Object value) {
    boolean isBinary = value instanceof byte[] || value instanceof ByteBuffer;
    return isBinary ? new String(Wire.bytes(value), UTF_8) : Objects.toString(value, null);
  }

  private static String[] texts(JsonNode array) {
    return Json.MAPPER.convertValue(array, String[].class);
  }
}
