package dev.outboxrouter.bridge;

import dev.outboxrouter.bridge.Codes.Definition;
import dev.outboxrouter.bridge.Codes.Scalar;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.connect.data.ConnectSchema;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.jspecify.annotations.Nullable;

/** Builds the objects that the core defines, and keeps them by id until it says to forget them. */
final class Pool {
  private static final int FIRST_CAPACITY = 64;

  private Object[] objects = new Object[FIRST_CAPACITY];
  private int count;

  /** {@code described} is the schema whose columns the reply may define. */
  void define(Reply reply, @Nullable Schema described) {
    for (int kind = reply.next(); kind != Definition.END; kind = reply.next()) {
      if (count == objects.length) {
        objects = Arrays.copyOf(objects, 2 * count);
      }
      objects[count] = build(kind, reply, described);
      count++;
    }
  }

  void forget() {
    objects = new Object[FIRST_CAPACITY];
    count = 0;
  }

  Object get(int id) {
    return objects[id];
  }

  String text(int id) {
    return (String) objects[id];
  }

  Column column(int id) {
    return id < 0 ? Column.NONE : (Column) objects[id];
  }

  @Nullable Schema schema(int id) {
    return id < 0 ? null : (Schema) objects[id];
  }

  private @Nullable String name(int id) {
    return id < 0 ? null : text(id);
  }

  private Object build(int kind, Reply reply, @Nullable Schema described) {
    switch (kind) {
      case Definition.TEXT:
        return reply.nextText();
      case Definition.SCALAR:
        return scalar(reply.next());
      case Definition.DECIMAL:
        return Decimal.builder(reply.next()).optional().build();
      case Definition.ARRAY:
        return SchemaBuilder.array(schema(reply.next())).optional().build();
      case Definition.STRUCT:
        return struct(reply);
      case Definition.FIELD:
        return new Field(name(reply.next()), reply.next(), schema(reply.next()));
      case Definition.LONE_FIELD:
        return new Field(reply.nextText(), reply.next(), schema(reply.next()));
      case Definition.SHAPE:
        return fields(reply);
      case Definition.COLUMN:
        reply.skip(1);
        return new Column(described, reply.next(), reply.next());
      case Definition.COLUMN_SCHEMA:
        return column(reply.next()).schema(reply.next() != 0);
      case Definition.TABLE:
        return new Table(reply, this, described);
      default:
        throw new IllegalStateException("unknown definition " + kind);
    }
  }

  private Schema struct(Reply reply) {
    String name = name(reply.next());
    boolean optional = reply.next() != 0;
    boolean versioned = reply.next() != 0;
    int version = reply.next();
    return new ConnectSchema(
        Schema.Type.STRUCT,
        optional,
        null,
        name,
        versioned ? version : null,
        null,
        null,
        List.of(fields(reply)),
        null,
        null);
  }

  private Field[] fields(Reply reply) {
    Field[] fields = new Field[reply.next()];
    for (int i = 0; i < fields.length; i++) {
      int id = reply.next();
      // In a shape, a member that the options drop has no field.
      if (id >= 0) {
        fields[i] = (Field) objects[id];
      }
    }
    return fields;
  }

  private static Schema scalar(int scalar) {
    switch (scalar) {
      case Scalar.BOOLEAN:
        return Schema.OPTIONAL_BOOLEAN_SCHEMA;
      case Scalar.INT32:
        return Schema.OPTIONAL_INT32_SCHEMA;
      case Scalar.INT64:
        return Schema.OPTIONAL_INT64_SCHEMA;
      case Scalar.FLOAT64:
        return Schema.OPTIONAL_FLOAT64_SCHEMA;
      case Scalar.STRING:
        return Schema.OPTIONAL_STRING_SCHEMA;
      case Scalar.BYTES:
        return Schema.OPTIONAL_BYTES_SCHEMA;
      case Scalar.REQUIRED_STRING:
        return Schema.STRING_SCHEMA;
      default:
        throw new IllegalStateException("unknown scalar " + scalar);
    }
  }
}
