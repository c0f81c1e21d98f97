package dev.outboxrouter;

import dev.outboxrouter.Codes.Area;
import dev.outboxrouter.Codes.Tag;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.LongBuffer;
import java.util.Collection;
import java.util.Date;
import java.util.Map;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/**
 * Writes Java values as the cells of a request. Each method takes the word to start at, and returns
 * the word after its last.
 */
final class Request {
  static final int UNLIMITED = Integer.MAX_VALUE;

  private static final int FIRST_WORDS = 512;

  /** Up to here, one char after another is quicker than two bulk copies. */
  private static final int SHORT_TEXT = 16;

  private final NativeEndpoint endpoint;
  private final char[] chunk = new char[2048];
  private ByteBuffer bytes = ByteBuffer.allocate(0);
  private CharBuffer chars = CharBuffer.allocate(0);
  private LongBuffer words = LongBuffer.allocate(0);

  Request(NativeEndpoint endpoint) {
    this.endpoint = endpoint;
  }

  int absent(int at) {
    return header(at, Tag.ABSENT, 0);
  }

  /** Text or bytes longer than {@code limit} go as their head. */
  int cell(int at, @Nullable Object value, int limit) {
    if (value instanceof String) {
      String text = (String) value;
      return text.length() > limit
          ? header(at, Tag.TEXT_HEAD | text.charAt(0) << 8, text.length())
          : text(at, Tag.TEXT, text);
    }
    return value == null ? header(at, Tag.NULL, 0) : other(at, value, limit);
  }

  @SuppressWarnings("JavaUtilDate") // Connect's own type for times.
  private int other(int at, Object value, int limit) {
    if (value instanceof Double || value instanceof Float) {
      long bits = Double.doubleToLongBits(((Number) value).doubleValue());
      return scalar(at, value instanceof Float ? Tag.FLOAT : Tag.DOUBLE, bits);
    } else if (value instanceof BigDecimal) {
      return text(at, Tag.DECIMAL, ((BigDecimal) value).toPlainString());
    } else if (value instanceof Number) {
      return scalar(at, Tag.LONG, ((Number) value).longValue());
    } else if (value instanceof ByteBuffer) {
      return binary(at, (ByteBuffer) value, limit);
    } else if (value instanceof byte[]) {
      return binary(at, ByteBuffer.wrap((byte[]) value), limit);
    } else if (value instanceof Boolean) {
      return header(at, Tag.BOOLEAN | ((Boolean) value ? 1 << 8 : 0), 0);
    } else if (value instanceof Date) {
      return scalar(at, Tag.DATE, ((Date) value).getTime());
    } else if (value instanceof Collection || value instanceof Map || value instanceof Struct) {
      return nested(at, value);
    }
    return text(
        at, Tag.TEXT, value instanceof Password ? ((Password) value).value() : value.toString());
  }

  private int nested(int at, Object value) {
    int end = at + 1;
    int count = 0;
    if (value instanceof Collection) {
      for (Object item : (Collection<?>) value) {
        end = cell(end, item, UNLIMITED);
        count++;
      }
    } else if (value instanceof Map) {
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
        end = member(end, entry.getKey(), entry.getValue());
        count++;
      }
    } else {
      for (Field field : ((Struct) value).schema().fields()) {
        end = member(end, field.name(), ((Struct) value).getWithoutDefault(field.name()));
        count++;
      }
    }
    header(at, value instanceof Collection ? Tag.LIST : Tag.MAP, count);
    return end;
  }

  private int member(int at, @Nullable Object key, @Nullable Object value) {
    return cell(cell(at, key, UNLIMITED), value, UNLIMITED);
  }

  private int scalar(int at, int tag, long data) {
    int end = open(at, tag, Long.BYTES);
    words.put(at + 1, data);
    return end;
  }

  private int text(int at, int tag, String text) {
    int end = open(at, tag, 2L * text.length());
    if (text.length() <= SHORT_TEXT) {
      for (int i = 0; i < text.length(); i++) {
        chars.put(4 * (at + 1) + i, text.charAt(i));
      }
      return end;
    }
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
      int first = value.get(value.position()) & 0xff;
      return header(at, Tag.BYTES_HEAD | first << 8, value.remaining());
    }
    int end = open(at, Tag.BYTES, value.remaining());
    bytes.position(8 * (at + 1)).put(value.duplicate());
    return end;
  }

  /** Makes room for a cell with data, and writes its header. */
  private int open(int at, int tag, long size) {
    int end = Math.toIntExact(at + 1 + (size + 7) / 8);
    reserve(end);
    header(at, tag, size);
    return end;
  }

  private int header(int at, int tag, long size) {
    reserve(at + 1);
    words.put(at, tag | size << 32);
    return at + 1;
  }

  private void reserve(int end) {
    if (end > words.limit()) {
      bytes = endpoint.view(Area.REQUEST, Math.multiplyExact(8, FIRST_WORDS + end + end / 8));
      chars = bytes.asCharBuffer();
      words = bytes.asLongBuffer();
    }
  }
}
