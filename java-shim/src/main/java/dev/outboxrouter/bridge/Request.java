package dev.outboxrouter.bridge;

import dev.outboxrouter.bridge.Codes.Tag;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.util.Collection;
import java.util.Date;
import java.util.Map;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** Writes Java values as the cells of a request. */
final class Request {
  private static final int FIRST_BYTES = 4096;

  /** Up to here, packing chars one by one is quicker than two bulk copies. */
  private static final int SHORT_TEXT = 16;

  private static final int CHAR_ORDER = ByteOrder.nativeOrder() == ByteOrder.LITTLE_ENDIAN ? 0 : 3;

  private final Port port;
  private final char[] chunk = new char[4096];
  private ByteBuffer bytes;
  private CharBuffer chars;
  private int position;

  Request(Port port) {
    this.port = port;
    bytes = port.request(FIRST_BYTES);
    chars = bytes.asCharBuffer();
  }

  void begin() {
    position = 0;
  }

  int words() {
    return position >>> 3;
  }

  /** After the port has given its memory back. */
  void reattach() {
    attach(FIRST_BYTES);
  }

  void word(long word) {
    int at = reserve(8);
    bytes.putLong(at, word);
  }

  void cell(@Nullable Object value) {
    cell(value, Integer.MAX_VALUE);
  }

  /** Text or bytes longer than {@code limit} go as their head. */
  void cell(@Nullable Object value, int limit) {
    if (value instanceof String) {
      String text = (String) value;
      if (text.length() > limit) {
        scalar(Tag.TEXT_HEAD | text.charAt(0) << 8, text.length());
      } else {
        text(Tag.TEXT, text);
      }
    } else if (value instanceof Long) {
      scalar(Tag.LONG, (Long) value);
    } else if (value == null) {
      word(Tag.NULL);
    } else {
      other(value, limit);
    }
  }

  private void other(Object value, int limit) {
    if (value instanceof Integer || value instanceof Short || value instanceof Byte) {
      scalar(Tag.LONG, ((Number) value).longValue());
    } else if (value instanceof ByteBuffer) {
      binary((ByteBuffer) value, limit);
    } else if (value instanceof byte[]) {
      binary(ByteBuffer.wrap((byte[]) value), limit);
    } else if (value instanceof Boolean) {
      word(Tag.BOOLEAN | ((Boolean) value ? 1 << 8 : 0));
    } else if (value instanceof Double || value instanceof Float) {
      scalar(
          value instanceof Float ? Tag.FLOAT : Tag.DOUBLE,
          Double.doubleToLongBits(((Number) value).doubleValue()));
    } else if (value instanceof Date) {
      scalar(Tag.DATE, millis((Date) value));
    } else if (value instanceof BigDecimal) {
      text(Tag.DECIMAL, ((BigDecimal) value).toPlainString());
    } else if (limit == 0) {
      word(Tag.NESTED_HEAD);
    } else if (value instanceof Collection || value instanceof Map || value instanceof Struct) {
      nested(value);
    } else {
      text(Tag.TEXT, value instanceof Class ? ((Class<?>) value).getName() : value.toString());
    }
  }

  @SuppressWarnings("JavaUtilDate") // Connect's own type for times.
  private static long millis(Date date) {
    return date.getTime();
  }

  private void nested(Object value) {
    int header = reserve(8);
    if (value instanceof Collection) {
      ((Collection<?>) value).forEach(this::cell);
    } else if (value instanceof Map) {
      ((Map<?, ?>) value).forEach(this::entry);
    } else {
      for (Field field : ((Struct) value).schema().fields()) {
        entry(field.name(), ((Struct) value).getWithoutDefault(field.name()));
      }
    }
    bytes.putLong(
        header, header(value instanceof Collection ? Tag.LIST : Tag.MAP, position - header - 8));
  }

  private void entry(@Nullable Object key, @Nullable Object value) {
    cell(key);
    cell(value);
  }

  private void scalar(int tag, long data) {
    int at = reserve(16);
    bytes.putLong(at, header(tag, 8)).putLong(at + 8, data);
  }

  private void text(int tag, String text) {
    int length = text.length();
    int at = open(tag, 2L * length);
    if (length > SHORT_TEXT) {
      longText(text, at);
      return;
    }
    long word = 0;
    for (int i = 0; i < length; i++) {
      word |= (long) text.charAt(i) << ((i & 3 ^ CHAR_ORDER) << 4);
      if ((i & 3) == 3 || i == length - 1) {
        bytes.putLong(at + (i >> 2 << 3), word);
        word = 0;
      }
    }
  }

  private void longText(String text, int at) {
    bytes.putLong(position - 8, 0);
    chars.position(at >> 1);
    for (int start = 0; start < text.length(); start += chunk.length) {
      int end = Math.min(text.length(), start + chunk.length);
      text.getChars(start, end, chunk, 0);
      chars.put(chunk, 0, end - start);
    }
  }

  private void binary(ByteBuffer value, int limit) {
    int length = value.remaining();
    if (length > limit) {
      scalar(Tag.BYTES_HEAD | (value.get(value.position()) & 0xff) << 8, length);
      return;
    }
    int at = open(Tag.BYTES, length);
    if (length > 0) {
      bytes.putLong(position - 8, 0).duplicate().position(at).put(value.duplicate());
    }
  }

  /** Writes a header, and returns where the data goes. */
  private int open(int tag, long size) {
    int at = reserve(8 + (size + 7 & ~7));
    bytes.putLong(at, header(tag, size));
    return at + 8;
  }

  private static long header(int tag, long size) {
    return tag | size << 32;
  }

  /** May move the area, so {@link #bytes} must be read afterwards. */
  private int reserve(long size) {
    int at = position;
    long end = at + size;
    if (end > bytes.capacity()) {
      attach(Math.toIntExact(end + (end >> 3)));
    }
    position = (int) end;
    return at;
  }

  private void attach(int capacity) {
    bytes = port.request(capacity);
    chars = bytes.asCharBuffer();
  }
}
