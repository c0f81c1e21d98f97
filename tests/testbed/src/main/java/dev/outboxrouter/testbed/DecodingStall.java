package dev.outboxrouter.testbed;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/**
 * Keeps a database's slots from getting to a backlog, as an endless stretch of unrelated WAL would.
 * A test so decides how long a connector waits for its first event, whatever the machine's speed.
 */
public final class DecodingStall implements AutoCloseable {
  private final Connection holder;

  public interface Backlog {
    void write() throws Exception;
  }

  /** Until {@link #close}, no slot can be created, and no row of this database deleted. */
  public DecodingStall(Database database, Backlog backlog) throws Exception {
    database.execute(
        "CREATE TABLE IF NOT EXISTS unrelated (n integer); INSERT INTO unrelated VALUES (1)");
    backlog.write();
    holder = database.connect();
    holder.setAutoCommit(false);
    try (Statement statement = holder.createStatement()) {
      // pgoutput reads this catalog to learn whether the row above is published.
      statement.execute("LOCK pg_catalog.pg_publication_namespace");
    }
  }

  @Override
  public void close() throws SQLException {
    holder.close();
  }
}
