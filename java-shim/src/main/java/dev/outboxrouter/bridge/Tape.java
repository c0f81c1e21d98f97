package dev.outboxrouter.bridge;

import dev.outboxrouter.bridge.Codes.Entry;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/**
 * Builds an expanded payload from its tape. Each container is attached while still empty, because
 * {@code Struct.put} validates all that a value holds, again at every level.
 */
final class Tape {
  private static final int ENTRY_WORDS = 3;

  private final Reply reply;
  private final Slot[] shape;
  private final String source;
  private int position;

  Tape(Reply reply, Slot[] shape, int start, String source) {
    this.reply = reply;
    this.shape = shape;
    this.source = source;
    position = start;
  }

  /** The outermost container, empty. */
  Object root() {
    return container(reply.wordAt(position) & 0xf, shape[0], reply.wordAt(position + 1));
  }

  Object fill(Object root) {
    int size = reply.wordAt(position + 1);
    position += ENTRY_WORDS;
    fill(root, size);
    return root;
  }

  @SuppressWarnings("unchecked") // The containers are made in this class, of these types.
  private void fill(Object parent, int count) {
    for (int i = 0; i < count; i++) {
      int at = position;
      position = at + ENTRY_WORDS;
      int head = reply.wordAt(at);
      int entry = head & 0xf;
      int first = reply.wordAt(at + 1);
      Slot slot = shape[head >>> 4];
      Object value = value(entry, slot, first, at);
      if (parent instanceof Struct) {
        if (value != null) {
          ((Struct) parent).put(slot.nameless, value);
        }
      } else if (parent instanceof ArrayList) {
        ((ArrayList<@Nullable Object>) parent).add(value);
      } else if (entry != Entry.OMITTED) {
        ((LinkedHashMap<String, @Nullable Object>) parent).put(slot.field.name(), value);
      }
      if (entry >= Entry.OBJECT && value != null) {
        fill(value, first);
      }
    }
  }

  private @Nullable Object value(int entry, Slot slot, int first, int at) {
    switch (entry) {
      case Entry.SLICE:
        return source.substring(first, reply.wordAt(at + 2));
      case Entry.INT:
        return first;
      case Entry.LONG:
        return reply.longAt(at + 1);
      case Entry.DOUBLE:
        return Double.longBitsToDouble(reply.longAt(at + 1));
      case Entry.BOOLEAN:
        return first != 0;
      case Entry.TEXT:
        return reply.text(first, reply.wordAt(at + 2));
      case Entry.DECIMAL:
        return decimal(slot, reply.text(first, reply.wordAt(at + 2)));
      case Entry.OBJECT:
      case Entry.ARRAY:
        return container(entry, slot, first);
      default:
        return null;
    }
  }

  private static Object container(int entry, Slot slot, int size) {
    if (entry == Entry.ARRAY) {
      return new ArrayList<@Nullable Object>(size);
    }
    return slot.schema != null
        ? new Struct(slot.schema)
        : new LinkedHashMap<String, @Nullable Object>();
  }

  private static BigDecimal decimal(Slot slot, String digits) {
    int scale = Integer.parseInt(slot.requireSchema().parameters().get(Decimal.SCALE_FIELD));
    return new BigDecimal(digits).setScale(scale);
  }
}
