package dev.outboxrouter.bridge;

import dev.outboxrouter.bridge.Codes.Hint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.header.Header;
import org.jspecify.annotations.Nullable;

/** What the core wants to see of each record of one schema. */
final class Table {
  /** The value's fields and theirs: an envelope, and the row within. */
  private static final int DESCRIBED_LEVELS = 2;

  private final long number;
  private final int quickReads;
  private final Column[] columns;
  private final int[] quickLimits;
  private final int[] wholeLimits;
  private final String[] watchedHeaders;

  /** Reads the table's definition. */
  Table(Reply reply, Pool pool) {
    number = reply.next();
    quickReads = reply.next();
    columns = new Column[reply.next()];
    quickLimits = new int[columns.length];
    wholeLimits = new int[columns.length];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = pool.column(reply.next());
      quickLimits[i] = reply.next();
      wholeLimits[i] = reply.next();
    }
    watchedHeaders = new String[reply.next()];
    Arrays.setAll(watchedHeaders, i -> pool.text(reply.next()));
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

  void write(ConnectRecord<?> record, int hints, Request request) {
    request.word(
        number << 32 | hints | (watchedHeaders.length == 0 ? 0 : presentHeaders(record) << 8));
    boolean whole = (hints & Hint.WHOLE_ROW) != 0;
    int[] limits = whole ? wholeLimits : quickLimits;
    int reads = whole ? columns.length : quickReads;
    for (int i = 0; i < reads; i++) {
      request.cell(columns[i].read(record), limits[i]);
    }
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
