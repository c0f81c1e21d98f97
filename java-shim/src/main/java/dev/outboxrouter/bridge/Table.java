package dev.outboxrouter.bridge;

import dev.outboxrouter.bridge.Codes.Hint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.header.Header;
import org.apache.kafka.connect.header.Headers;
import org.jspecify.annotations.Nullable;

/** What the core wants to see of each record of one schema. */
final class Table {
  /** The value's fields and theirs: an envelope, and the row within. */
  private static final int DESCRIBED_LEVELS = 2;

  private final long number;
  private final @Nullable Field rowField;
  private final Column operation;
  private final Column readTime;
  private final Column commitTime;
  private final @Nullable Read quickReads;
  private final @Nullable Read wholeRowReads;
  private final String[] watchedHeaders;
  private boolean watches;

  /** What moves into the message by reference. */
  final Column key;

  final Column payload;
  private final @Nullable ColumnHeader headers;

  /** Reads the table's definition. */
  Table(Reply reply, Pool pool, @Nullable Schema value) {
    number = reply.next();
    int rowIndex = reply.next();
    rowField = value == null || rowIndex < 0 ? null : value.fields().get(rowIndex);
    operation = pool.column(reply.next());
    readTime = pool.column(reply.next());
    commitTime = pool.column(reply.next());
    key = pool.column(reply.next());
    payload = pool.column(reply.next());
    quickReads = readChain(reply, pool, rowIndex);
    wholeRowReads = readChain(reply, pool, rowIndex);
    watchedHeaders = new String[reply.next()];
    Arrays.setAll(watchedHeaders, i -> pool.text(reply.next()));
    ColumnHeader first = null;
    for (int left = reply.next(); left > 0; left--) {
      first = new ColumnHeader(pool.text(reply.next()), pool.column(reply.next()), first);
    }
    headers = first;
  }

  private static @Nullable Read readChain(Reply reply, Pool pool, int rowIndex) {
    Read first = null;
    for (int left = reply.next(); left > 0; left--) {
      Column column = pool.column(reply.next());
      first = new Read(column, column.isWithin(rowIndex), reply.next(), first);
    }
    return first;
  }

  static List<?> describe(@Nullable Schema schema) {
    return schema == null ? List.of() : describe("", schema, DESCRIBED_LEVELS);
  }

  private static List<?> describe(String name, Schema schema, int levels) {
    List<Object> fields = new ArrayList<>();
    if (levels > 0 && schema.type() == Schema.Type.STRUCT) {
      for (Field field : schema.fields()) {
        fields.add(describe(field.name(), field.schema(), levels - 1));
      }
    }
    return Arrays.asList(
        name, schema.type().name(), schema.name(), Column.hasDefault(schema), fields);
  }

  @Nullable Struct row(ConnectRecord<?> record) {
    Object row = record.value();
    if (rowField != null && row instanceof Struct) {
      row = ((Struct) row).get(rowField);
    }
    return row instanceof Struct ? (Struct) row : null;
  }

  /** The first word of the record's change. */
  long change(ConnectRecord<?> record, int hints) {
    if ((hints & Hint.WHOLE_ROW) != 0) {
      watches = true;
    }
    int watched = watches ? presentHeaders(record) << 8 | Hint.WATCHED : 0;
    return number << 32 | letter(operation.read(record)) << 16 | watched | hints;
  }

  @Nullable Long readTime(ConnectRecord<?> record) {
    return time(readTime.read(record));
  }

  @Nullable Long commitTime(ConnectRecord<?> record) {
    return time(commitTime.read(record));
  }

  /** Returns the request's length in words. */
  int write(ConnectRecord<?> record, @Nullable Struct row, int hints, Request request) {
    int at = 0;
    Read read = (hints & Hint.WHOLE_ROW) == 0 ? quickReads : wholeRowReads;
    for (; read != null; read = read.next) {
      at = read.write(record, row, request, at);
    }
    return at;
  }

  void addHeaders(Headers to, @Nullable Struct row) {
    for (ColumnHeader header = headers; header != null; header = header.next) {
      to.add(header.of(row));
    }
  }

  private static long letter(@Nullable Object text) {
    return text instanceof String && ((String) text).length() == 1 ? ((String) text).charAt(0) : 0;
  }

  private static @Nullable Long time(@Nullable Object millis) {
    return millis instanceof Long ? (Long) millis : null;
  }

  private int presentHeaders(ConnectRecord<?> record) {
    if (watchedHeaders.length == 0) {
      return 0;
    }
    int present = 0;
    for (Header header : record.headers()) {
      for (int i = 0; i < watchedHeaders.length; i++) {
        present |= watchedHeaders[i].equals(header.key()) ? 1 << i : 0;
      }
    }
    return present;
  }
}
