package dev.outboxrouter;

import dev.outboxrouter.Codes.Definition;
import dev.outboxrouter.Codes.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.connect.data.ConnectSchema;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Timestamp;
import org.jspecify.annotations.Nullable;

/** Builds the names, fields and schemas that the core defines, and keeps them by id. */
final class DefinedObjects {
  private static final Map<Integer, Schema> SCALARS =
      Map.of(
          Scalar.BOOLEAN, Schema.OPTIONAL_BOOLEAN_SCHEMA,
          Scalar.INT32, Schema.OPTIONAL_INT32_SCHEMA,
          Scalar.INT64, Schema.OPTIONAL_INT64_SCHEMA,
          Scalar.FLOAT64, Schema.OPTIONAL_FLOAT64_SCHEMA,
          Scalar.STRING, Schema.OPTIONAL_STRING_SCHEMA,
          Scalar.BYTES, Schema.OPTIONAL_BYTES_SCHEMA,
          Scalar.TIMESTAMP, Timestamp.builder().optional().build(),
          Scalar.REQUIRED_STRING, Schema.STRING_SCHEMA);

  private final ArrayList<Object> objects = new ArrayList<>();
  private final Reply reply;

  DefinedObjects(Reply reply) {
    this.reply = reply;
  }

  /** {@code reader} is that of the record which the reply is about, if any. */
  void define(@Nullable RecordReader reader) {
    for (int kind = reply.next(); kind != Definition.END; kind = reply.next()) {
      objects.add(build(kind, reader));
    }
  }

  String nextName() {
    int id = reply.next();
    return id < 0 ? reply.nextText() : (String) objects.get(id);
  }

  @Nullable Schema nextSchema() {
    return (Schema) nextOrNull();
  }

  Field[] nextShape() {
    return (Field[]) objects.get(reply.next());
  }

  private @Nullable Object nextOrNull() {
    int id = reply.next();
    return id < 0 ? null : objects.get(id);
  }

  private Object build(int kind, @Nullable RecordReader reader) {
    switch (kind) {
      case Definition.TEXT:
        return reply.nextText();
      case Definition.SCALAR:
        return Objects.requireNonNull(SCALARS.get(reply.next()));
      case Definition.DECIMAL:
        return Decimal.builder(reply.next()).optional().build();
      case Definition.ARRAY:
        return SchemaBuilder.array(nextSchema()).optional().build();
      case Definition.STRUCT:
        return struct();
      case Definition.FIELD:
        return new Field((String) nextOrNull(), reply.next(), nextSchema());
      case Definition.LONE_FIELD:
        return new Field(reply.nextText(), reply.next(), nextSchema());
      case Definition.SHAPE:
        return fields();
      case Definition.COLUMN_SCHEMA:
        return Objects.requireNonNull(reader).columnSchema(reply.next(), reply.nextBoolean());
      default:
        throw new IllegalStateException("unknown definition " + kind);
    }
  }

  private Schema struct() {
    String name = (String) nextOrNull();
    boolean optional = reply.nextBoolean();
    boolean versioned = reply.nextBoolean();
    int number = reply.next();
    Integer version = versioned ? number : null;
    List<Field> fields = List.of(fields());
    return new ConnectSchema(
        Schema.Type.STRUCT, optional, null, name, version, null, null, fields, null, null);
  }

  private Field[] fields() {
    Field[] fields = new Field[reply.next()];
    for (int i = 0; i < fields.length; i++) {
      Object field = nextOrNull();
      // In a shape, a member that the options drop has no field.
      if (field != null) {
        fields[i] = (Field) field;
      }
    }
    return fields;
  }
}
