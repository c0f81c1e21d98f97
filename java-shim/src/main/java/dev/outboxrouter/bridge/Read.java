package dev.outboxrouter.bridge;

import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/**
 * A column to send as a cell. Reads are chained, since the JIT's set-up of a counted loop costs
 * more than these few turns.
 */
final class Read {
  private final Column column;
  private final boolean inRow;
  private final int limit;
  final @Nullable Read next;

  Read(Column column, boolean inRow, int limit, @Nullable Read next) {
    this.column = column;
    this.inRow = inRow;
    this.limit = limit;
    this.next = next;
  }

  /** Returns the word after the cell. */
  int write(ConnectRecord<?> record, @Nullable Struct row, Request request, int at) {
    return request.cell(at, inRow ? column.readFrom(row) : column.read(record), limit);
  }
}
