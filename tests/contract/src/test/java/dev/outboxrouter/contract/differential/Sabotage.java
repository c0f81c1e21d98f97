package dev.outboxrouter.contract.differential;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.header.Header;
import org.apache.kafka.connect.source.SourceRecord;

/**
 * Small faults laid over our router. The last ones strike only where a listed difference applies.
 */
enum Sabotage {
  SWALLOWS_FAILURES,
  DROPS_SPACES_FROM_THE_TOPIC,
  LOSES_THE_PARTITION,
  ROUNDS_THE_TIMESTAMP,
  LOSES_THE_KEY_SCHEMA,
  REVERSES_HEADERS,
  TRIMS_THE_PAYLOAD,
  TURNS_EMPTY_BYTES_INTO_A_TOMBSTONE,
  LOSES_THE_SCHEMA_VERSION,
  REVERSES_A_TOP_LEVEL_ARRAY,
  LOSES_A_SCHEMALESS_MEMBER;

  UnaryOperator<SourceRecord> wrap(UnaryOperator<SourceRecord> router) {
    return input -> {
      try {
        SourceRecord output = router.apply(input);
        return output == null ? null : damage(output);
      } catch (DataException e) {
        if (this == SWALLOWS_FAILURES) {
          return null;
        }
        throw e;
      }
    };
  }

  private SourceRecord damage(SourceRecord record) {
    List<Header> headers = new ArrayList<>();
    record.headers().forEach(headers::add);
    if (this == REVERSES_HEADERS) {
      Collections.reverse(headers);
    }
    Long time = record.timestamp();
    SchemaAndValue value = damage(record.valueSchema(), record.value());
    return record.newRecord(
        this == DROPS_SPACES_FROM_THE_TOPIC ? record.topic().replace(" ", "") : record.topic(),
        this == LOSES_THE_PARTITION ? null : record.kafkaPartition(),
        this == LOSES_THE_KEY_SCHEMA && record.key() == null ? null : record.keySchema(),
        record.key(),
        value.schema(),
        value.value(),
        this == ROUNDS_THE_TIMESTAMP && time != null ? Long.valueOf(time / 2 * 2) : time,
        headers);
  }

  private SchemaAndValue damage(Schema schema, Object value) {
    if (this == TRIMS_THE_PAYLOAD && value instanceof String text) {
      return new SchemaAndValue(schema, text.trim());
    }
    if (this == TURNS_EMPTY_BYTES_INTO_A_TOMBSTONE
        && value instanceof byte[] bytes
        && bytes.length == 0) {
      return SchemaAndValue.NULL;
    }
    if (this == LOSES_THE_SCHEMA_VERSION
        && value instanceof Struct struct
        && schema.version() != null) {
      SchemaBuilder unversioned = SchemaBuilder.struct().name(schema.name());
      schema.fields().forEach(field -> unversioned.field(field.name(), field.schema()));
      Struct copy = new Struct(unversioned.build());
      for (Field field : schema.fields()) {
        copy.put(field.name(), struct.getWithoutDefault(field.name()));
      }
      return new SchemaAndValue(copy.schema(), copy);
    }
    if (this == REVERSES_A_TOP_LEVEL_ARRAY && value instanceof List<?> list) {
      List<?> reversed = new ArrayList<>(list);
      Collections.reverse(reversed);
      return new SchemaAndValue(schema, reversed);
    }
    if (this == LOSES_A_SCHEMALESS_MEMBER && value instanceof Map<?, ?> map) {
      Map<?, ?> smaller = new LinkedHashMap<>(map);
      smaller.remove("a");
      return new SchemaAndValue(null, smaller);
    }
    return new SchemaAndValue(schema, value);
  }
}
