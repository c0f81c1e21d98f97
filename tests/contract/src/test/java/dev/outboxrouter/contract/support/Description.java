package dev.outboxrouter.contract.support;

import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.Date;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;

/** All of a record as text, with every schema detail and Java type, so that a mismatch reads. */
public enum Description {
  EXACT,
  /** Sorts the fields of array elements that were merged, which are those not optional. */
  MERGED_FIELDS_SORTED,
  /** Hides whether a struct is optional. */
  ANY_STRUCT_OPTIONALITY;

  public String of(SourceRecord record) {
    StringJoiner lines = new StringJoiner("\n");
    lines.add("source " + record.sourcePartition() + " " + record.sourceOffset());
    lines.add("topic " + record.topic());
    lines.add("partition " + record.kafkaPartition());
    lines.add("timestamp " + record.timestamp());
    lines.add("key " + typed(record.keySchema(), record.key()));
    record
        .headers()
        .forEach(h -> lines.add("header " + h.key() + " " + typed(h.schema(), h.value())));
    // Java types do not matter in a schemaless value: only what JsonConverter writes.
    boolean schemaless = record.valueSchema() == null && record.value() != null;
    lines.add(
        "value " + (schemaless ? Wire.json(record) : typed(record.valueSchema(), record.value())));
    return lines.toString();
  }

  private String typed(Schema schema, Object value) {
    return value(value) + " as " + schema(schema);
  }

  private String schema(Schema schema) {
    if (schema == null) {
      return "no schema";
    }
    String content =
        switch (schema.type()) {
          case STRUCT -> join(fields(schema).map(f -> f.name() + ": " + schema(f.schema())));
          case ARRAY -> "(" + schema(schema.valueSchema()) + ")";
          default -> "";
        };
    boolean hidesOptionality =
        this == ANY_STRUCT_OPTIONALITY && schema.type() == Schema.Type.STRUCT;
    return schema.type()
        + (schema.isOptional() && !hidesOptionality ? "?" : "")
        + detail("name", schema.name())
        + detail("version", schema.version())
        + detail("doc", schema.doc())
        + detail("parameters", schema.parameters())
        + detail("default", schema.defaultValue())
        + content;
  }

  private String detail(String label, Object detail) {
    return detail == null ? "" : " " + label + "=" + value(detail);
  }

  private String value(Object value) {
    if (value instanceof Struct struct) {
      return "Struct"
          + join(fields(struct.schema()).map(f -> value(struct.getWithoutDefault(f.name()))));
    }
    if (value instanceof List<?> list) {
      return "List" + join(list.stream().map(this::value));
    }
    if (value instanceof byte[] || value instanceof ByteBuffer) {
      return value.getClass().getSimpleName() + " " + HexFormat.of().formatHex(Wire.bytes(value));
    }
    if (value instanceof Date date) {
      return "Date " + date.toInstant();
    }
    if (value instanceof Number) {
      return value.getClass().getSimpleName() + " " + value;
    }
    return value instanceof String ? "'" + value + "'" : String.valueOf(value);
  }

  private Stream<Field> fields(Schema struct) {
    Stream<Field> fields = struct.fields().stream();
    return this == MERGED_FIELDS_SORTED && !struct.isOptional()
        ? fields.sorted(Comparator.comparing(Field::name))
        : fields;
  }

  private static String join(Stream<String> parts) {
    return parts.collect(Collectors.joining(", ", "(", ")"));
  }
}
