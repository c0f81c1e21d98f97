package dev.outboxrouter.bridge;

import dev.outboxrouter.bridge.Codes.Entry;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/**
 * Builds an expanded payload from its tape. Each container is attached while still empty, because
 * {@code Struct.put} validates all that a value holds, again at every level.
 */
final class Tape {
  private static final int ENTRY_WORDS = 3;

  /** The tape is read through an array of this size, which is quicker than the buffer itself. */
  static final int BATCH_WORDS = 1024 * ENTRY_WORDS;

  private final Reply reply;
  private final Field[] shape;
  private final String source;
  private final int end;
  private int batchStart;
  private int[] batch;

  /** Of the next entry, in the batch. */
  private int position;

  Tape(Reply reply, Field[] shape, int start, String source) {
    this.reply = reply;
    this.shape = shape;
    this.source = source;
    end = start + reply.wordAt(start - 1);
    batchStart = start;
    batch = reply.words(start, end);
  }

  /** The outermost container, empty. */
  Object root() {
    return container(batch[0] & 0xf, shape[0], batch[1]);
  }

  Object fill(Object root) {
    position = ENTRY_WORDS;
    fill(root, batch[1]);
    return root;
  }

  @SuppressWarnings("unchecked") // The containers are made in this class, of these types.
  private void fill(Object parent, int count) {
    for (int left = count; left > 0; left--) {
      if (position == BATCH_WORDS) {
        batchStart += BATCH_WORDS;
        batch = reply.words(batchStart, end);
        position = 0;
      }
      int entry = batch[position] & 0xf;
      Field field = shape[batch[position] >>> 4];
      int first = batch[position + 1];
      int second = batch[position + 2];
      position += ENTRY_WORDS;
      Object value;
      switch (entry) {
        case Entry.SLICE:
          value = source.substring(first, second);
          break;
        case Entry.INT:
          value = first;
          break;
        case Entry.LONG:
          value = Reply.join(first, second);
          break;
        case Entry.DOUBLE:
          value = Double.longBitsToDouble(Reply.join(first, second));
          break;
        case Entry.BOOLEAN:
          value = first != 0;
          break;
        case Entry.TEXT:
          value = reply.text(first, second);
          break;
        case Entry.DECIMAL:
          value = decimal(field, reply.text(first, second));
          break;
        case Entry.OBJECT:
        case Entry.ARRAY:
          value = container(entry, field, first);
          break;
        default:
          value = null;
      }
      if (parent instanceof Struct) {
        if (value != null) {
          put((Struct) parent, field, value);
        }
      } else if (parent instanceof ArrayList) {
        ((ArrayList<@Nullable Object>) parent).add(value);
      } else if (entry != Entry.OMITTED) {
        ((LinkedHashMap<String, @Nullable Object>) parent).put(field.name(), value);
      }
      if (entry >= Entry.OBJECT && value != null) {
        fill(value, first);
      }
    }
  }

  /** A field with a name would have Connect join an error text for each value, in case it fails. */
  static void put(Struct struct, Field field, @Nullable Object value) {
    if (field.name() == null) {
      struct.put(field, value);
    } else {
      struct.put(new Field(null, field.index(), field.schema()), value);
    }
  }

  private static Object container(int entry, Field field, int size) {
    if (entry == Entry.ARRAY) {
      return new ArrayList<@Nullable Object>(size);
    }
    return field.schema() != null
        ? new Struct(field.schema())
        : new LinkedHashMap<String, @Nullable Object>();
  }

  private static BigDecimal decimal(Field field, String digits) {
    int scale = Integer.parseInt(field.schema().parameters().get(Decimal.SCALE_FIELD));
    return new BigDecimal(digits).setScale(scale);
  }
}
