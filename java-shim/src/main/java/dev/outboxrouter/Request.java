package dev.outboxrouter;

import dev.outboxrouter.Codes.Area;
import dev.outboxrouter.Codes.Tag;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.Collection;
import java.util.Date;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** Writes Java values as the cells of a request. */
final class Request {
  static final int UNLIMITED = Integer.MAX_VALUE;

  private final NativeEndpoint endpoint;

  /** Cells gather here, since each access to the native memory has a cost of its own. */
  private final char[] staged = new char[2048];

  private int count;
  private ByteBuffer bytes = ByteBuffer.allocate(0);
  private CharBuffer chars = CharBuffer.allocate(0);

  Request(NativeEndpoint endpoint) {
    this.endpoint = endpoint;
  }

  /** Completes the request, and returns its length in chars. */
  int finish() {
    flush();
    int length = chars.position();
    chars.position(0);
    return length;
  }

  void absent() {
    header(Tag.ABSENT, 0, 0);
  }

  /** Text or bytes longer than {@code limit} go as their head. */
  void cell(@Nullable Object value, int limit) {
    if (!(value instanceof String)) {
      other(value, limit);
    } else if (((String) value).length() > limit) {
      header(Tag.TEXT_HEAD, ((String) value).charAt(0), ((String) value).length());
    } else {
      text(Tag.TEXT, (String) value);
    }
  }

  @SuppressWarnings("JavaUtilDate") // Connect's own type for times.
  private void other(@Nullable Object value, int limit) {
    if (value == null) {
      header(Tag.NULL, 0, 0);
    } else if (value instanceof Double || value instanceof Float) {
      long bits = Double.doubleToLongBits(((Number) value).doubleValue());
      number(value instanceof Float ? Tag.FLOAT : Tag.DOUBLE, bits);
    } else if (value instanceof BigDecimal) {
      text(Tag.DECIMAL, ((BigDecimal) value).toPlainString());
    } else if (value instanceof Number) {
      number(Tag.LONG, ((Number) value).longValue());
    } else if (value instanceof ByteBuffer || value instanceof byte[]) {
      binary(value instanceof byte[] ? ByteBuffer.wrap((byte[]) value) : (ByteBuffer) value, limit);
    } else if (value instanceof Boolean) {
      header(Tag.BOOLEAN, (Boolean) value ? 1 : 0, 0);
    } else if (value instanceof Date) {
      number(Tag.DATE, ((Date) value).getTime());
    } else if (value instanceof Collection) {
      header(Tag.LIST, 0, ((Collection<?>) value).size());
      ((Collection<?>) value).forEach(item -> cell(item, UNLIMITED));
    } else if (value instanceof Map) {
      header(Tag.MAP, 0, ((Map<?, ?>) value).size());
      ((Map<?, ?>) value).forEach(this::member);
    } else if (value instanceof Struct) {
      List<Field> fields = ((Struct) value).schema().fields();
      header(Tag.MAP, 0, fields.size());
      fields.forEach(
          field -> member(field.name(), ((Struct) value).getWithoutDefault(field.name())));
    } else {
      text(Tag.TEXT, value instanceof Password ? ((Password) value).value() : value.toString());
    }
  }

  private void member(@Nullable Object key, @Nullable Object value) {
    cell(key, UNLIMITED);
    cell(value, UNLIMITED);
  }

  private void number(int tag, long bits) {
    header(tag, 0, 0);
    header((int) bits, (int) bits >> 16, (int) (bits >> 32));
  }

  private void text(int tag, String text) {
    header(tag, 0, text.length());
    int start = 0;
    while (text.length() - start > staged.length - count) {
      reserve((long) count + text.length() - start);
      int end = start + staged.length - count;
      text.getChars(start, end, staged, count);
      count = staged.length;
      flush();
      start = end;
    }
    text.getChars(start, text.length(), staged, count);
    count += text.length() - start;
  }

  private void binary(ByteBuffer value, int limit) {
    if (value.remaining() > limit) {
      header(Tag.BYTES_HEAD, value.get(value.position()) & 0xff, value.remaining());
      return;
    }
    header(Tag.BYTES, 0, value.remaining());
    flush();
    int length = (value.remaining() + 1) >>> 1;
    reserve(length);
    bytes.position(2 * chars.position()).put(value.duplicate());
    chars.position(chars.position() + length);
  }

  /** Writes four chars. */
  private void header(int tag, int small, int size) {
    if (count > staged.length - 4) {
      flush();
    }
    staged[count] = (char) tag;
    staged[count + 1] = (char) small;
    staged[count + 2] = (char) size;
    staged[count + 3] = (char) (size >> 16);
    count += 4;
  }

  private void flush() {
    reserve(count);
    chars.put(staged, 0, count);
    count = 0;
  }

  private void reserve(long length) {
    if (length > chars.remaining()) {
      int position = chars.position();
      long needed = 2 * (position + length);
      bytes = endpoint.view(Area.REQUEST, Math.toIntExact(needed + needed / 8 + 1024));
      chars = bytes.asCharBuffer().position(position);
    }
  }
}
