package dev.outboxrouter.bridge;

import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.header.Header;
import org.jspecify.annotations.Nullable;

/** A header whose value is a column of the row. Chained like {@link Read}. */
final class ColumnHeader {
  /** Has the name, and is copied with a value. */
  private final Header blank;

  private final Column column;
  final @Nullable ColumnHeader next;

  ColumnHeader(String name, Column column, @Nullable ColumnHeader next) {
    blank = Ops.BLANK_HEADER.rename(name);
    this.column = column;
    this.next = next;
  }

  Header of(@Nullable Struct row) {
    Object value = column.readFrom(row);
    return blank.with(column.schema(value == null), value);
  }
}
