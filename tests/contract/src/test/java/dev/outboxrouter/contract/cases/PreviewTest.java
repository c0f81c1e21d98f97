package dev.outboxrouter.contract.cases;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.outboxrouter.contract.support.Json;
import dev.outboxrouter.contract.support.Resources;
import dev.outboxrouter.contract.support.Tool;
import dev.outboxrouter.contract.support.Wire;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.json.JsonConverter;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.transforms.Transformation;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Gives each step of each case to the jar and to {@code outbox-router preview}, and compares all
 * that Kafka would get. A captured record goes to the tool as it is stored, and any other as {@code
 * row_to_json} prints it, with DDL where the step has types.
 */
class PreviewTest {
  private static final Map<String, String> SQL_TYPES =
      Map.of("bytes", "bytea", "tstz", "timestamptz", "vardec", "numeric");

  @TempDir Path folder;

  @ParameterizedTest(name = "{0}")
  @MethodSource("dev.outboxrouter.contract.cases.CasesTest#cases")
  void agreesWithTheJar(JsonNode spec) throws IOException, InterruptedException {
    try (var contracts = new CaseContracts(spec, folder.resolve("contracts"))) {
      Map<String, String> options = new HashMap<>();
      for (var option : spec.get("config").properties()) {
        options.put(option.getKey(), contracts.resolve(option.getValue().asText()));
      }
      writeConnector(spec, options);
      try {
        CasesTest.router(spec, options).close();
      } catch (ConfigException refusal) {
        Files.writeString(folder.resolve("rows"), "");
        Tool preview = Tool.run(folder, "preview", "connector.json", "rows");
        assertThat(preview.status()).as(refusal.getMessage()).isEqualTo(1);
        spec.get("refused").forEach(it -> assertThat(preview.output()).contains(it.asText()));
        assertThat(Tool.run(folder, "check", "connector.json").status()).isEqualTo(1);
        return;
      }
      for (JsonNode step : spec.get("steps")) {
        contracts.change(step);
        // A row has no headers. Each run of the tool starts anew, and so does the jar.
        ObjectNode row = step.<ObjectNode>deepCopy().without("headers");
        try (var router = CasesTest.router(spec, options)) {
          compare(router, row, spec.has("mongo"));
        }
      }
    }
  }

  private void writeConnector(JsonNode spec, Map<String, String> options) throws IOException {
    ObjectNode config = Json.MAPPER.createObjectNode();
    config.put("topic.prefix", "app").put("transforms", "r");
    config.put("transforms.r.type", spec.has("mongo") ? "MongoOutboxRouter" : "OutboxRouter");
    options.forEach((name, value) -> config.put("transforms.r." + name, value));
    Files.writeString(folder.resolve("connector.json"), config.toString());
  }

  private void compare(Transformation<SourceRecord> router, JsonNode step, boolean isMongo)
      throws IOException, InterruptedException {
    SourceRecord input = CaseInput.of(step);
    input.headers().clear();
    long start = System.currentTimeMillis();
    JsonNode shown = preview(step, input, isMongo);
    long time = shown.path("timestamp").longValue();
    if (!step.get("in").isTextual() && time >= start && time <= System.currentTimeMillis()) {
      // The tool reads a plain row now.
      input = readAt(time, input);
    }
    SourceRecord output;
    try {
      output = router.apply(input);
    } catch (DataException | Error stop) {
      assertThat(cause(shown.path("error").asText())).isEqualTo(cause(stop.getMessage()));
      return;
    }
    if (output == null || input.equals(output)) {
      assertThat(shown.has(output == null ? "dropped" : "unchanged")).as("%s", shown).isTrue();
      return;
    }
    assertThat(shown.path("topic").textValue()).as("%s", shown).isEqualTo(output.topic());
    assertThat(shown.get("partition").numberValue()).isEqualTo(output.kafkaPartition());
    assertThat(shown.get("timestamp").longValue()).isEqualTo(output.timestamp());
    assertWritten(shown, "key", output.keySchema(), output.key());
    assertWritten(shown, "value", output.valueSchema(), output.value());

    Map<String, String> expected = new LinkedHashMap<>();
    Map<String, String> headers = new LinkedHashMap<>();
    for (var header : output.headers()) {
      Wire.headers(output, header.key()).forEach(text -> expected.put(header.key(), text));
    }
    shown
        .get("headers")
        .properties()
        .forEach(h -> headers.put(h.getKey(), h.getValue().textValue()));
    for (var all : List.of(expected, headers)) {
      all.computeIfPresent("outbox.error.message", (name, text) -> cause(text));
      // A plain row does not tell the schema of its table.
      all.computeIfPresent("outbox.source.topic", (name, topic) -> topic.replace("public.", ""));
    }
    assertThat(headers).containsExactlyEntriesOf(expected);
  }

  /** An error without the table and the offset, which a file of rows does not have. */
  private static String cause(String error) {
    return error.replaceFirst("from '[^']*'( at offset '[^']*')?", "");
  }

  private static SourceRecord readAt(long time, SourceRecord record) {
    Struct value = (Struct) record.value();
    if (value.schema().field("ts_ms") != null) {
      value.put("ts_ms", time);
    }
    return record.newRecord(record.topic(), null, null, null, value.schema(), value, time);
  }

  private static void assertWritten(JsonNode shown, String part, Schema schema, Object value) {
    byte[] expected = Wire.OUTBOX.fromConnectData("topic", schema, value);
    String text = shown.get(part).textValue();
    if (shown.has(part + "Encoding")) {
      assertThat(Base64.getDecoder().decode(shown.path(part + "Bytes").asText(text)))
          .isEqualTo(expected);
    } else if (value instanceof Struct || value instanceof Map || value instanceof List) {
      Json.assertSameJson(Json.parse(text), Json.parse(new String(expected, UTF_8)));
    } else {
      assertThat(text).isEqualTo(expected == null ? null : new String(expected, UTF_8));
    }
  }

  private JsonNode preview(JsonNode step, SourceRecord input, boolean isMongo)
      throws IOException, InterruptedException {
    List<String> arguments =
        new ArrayList<>(List.of("preview", "connector.json", "rows", "--json"));
    String line;
    if (step.get("in").isTextual()) {
      String[] place = step.get("in").textValue().split(":", 2);
      line = Resources.lines("records/" + place[0] + ".jsonl").get(Integer.parseInt(place[1]) - 1);
    } else if (isMongo) {
      // That router would take a plain row for a document.
      var withSchemas = Wire.configured(new JsonConverter(), "schemas.enable=true");
      line = new String(Wire.consumed(input, withSchemas).value(), UTF_8);
    } else {
      Struct value = (Struct) input.value();
      Struct row = step.has("flat") ? value : value.getStruct("after");
      line = asRow(row, step.get("in"));
      if (step.has("types")) {
        Files.writeString(folder.resolve("table.sql"), asTable(row, step.get("types")));
        arguments.addAll(List.of("--ddl", "table.sql"));
      }
    }
    Files.writeString(folder.resolve("rows"), line);
    Tool preview = Tool.run(folder, arguments.toArray(String[]::new));
    assertThat(preview.output()).startsWith("{");
    return Json.parse(preview.output().lines().findFirst().orElseThrow());
  }

  private static String asRow(Struct row, JsonNode given) throws IOException {
    ObjectNode json = Json.MAPPER.createObjectNode();
    for (Field field : row.schema().fields()) {
      Object value = row.get(field);
      if (value instanceof ByteBuffer || value instanceof byte[]) {
        json.put(field.name(), "\\x" + HexFormat.of().formatHex(Wire.bytes(value)));
      } else {
        json.putPOJO(field.name(), value instanceof Struct ? given.get(field.name()) : value);
      }
    }
    return new String(Json.MAPPER.writeValueAsBytes(json), UTF_8);
  }

  private static String asTable(Struct row, JsonNode types) {
    List<String> columns = new ArrayList<>();
    for (Field field : row.schema().fields()) {
      String plain = field.schema().type() == Schema.Type.STRING ? "text" : "bigint";
      String type = SQL_TYPES.getOrDefault(types.path(field.name()).asText(), plain);
      columns.add('"' + field.name() + "\" " + type);
    }
    return "CREATE TABLE outbox (" + String.join(", ", columns) + ")";
  }
}
