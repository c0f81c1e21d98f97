package dev.outboxrouter.contract.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.ByteBuffer;
import java.util.Map;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.json.JsonConverter;
import org.apache.kafka.connect.source.SourceRecord;

/** Records captured from Debezium's connectors, kept under {@code records/}. */
public final class Captured {
  private static final JsonConverter READER = new JsonConverter();

  static {
    READER.configure(Map.of("schemas.enable", true, "replace.null.with.default", false), false);
  }

  private Captured() {}

  /** The record at {@code FILE:LINE}. */
  public static SourceRecord record(String place) {
    int colon = place.indexOf(':');
    int line = Integer.parseInt(place.substring(colon + 1));
    JsonNode stored =
        Json.parse(
            Resources.lines("records/" + place.substring(0, colon) + ".jsonl").get(line - 1));
    SchemaAndValue key = decode(stored.get("key"));
    SchemaAndValue value = decode(stored.get("value"));
    return new SourceRecord(
        Map.of("server", "app"),
        Map.of("lsn", (long) line),
        stored.get("topic").textValue(),
        key.schema(),
        key.value(),
        value.schema(),
        asEmitted(value.value()));
  }

  /** A transactional {@code pg_logical_emit_message} record with the prefix {@code outbox}. */
  public static SourceRecord message(String content) {
    SourceRecord record = record("pg-logical-message:1");
    ((Struct) record.value()).getStruct("message").put("content", content.getBytes(UTF_8));
    return record;
  }

  private static SchemaAndValue decode(JsonNode stored) {
    return stored.isNull()
        ? SchemaAndValue.NULL
        : READER.toConnectData(Row.TOPIC, stored.toString().getBytes(UTF_8));
  }

  /** Connectors emit binary values as buffers, which the stored form reads back as arrays. */
  private static Object asEmitted(Object value) {
    if (value instanceof Struct struct) {
      for (Field field : struct.schema().fields()) {
        struct.put(field, asEmitted(struct.getWithoutDefault(field.name())));
      }
    }
    return value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value;
  }
}
