package dev.outboxrouter;

import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** Where one value stands in each record of a schema. */
final class FieldPath {
  private static final int TIMESTAMP = -2;

  private final boolean isTimestamp;
  private final @Nullable Field outer;
  private final @Nullable Field inner;

  /** Takes the indices of a field of the value and of a field within that, or -1. */
  FieldPath(@Nullable Schema value, int outerIndex, int innerIndex) {
    isTimestamp = outerIndex == TIMESTAMP;
    outer = value == null || outerIndex < 0 ? null : value.fields().get(outerIndex);
    inner = outer == null || innerIndex < 0 ? null : outer.schema().fields().get(innerIndex);
  }

  @Nullable Object read(ConnectRecord<?> record) {
    if (outer == null) {
      return isTimestamp ? record.timestamp() : null;
    }
    Object value = get(record.value(), outer);
    return inner == null ? value : get(value, inner);
  }

  static @Nullable Object get(@Nullable Object struct, Field field) {
    return struct instanceof Struct ? ((Struct) struct).get(field) : null;
  }
}
