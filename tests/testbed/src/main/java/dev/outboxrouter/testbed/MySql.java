package dev.outboxrouter.testbed;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A MySQL server with a binary log. */
public final class MySql {
  private static final String NAME = "mysql";

  private final int port;
  private final String password;

  MySql(Workspace workspace, Path mysqld, int port, String password) throws IOException {
    this.port = port;
    this.password = password;
    Path folder = workspace.folder(NAME);
    var command = new ArrayList<>(List.of(mysqld.toString(), "--no-defaults"));
    if (Unprivileged.IS_ROOT) {
      command.add("--user=root");
    }
    command.add("--datadir=" + folder.resolve("data"));
    var initialize = new ArrayList<>(command);
    initialize.add("--initialize-insecure");
    workspace.run(NAME, initialize);

    Path setPassword = folder.resolve("init.sql");
    Files.writeString(setPassword, "ALTER USER root@localhost IDENTIFIED BY '" + password + "';");
    command.addAll(
        List.of(
            "--init-file=" + setPassword,
            "--bind-address=" + Ports.LOOPBACK,
            "--port=" + port,
            // Relative to the data folder: a socket's path may be only about 100 bytes long.
            "--socket=socket",
            "--mysqlx=OFF",
            "--server-id=1",
            "--log-bin=binlog",
            "--default-time-zone=+00:00"));
    workspace
        .start(NAME, command, Map.of(), "KILL")
        .awaitReady(() -> database("mysql").query("SELECT 1"));
  }

  public Database createDatabase(String name) throws SQLException {
    database("mysql").execute("CREATE DATABASE " + name);
    return database(name);
  }

  private Database database(String name) {
    String url = "jdbc:mysql://%s:%d/%s".formatted(Ports.LOOPBACK, port, name);
    return new Database(name, url + "?allowMultiQueries=true", "root", password);
  }
}
