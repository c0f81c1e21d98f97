package dev.outboxrouter.bridge;

import dev.outboxrouter.bridge.Codes.Expr;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** Makes the values that a reply describes. */
final class Expressions {
  private final Reply reply;
  private final Pool pool;

  Expressions(Reply reply, Pool pool) {
    this.reply = reply;
    this.pool = pool;
  }

  /** {@code record} is the one that the reply is about, if any. */
  @Nullable Object next(@Nullable ConnectRecord<?> record) {
    return evaluate(reply.next(), record);
  }

  private @Nullable Object evaluate(int kind, @Nullable ConnectRecord<?> record) {
    switch (kind) {
      case Expr.NULL:
        return null;
      case Expr.POOLED:
        return pool.get(reply.next());
      case Expr.COLUMN:
        return pool.column(reply.next()).read(Objects.requireNonNull(record));
      case Expr.TEXT:
        return reply.nextText();
      case Expr.LONG:
        return reply.nextLong();
      case Expr.BOOLEAN:
        return reply.next() != 0;
      case Expr.BYTES:
        return reply.nextBytes();
      case Expr.SLICE:
        return slice(reply.next(), reply.next(), string(record));
      case Expr.JOIN:
        return string(record) + string(record) + string(record);
      case Expr.AS_BYTES:
        return bytes(next(record));
      case Expr.FROM_UTF8:
        return new String((byte[]) Objects.requireNonNull(next(record)), StandardCharsets.UTF_8);
      case Expr.STRUCT:
        return struct(record);
      case Expr.LIST:
        return list(record);
      case Expr.EXPANDED:
        Tape tape = tape(record);
        return tape.fill(tape.root());
      default:
        throw new IllegalStateException("unknown expression " + kind);
    }
  }

  private String string(@Nullable ConnectRecord<?> record) {
    return (String) Objects.requireNonNull(next(record));
  }

  private static String slice(int start, int end, String text) {
    return text.substring(start, end);
  }

  private Tape tape(@Nullable ConnectRecord<?> record) {
    return new Tape(reply, (Field[]) pool.get(reply.next()), reply.next(), string(record));
  }

  private Struct struct(@Nullable ConnectRecord<?> record) {
    Schema schema = (Schema) pool.get(reply.next());
    Struct struct = new Struct(schema);
    for (Field field : schema.fields()) {
      int kind = reply.next();
      if (kind == Expr.EXPANDED) {
        Tape tape = tape(record);
        Object root = tape.root();
        Tape.put(struct, field, root);
        tape.fill(root);
      } else {
        Tape.put(struct, field, evaluate(kind, record));
      }
    }
    return struct;
  }

  private List<@Nullable Object> list(@Nullable ConnectRecord<?> record) {
    List<@Nullable Object> list = new ArrayList<>();
    for (int left = reply.next(); left > 0; left--) {
      list.add(next(record));
    }
    return list;
  }

  private static @Nullable Object bytes(@Nullable Object value) {
    if (value instanceof ByteBuffer) {
      byte[] bytes = new byte[((ByteBuffer) value).remaining()];
      ((ByteBuffer) value).duplicate().get(bytes);
      return bytes;
    }
    return value instanceof String ? ((String) value).getBytes(StandardCharsets.UTF_8) : value;
  }
}
