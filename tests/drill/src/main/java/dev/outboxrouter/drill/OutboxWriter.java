package dev.outboxrouter.drill;

import dev.outboxrouter.drill.Workload.Row;
import dev.outboxrouter.drill.Workload.Transaction;
import dev.outboxrouter.testbed.Database;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** The application: it runs one transaction at a time, so {@code seq} is the commit order. */
final class OutboxWriter {
  private final Database database;
  private final AtomicLong committedRows = new AtomicLong();

  OutboxWriter(Database database) throws SQLException {
    this.database = database;
    database.execute(
        """
        CREATE TABLE outbox (
          id uuid PRIMARY KEY,
          seq bigint GENERATED ALWAYS AS IDENTITY,
          aggregatetype text,
          aggregateid text NOT NULL,
          payload text NOT NULL)""");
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
    String sql =
        """
        INSERT INTO outbox (id, aggregatetype, aggregateid, payload) VALUES (?, ?, ?, ?)
        ON CONFLICT DO NOTHING""";
    try (PreparedStatement insert = connection.prepareStatement(sql)) {
      for (Row row : transaction.rows()) {
        insert.setString(1, row.event().id());
        insert.setString(2, row.route());
        insert.setString(3, row.event().aggregate());
        insert.setString(4, row.event().payload());
        insert.addBatch();
      }
      insert.executeBatch();
    }
    if (transaction.commits()) {
      connection.commit();
      committedRows.addAndGet(transaction.rows().size());
    } else {
      connection.rollback();
    }
  }

  long committedRows() {
    return committedRows.get();
  }
}
