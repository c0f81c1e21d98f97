package dev.outboxrouter.bridge;

import java.util.Objects;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A place for a value: a field, a map's key, an array's elements or the root. Shapes share them.
 */
final class Slot {
  final @Nullable Schema schema;

  /** As it stands in a struct's schema. */
  final Field field;

  /** The field to put through: {@code Struct.put} builds a label from a name on every call. */
  final Field nameless;

  Slot(@Nullable String name, int index, @Nullable Schema schema) {
    this.schema = schema;
    field = new Field(name, index, schema);
    nameless = new Field(null, index, schema);
  }

  Schema requireSchema() {
    return Objects.requireNonNull(schema);
  }
}
