package dev.outboxrouter.testbed;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.tukaani.xz.XZInputStream;

/** A PostgreSQL server with logical decoding. */
public final class Postgres {
  private static final String NAME = "postgres";

  private final Workspace workspace;
  private final Path folder;
  private final int port;
  private final String password;
  private Program server;

  Postgres(Workspace workspace, int port, String password) throws IOException {
    this.workspace = workspace;
    this.port = port;
    this.password = password;
    folder = workspace.folder(NAME);
    unpack();
    Files.writeString(folder.resolve("password"), password);
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
    Unprivileged.handOver(folder);
    workspace.run(
        NAME,
        command(
            "initdb",
            "--username=postgres",
            "--pwfile=password",
            "--auth=scram-sha-256",
            "--encoding=UTF8",
            "--locale=C",
            "--no-sync"));
    start();
  }

  private void unpack() throws IOException {
    Path archive;
    try (Stream<Path> files = Files.list(Artifacts.POSTGRES)) {
      archive = files.findFirst().orElseThrow();
    }
    try (var tar =
        new TarArchiveInputStream(
            new XZInputStream(new BufferedInputStream(Files.newInputStream(archive))))) {
      for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        Path target = entry.resolveIn(folder);
        Files.createDirectories(target.getParent());
        if (entry.isSymbolicLink()) {
          Files.createSymbolicLink(target, Path.of(entry.getLinkName()));
        } else if (entry.isFile()) {
          Files.copy(tar, target);
          Files.setPosixFilePermissions(target, PosixFilePermissions.fromString("rwx------"));
        }
      }
    }
  }

  private List<String> command(String program, String... arguments) {
    var command = new ArrayList<>(List.of(folder.resolve("bin").resolve(program).toString()));
    command.addAll(List.of("-D", "data"));
    command.addAll(List.of(arguments));
    return Unprivileged.command(command);
  }

  private void start() throws IOException {
    List<String> command =
        command(
            "postgres",
            "--listen_addresses=" + Ports.LOOPBACK,
            "--port=" + port,
            "--unix_socket_directories=",
            "--wal_level=logical",
            "--max_replication_slots=64",
            "--max_wal_senders=64",
            "--max_connections=300",
            "--max_wal_size=4GB",
            // After it has been at a catalog, new sessions would wait for a DecodingStall.
            "--autovacuum=off",
            "--fsync=off");
    // QUIT is PostgreSQL's immediate shutdown. Unlike KILL, it gives the shared memory back.
    server = workspace.start(NAME, command, Map.of("LC_ALL", "C"), "QUIT");
    server.awaitReady(() -> database("postgres").query("SELECT 1"));
  }

  /** Stops without a checkpoint. */
  public void crash() {
    server.kill();
  }

  /** Crashes and starts again, with the same data and port. */
  public void restart() throws IOException {
    crash();
    start();
  }

  public Database createDatabase(String name) throws SQLException {
    database("postgres").execute("CREATE DATABASE " + name);
    return database(name);
  }

  private Database database(String name) {
    String url = "jdbc:postgresql://%s:%d/%s".formatted(Ports.LOOPBACK, port, name);
    return new Database(name, url + "?stringtype=unspecified", "postgres", password);
  }

  /**
   * A connector, without transforms, for all tables of a database. Its slot and its topic prefix
   * have the database's name.
   */
  public Map<String, String> connectorConfig(Database database) {
    return new HashMap<>(
        Map.of(
            "connector.class", "io.debezium.connector.postgresql.PostgresConnector",
            "database.hostname", Ports.LOOPBACK,
            "database.port", String.valueOf(port),
            "database.user", database.user(),
            "database.password", database.password(),
            "database.dbname", database.name(),
            "plugin.name", "pgoutput",
            "slot.name", database.name(),
            "topic.prefix", database.name(),
            "poll.interval.ms", "50"));
  }

  /** Writes WAL that belongs to no outbox, and returns the position at its end. */
  public String writeUnrelatedWal(int megabytes) throws SQLException {
    String write =
        "SELECT max(pg_logical_emit_message(true, 'unrelated', repeat('x', 1 << 20)))"
            + " FROM generate_series(1, ?)";
    return database("postgres").query(write, megabytes).get(0);
  }

  /** Drops a slot, if it exists, once its reader has let go of it. */
  public void dropSlot(String slot) {
    String dropIfIdle =
        """
        SELECT CASE WHEN NOT active THEN pg_drop_replication_slot(slot_name) END
        FROM pg_replication_slots WHERE slot_name = ?""";
    Wait.until(slot + " to be free", () -> database("postgres").query(dropIfIdle, slot).isEmpty());
  }

  String uri() {
    return "postgresql://postgres:%s@%s:%d/postgres?sslmode=disable"
        .formatted(password, Ports.LOOPBACK, port);
  }

  /** Waits until a connector has finished its snapshot and reads from this slot. */
  public void awaitStreaming(String slot) {
    String senders =
        """
        SELECT pid FROM pg_stat_replication JOIN pg_replication_slots ON pid = active_pid
        WHERE slot_name = ? AND state IN ('catchup', 'streaming')""";
    Wait.until(
        "a connector to stream from the slot " + slot,
        () -> !database("postgres").query(senders, slot).isEmpty());
  }
}
