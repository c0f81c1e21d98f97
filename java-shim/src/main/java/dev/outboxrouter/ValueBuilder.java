package dev.outboxrouter;

import dev.outboxrouter.Codes.Expr;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** Makes the values that a reply's expressions describe. */
final class ValueBuilder {
  private final Reply reply;
  private final DefinedObjects objects;

  /** Gives the columns of the record that the reply is about. */
  private final IntFunction<@Nullable Object> columns;

  ValueBuilder(Reply reply, DefinedObjects objects, IntFunction<@Nullable Object> columns) {
    this.reply = reply;
    this.objects = objects;
    this.columns = columns;
  }

  @Nullable Object next() {
    int kind = reply.next();
    return kind == Expr.COLUMN ? columns.apply(reply.next()) : build(kind);
  }

  @SuppressWarnings("JavaUtilDate") // Connect's Timestamp is a Date.
  private @Nullable Object build(int kind) {
    switch (kind) {
      case Expr.NULL:
        return null;
      case Expr.COLUMN:
        return columns.apply(reply.next());
      case Expr.TEXT:
        return reply.nextText();
      case Expr.LONG:
        return reply.nextLong();
      case Expr.INT:
        return reply.next();
      case Expr.DOUBLE:
        return Double.longBitsToDouble(reply.nextLong());
      case Expr.DATE:
        return new Date(reply.nextLong());
      case Expr.BOOLEAN:
        return reply.nextBoolean();
      case Expr.BYTES:
        return reply.nextBytes();
      case Expr.SLICE:
        return string(columns.apply(reply.next())).substring(reply.next(), reply.next());
      case Expr.JOIN:
        return string(next()) + string(next()) + string(next());
      case Expr.AS_BYTES:
        return bytes(next());
      case Expr.FROM_UTF8:
        return new String(bytes(next()), StandardCharsets.UTF_8);
      case Expr.STRUCT:
        return struct();
      case Expr.LIST:
        return list();
      case Expr.EXPANDED:
        return expansion().fill();
      default:
        throw new IllegalStateException("unknown expression " + kind);
    }
  }

  private ExpansionBuilder expansion() {
    return new ExpansionBuilder(objects.nextShape(), string(next()), reply);
  }

  private Struct struct() {
    Schema schema = Objects.requireNonNull(objects.nextSchema());
    Struct struct = new Struct(schema);
    for (Field field : schema.fields()) {
      int kind = reply.next();
      if (kind == Expr.EXPANDED) {
        ExpansionBuilder expansion = expansion();
        struct.put(field, expansion.root);
        expansion.fill();
      } else {
        struct.put(field, build(kind));
      }
    }
    return struct;
  }

  private List<@Nullable Object> list() {
    List<@Nullable Object> list = new ArrayList<>();
    for (int left = reply.next(); left > 0; left--) {
      list.add(next());
    }
    return list;
  }

  private static String string(@Nullable Object value) {
    return (String) Objects.requireNonNull(value);
  }

  /** Of a byte array, a buffer, or a string as UTF-8. */
  static byte[] bytes(@Nullable Object value) {
    if (value instanceof ByteBuffer) {
      byte[] bytes = new byte[((ByteBuffer) value).remaining()];
      ((ByteBuffer) value).duplicate().get(bytes);
      return bytes;
    }
    return value instanceof byte[]
        ? (byte[]) value
        : string(value).getBytes(StandardCharsets.UTF_8);
  }
}
