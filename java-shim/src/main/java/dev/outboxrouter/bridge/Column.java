package dev.outboxrouter.bridge;

import dev.outboxrouter.bridge.Codes.Source;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.ConnectSchema;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;

/** Reads one thing from each record of a schema: a field of the value, or a {@link Source}. */
final class Column {
  private static final Field NO_FIELD = new Field("", -1, Schema.OPTIONAL_STRING_SCHEMA);

  /** Reads null from every record. */
  static final Column NONE = new Column(null, Integer.MAX_VALUE, -1);

  private final int source;

  /** The struct that holds the field, unless the value itself does. */
  private final @Nullable Field holder;

  private final Field field;

  /** The field without a default, so that reading through it gives NULL as NULL. */
  private final Field bare;

  Column(@Nullable Schema value, int outer, int inner) {
    source = outer;
    Field first = value == null || outer >= Source.TIMESTAMP ? NO_FIELD : value.fields().get(outer);
    holder = inner < 0 ? null : first;
    field = inner < 0 ? first : first.schema().fields().get(inner);
    bare =
        hasDefault(field.schema())
            ? new Field(field.name(), field.index(), withoutDefault(field.schema()))
            : field;
  }

  /**
   * A required field cannot be NULL, so its default is the value of a field that was left unset.
   */
  static boolean hasDefault(Schema schema) {
    return schema.isOptional() && schema.defaultValue() != null;
  }

  @Nullable Object read(ConnectRecord<?> record) {
    return source < Source.TIMESTAMP ? read(record, bare) : readSource(record);
  }

  /** Quicker, for a column of the row where that is at hand. */
  @Nullable Object readFrom(@Nullable Struct row) {
    return row == null ? null : row.get(bare);
  }

  /** Whether it is a field of the value's field with this index, or for -1 of the value itself. */
  boolean isWithin(int outer) {
    return holder == null ? outer < 0 && source < Source.TIMESTAMP : source == outer;
  }

  @Nullable Object readOrDefault(ConnectRecord<?> record) {
    return read(record, field);
  }

  Schema schema(boolean withoutDefault) {
    return (withoutDefault ? bare : field).schema();
  }

  private @Nullable Object read(ConnectRecord<?> record, Field wanted) {
    Object struct = record.value();
    if (holder != null && struct instanceof Struct) {
      struct = ((Struct) struct).get(holder);
    }
    return struct instanceof Struct ? ((Struct) struct).get(wanted) : null;
  }

  private @Nullable Object readSource(ConnectRecord<?> record) {
    switch (source) {
      case Source.OFFSET:
        return record instanceof SourceRecord ? ((SourceRecord) record).sourceOffset() : null;
      case Source.TOPIC:
        return record.topic();
      case Source.TIMESTAMP:
        return record.timestamp();
      default:
        return null;
    }
  }

  private static Schema withoutDefault(Schema schema) {
    Schema.Type type = schema.type();
    return new ConnectSchema(
        type,
        true,
        null,
        schema.name(),
        schema.version(),
        schema.doc(),
        schema.parameters(),
        type == Schema.Type.STRUCT ? schema.fields() : null,
        type == Schema.Type.MAP ? schema.keySchema() : null,
        type == Schema.Type.MAP || type == Schema.Type.ARRAY ? schema.valueSchema() : null);
  }
}
