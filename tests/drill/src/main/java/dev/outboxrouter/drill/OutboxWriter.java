package dev.outboxrouter.drill;

import static java.util.stream.Collectors.joining;

import dev.outboxrouter.drill.Workload.Row;
import dev.outboxrouter.drill.Workload.Transaction;
import dev.outboxrouter.testbed.Database;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** The application: it runs one transaction at a time, so {@code seq} is the commit order. */
final class OutboxWriter {
  private static final String TARGET =
      "outbox (id, aggregatetype, aggregateid, payload, type, occurred_at, shard)";

  private final Database database;
  private final AtomicLong committedRows = new AtomicLong();

  OutboxWriter(Database database) {
    this.database = database;
  }

  /** Spreads the transactions over at least this much time. */
  void write(List<Transaction> planned, Duration time) throws SQLException, InterruptedException {
    try (var transactions = new Transactions(database)) {
      for (Transaction transaction : planned) {
        transactions.run(connection -> write(connection, transaction));
        TimeUnit.NANOSECONDS.sleep(time.toNanos() / planned.size());
      }
    }
  }

  private void write(Connection connection, Transaction transaction) throws SQLException {
    List<Row> rows = transaction.rows();
    if (!isCommitted(connection, rows.get(0))) {
      switch (transaction.style()) {
        case ROW_BY_ROW -> {
          for (Row row : rows) {
            insert(connection, List.of(row));
          }
        }
        case MULTI_ROW_INSERT -> insert(connection, rows);
        case COPY -> Database.copy(connection, TARGET, rows.stream().map(OutboxWriter::line));
      }
    }
    if (transaction.commits()) {
      connection.commit();
      committedRows.addAndGet(rows.size());
    } else {
      connection.rollback();
    }
  }

  /** As by an earlier attempt, whose answer was lost in a crash. */
  private static boolean isCommitted(Connection connection, Row row) throws SQLException {
    try (PreparedStatement query = connection.prepareStatement("SELECT FROM outbox WHERE id = ?")) {
      query.setString(1, row.event().id());
      return query.executeQuery().next();
    }
  }

  private static void insert(Connection connection, List<Row> rows) throws SQLException {
    String values = String.join(", ", Collections.nCopies(rows.size(), "(?, ?, ?, ?, ?, ?, ?)"));
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT INTO " + TARGET + " VALUES " + values)) {
      int parameter = 0;
      for (String cell : rows.stream().flatMap(OutboxWriter::cells).toList()) {
        insert.setString(++parameter, cell);
      }
      insert.executeUpdate();
    }
  }

  private static String line(Row row) {
    return cells(row).map(cell -> cell == null ? "\\N" : cell).collect(joining("\t"));
  }

  private static Stream<String> cells(Row row) {
    Event event = row.event();
    return Stream.of(
        event.id(),
        row.route(),
        event.aggregate(),
        event.payload(),
        "OrderChanged",
        row.time().toString(),
        Objects.toString(row.partition(), null));
  }

  long committedRows() {
    return committedRows.get();
  }
}
