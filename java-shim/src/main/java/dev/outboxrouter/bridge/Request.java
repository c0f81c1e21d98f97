package dev.outboxrouter.bridge;

import dev.outboxrouter.bridge.Codes.Tag;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.LongBuffer;
import java.util.Collection;
import java.util.Date;
import java.util.Map;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/**
 * Writes Java values as the cells of a request. Each method takes the word to start at and returns
 * the word after its last, which keeps the position in a register.
 */
final class Request {
  static final int UNLIMITED = Integer.MAX_VALUE;

  private static final int FIRST_WORDS = 512;

  /** Up to here, packing chars into words is quicker than two bulk copies. */
  private static final int SHORT_TEXT =
      ByteOrder.nativeOrder().equals(ByteOrder.LITTLE_ENDIAN) ? 16 : 0;

  /** Enough for any cell but long text, bytes and nested values. */
  private static final int SHORT_CELL_WORDS = 8;

  private final Port port;
  private final char[] chunk = new char[4096];
  private ByteBuffer bytes;
  private CharBuffer chars;
  private LongBuffer words;

  Request(Port port) {
    this.port = port;
    attach(FIRST_WORDS);
  }

  /** After the port has given its memory back. */
  void reattach() {
    attach(FIRST_WORDS);
  }

  private int word(int at, long word) {
    words.put(at, word);
    return at + 1;
  }

  /** Text or bytes longer than {@code limit} go as their head. */
  int cell(int at, @Nullable Object value, int limit) {
    reserve(at + SHORT_CELL_WORDS);
    if (value instanceof String) {
      String text = (String) value;
      if (text.length() > limit) {
        return scalar(at, Tag.TEXT_HEAD | text.charAt(0) << 8, text.length());
      }
      return text.length() <= SHORT_TEXT ? shortText(at, text) : text(at, Tag.TEXT, text);
    } else if (value instanceof Long) {
      return scalar(at, Tag.LONG, (Long) value);
    }
    return value == null ? word(at, Tag.NULL) : other(at, value, limit);
  }

  private int other(int at, Object value, int limit) {
    if (value instanceof Integer || value instanceof Short || value instanceof Byte) {
      return scalar(at, Tag.LONG, ((Number) value).longValue());
    } else if (value instanceof ByteBuffer) {
      return binary(at, (ByteBuffer) value, limit);
    } else if (value instanceof byte[]) {
      return binary(at, ByteBuffer.wrap((byte[]) value), limit);
    } else if (value instanceof Boolean) {
      return word(at, Tag.BOOLEAN | ((Boolean) value ? 1 << 8 : 0));
    } else if (value instanceof Double || value instanceof Float) {
      long bits = Double.doubleToLongBits(((Number) value).doubleValue());
      return scalar(at, value instanceof Float ? Tag.FLOAT : Tag.DOUBLE, bits);
    } else if (value instanceof Date) {
      return scalar(at, Tag.DATE, millis((Date) value));
    } else if (value instanceof BigDecimal) {
      return text(at, Tag.DECIMAL, ((BigDecimal) value).toPlainString());
    } else if (limit == 0) {
      return word(at, Tag.NESTED_HEAD);
    } else if (value instanceof Collection || value instanceof Map || value instanceof Struct) {
      return nested(at, value);
    }
    return text(at, Tag.TEXT, value.toString());
  }

  @SuppressWarnings("JavaUtilDate") // Connect's own type for times.
  private static long millis(Date date) {
    return date.getTime();
  }

  private int nested(int at, Object value) {
    int end = at + 1;
    if (value instanceof Collection) {
      for (Object item : (Collection<?>) value) {
        end = cell(end, item, UNLIMITED);
      }
    } else if (value instanceof Map) {
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
        end = entry(end, entry.getKey(), entry.getValue());
      }
    } else {
      for (Field field : ((Struct) value).schema().fields()) {
        end = entry(end, field.name(), ((Struct) value).getWithoutDefault(field.name()));
      }
    }
    word(at, header(value instanceof Collection ? Tag.LIST : Tag.MAP, 8L * (end - at - 1)));
    return end;
  }

  private int entry(int at, @Nullable Object key, @Nullable Object value) {
    return cell(cell(at, key, UNLIMITED), value, UNLIMITED);
  }

  private int scalar(int at, int tag, long data) {
    return word(word(at, header(tag, 8)), data);
  }

  /** Written out, since setting up a loop would cost more than these few chars. */
  private int shortText(int at, String text) {
    int length = text.length();
    word(at, header(Tag.TEXT, 2L * length));
    if (length > 12) {
      word(at + 3, four(text, 8));
    }
    if (length > 8) {
      word(at + 2, four(text, 4));
    }
    if (length > 4) {
      word(at + 1, four(text, 0));
    }
    int last = (length + 3) >> 2;
    if (length >= 4) {
      word(at + last, four(text, length - 4) >>> (16 * (-length & 3)));
    } else if (length > 0) {
      long end = text.charAt(length - 1);
      word(at + 1, length == 1 ? end : pair(text, 0) | end << (16 * (length - 1)));
    }
    return at + 1 + last;
  }

  private static long four(String text, int start) {
    return pair(text, start) | pair(text, start + 2) << 32;
  }

  private static long pair(String text, int start) {
    return text.charAt(start) | (long) text.charAt(start + 1) << 16;
  }

  private int text(int at, int tag, String text) {
    int end = open(at, tag, 2L * text.length());
    chars.position(4 * (at + 1));
    for (int start = 0; start < text.length(); start += chunk.length) {
      int length = Math.min(text.length() - start, chunk.length);
      text.getChars(start, start + length, chunk, 0);
      chars.put(chunk, 0, length);
    }
    return end;
  }

  private int binary(int at, ByteBuffer value, int limit) {
    if (value.remaining() > limit) {
      return scalar(
          at, Tag.BYTES_HEAD | (value.get(value.position()) & 0xff) << 8, value.remaining());
    }
    int end = open(at, Tag.BYTES, value.remaining());
    bytes.position(8 * (at + 1)).put(value.duplicate());
    return end;
  }

  /** Makes room for a cell, and writes its padding and header. */
  private int open(int at, int tag, long size) {
    int end = Math.toIntExact(at + 1 + (size + 7) / 8);
    reserve(end);
    word(end - 1, 0);
    word(at, header(tag, size));
    return end;
  }

  private static long header(int tag, long size) {
    return tag | size << 32;
  }

  private void reserve(int end) {
    if (end > words.limit()) {
      attach(end + end / 8);
    }
  }

  private void attach(int capacity) {
    bytes = port.request(Math.multiplyExact(8, capacity));
    chars = bytes.asCharBuffer();
    words = bytes.asLongBuffer();
  }
}
