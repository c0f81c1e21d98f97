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
  private final int quickReads;
  private final Column[] columns;
  private final boolean[] inRow;
  private final int[] quickLimits;
  private final int[] wholeLimits;
  private final String[] watchedHeaders;

  /** What moves into the message by reference. */
  final Column key;

  final Column payload;
  private final Column[] headers;

  /** Empty headers with the right names, to be copied with a value. */
  private final Header[] blankHeaders;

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
    quickReads = reply.next();
    columns = new Column[reply.next()];
    inRow = new boolean[columns.length];
    quickLimits = new int[columns.length];
    wholeLimits = new int[columns.length];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = pool.column(reply.next());
      inRow[i] = columns[i].isWithin(rowIndex);
      quickLimits[i] = reply.next();
      wholeLimits[i] = reply.next();
    }
    watchedHeaders = new String[reply.next()];
    Arrays.setAll(watchedHeaders, i -> pool.text(reply.next()));

    headers = new Column[reply.next()];
    blankHeaders = new Header[headers.length];
    for (int i = 0; i < headers.length; i++) {
      blankHeaders[i] = Ops.BLANK_HEADER.rename(pool.text(reply.next()));
      headers[i] = pool.column(reply.next());
    }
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

  /** Returns the request's length in words. */
  int write(ConnectRecord<?> record, @Nullable Struct row, int hints, Request request) {
    int present = watchedHeaders.length == 0 ? 0 : presentHeaders(record);
    long first = number << 32 | letter(operation.read(record)) << 16 | present << 8 | hints;
    int at = request.change(first, time(readTime.read(record)), time(commitTime.read(record)));
    boolean whole = (hints & Hint.WHOLE_ROW) != 0;
    int[] limits = whole ? wholeLimits : quickLimits;
    int reads = whole ? columns.length : quickReads;
    for (int i = 0; i < reads; i++) {
      at =
          request.cell(
              at, inRow[i] ? columns[i].readFrom(row) : columns[i].read(record), limits[i]);
    }
    return at;
  }

  void addHeaders(Headers to, @Nullable Struct row) {
    for (int i = 0; i < headers.length; i++) {
      Object value = headers[i].readFrom(row);
      to.add(blankHeaders[i].with(headers[i].schema(value == null), value));
    }
  }

  private static long letter(@Nullable Object text) {
    return text instanceof String && ((String) text).length() == 1 ? ((String) text).charAt(0) : 0;
  }

  private static long time(@Nullable Object millis) {
    return millis instanceof Long ? (Long) millis : Long.MIN_VALUE;
  }

  private int presentHeaders(ConnectRecord<?> record) {
    int present = 0;
    for (Header header : record.headers()) {
      for (int i = 0; i < watchedHeaders.length; i++) {
        present |= watchedHeaders[i].equals(header.key()) ? 1 << i : 0;
      }
    }
    return present;
  }
}
