package dev.outboxrouter;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.connect.data.ConnectSchema;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.jspecify.annotations.Nullable;

/** Describes and copies the schemas that records come with. */
final class Schemas {
  /** A schema may hold itself. */
  private static final int DESCRIBED_LEVELS = 6;

  private Schemas() {}

  static List<?> describe(@Nullable Schema schema) {
    return schema == null ? List.of() : describe("", schema, DESCRIBED_LEVELS);
  }

  private static List<?> describe(String name, Schema schema, int levels) {
    Schema.Type type = schema.type();
    List<Object> fields = new ArrayList<>();
    if (levels > 0 && type == Schema.Type.STRUCT) {
      for (Field field : schema.fields()) {
        fields.add(describe(field.name(), field.schema(), levels - 1));
      }
    } else if (levels > 0 && !type.isPrimitive()) {
      fields.add(describe("", schema.valueSchema(), levels - 1));
    }
    return Arrays.asList(
        name, type.name(), schema.name(), schema.isOptional(), hasDefault(schema), fields);
  }

  /** The schema through which NULL reads as NULL. */
  static Schema withoutDefault(Schema schema) {
    if (!hasDefault(schema)) {
      return schema;
    }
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

  /** A required field cannot be NULL, so its default is the value of one that was left unset. */
  private static boolean hasDefault(Schema schema) {
    return schema.isOptional() && schema.defaultValue() != null;
  }
}
