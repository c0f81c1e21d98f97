package dev.outboxrouter.drill;

import dev.outboxrouter.testbed.Database;
import dev.outboxrouter.testbed.Wait;
import java.sql.Connection;
import java.sql.SQLException;

/** A database connection that outlasts a restart of the server. */
final class Transactions implements AutoCloseable {
  /** Ends with a commit or a rollback. It may run again after a commit whose answer was lost. */
  interface Work {
    void run(Connection connection) throws SQLException;
  }

  private final Database database;
  private Connection connection;

  Transactions(Database database) {
    this.database = database;
  }

  void run(Work work) throws SQLException {
    if (!attempt(work)) {
      Wait.until(database.name() + " to come back", () -> attempt(work));
    }
  }

  private boolean attempt(Work work) throws SQLException {
    try {
      if (connection == null) {
        connection = database.connect();
        connection.setAutoCommit(false);
      }
      work.run(connection);
      return true;
    } catch (SQLException e) {
      // Class 08 is a connection failure, and 57P a server that is stopping or starting.
      if (!String.valueOf(e.getSQLState()).matches("(08|57P).*")) {
        throw e;
      }
      close();
      return false;
    }
  }

  @Override
  public void close() throws SQLException {
    if (connection != null) {
      connection.close();
      connection = null;
    }
  }
}
