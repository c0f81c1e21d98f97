package dev.outboxrouter.testbed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.postgresql.PGConnection;

/** One database, as its administrator. Each call has a connection of its own. */
public record Database(String name, String url, String user, String password) {
  public Connection connect() throws SQLException {
    return DriverManager.getConnection(url, user, password);
  }

  /** Runs one or more statements. */
  public void execute(String script) throws SQLException {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      statement.execute(script);
    }
  }

  /** Runs PostgreSQL's COPY into a table with its list of columns. Each row is a line of text. */
  public static void copy(Connection connection, String target, Stream<String> rows)
      throws SQLException {
    byte[] text = rows.map(row -> row + "\n").collect(joining()).getBytes(UTF_8);
    var copy =
        connection.unwrap(PGConnection.class).getCopyAPI().copyIn("COPY " + target + " FROM STDIN");
    copy.writeToCopy(text, 0, text.length);
    copy.endCopy();
  }

  /**
   * Runs a statement with {@code ?} parameters, and returns the first column of its rows, if any.
   */
  public List<String> query(String sql, Object... parameters) throws SQLException {
    try (Connection connection = connect();
        PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setObject(i + 1, parameters[i]);
      }
      var column = new ArrayList<String>();
      if (statement.execute()) {
        ResultSet rows = statement.getResultSet();
        while (rows.next()) {
          column.add(rows.getString(1));
        }
      }
      return column;
    }
  }
}
