package dev.outboxrouter.contract.cases;

import com.fasterxml.jackson.databind.JsonNode;
import dev.outboxrouter.contract.support.Captured;
import dev.outboxrouter.contract.support.Row;
import io.debezium.data.VariableScaleDecimal;
import io.debezium.time.ZonedTimestamp;
import java.math.BigDecimal;
import java.util.HexFormat;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;

/** The record that a step of a case describes. */
final class CaseInput {
  private CaseInput() {}

  static SourceRecord of(JsonNode step) {
    JsonNode input = step.get("in");
    if (input.isTextual()) {
      return Captured.record(input.textValue());
    }
    Row row = step.has("exact") ? Row.empty() : Row.order();
    for (var column : input.properties()) {
      set(
          row,
          column.getKey(),
          column.getValue(),
          step.path("types").path(column.getKey()).asText());
    }
    SourceRecord record = step.has("flat") ? row.flat() : row.insert();
    if (step.has("connector")) {
      ((Struct) record.value())
          .getStruct("source")
          .put("connector", step.get("connector").asText());
    }
    if (step.has("now")) {
      ((Struct) record.value()).put("ts_ms", System.currentTimeMillis());
    }
    for (var header : step.path("headers").properties()) {
      record.headers().addString(header.getKey(), header.getValue().asText());
    }
    return record;
  }

  private static void set(Row row, String name, JsonNode value, String type) {
    switch (type) {
      case "" -> row.with(name, value.isNumber() ? value.numberValue() : value.textValue());
      case "bytes" -> row.with(name, HexFormat.of().parseHex(value.textValue()));
      case "tstz" -> row.with(name, ZonedTimestamp.builder().optional().build(), value.textValue());
      case "vardec" -> {
        Schema schema = VariableScaleDecimal.optionalSchema();
        row.with(
            name, schema, VariableScaleDecimal.fromLogical(schema, new BigDecimal(value.asText())));
      }
      default -> throw new IllegalArgumentException("The case format has no type named " + type);
    }
  }
}
