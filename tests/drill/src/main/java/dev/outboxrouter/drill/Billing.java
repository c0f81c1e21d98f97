package dev.outboxrouter.drill;

import dev.outboxrouter.testbed.Database;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;

/** The consuming service. Its effect, one more invoice, would show an event applied twice. */
final class Billing implements Callable<List<String>> {
  private final Database database;
  private final IdempotentConsumer consumer;
  private volatile boolean finishing;

  Billing(String brokers, String topic, Database database) throws SQLException {
    this.database = database;
    database.execute("CREATE TABLE invoices (number bigserial, event_id uuid NOT NULL)");
    consumer = new IdempotentConsumer(brokers, topic, database, Billing::invoice);
  }

  private static void invoice(Connection connection, Event event) throws SQLException {
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT INTO invoices (event_id) VALUES (?)")) {
      insert.setString(1, event.id());
      insert.executeUpdate();
    }
  }

  /** Consumes until {@link #finish}, and returns the event ids in the order they were applied. */
  @Override
  public List<String> call() throws SQLException {
    try (consumer) {
      while (!(finishing && consumer.caughtUp())) {
        consumer.poll();
      }
    }
    return database.query("SELECT event_id FROM invoices ORDER BY number");
  }

  void finish() {
    finishing = true;
  }
}
