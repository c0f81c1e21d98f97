package dev.outboxrouter.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxrouter.testbed.Database;
import dev.outboxrouter.testbed.Deployment;
import dev.outboxrouter.testbed.SetUp;
import dev.outboxrouter.testbed.TestBed;
import dev.outboxrouter.testbed.Wait;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;

/** The role and the functions of {@code postgres/user.sql}. */
class SlotGuardTest extends OnSharedBed {
  @Test
  void withoutTheFunctionsTheTaskFailsAndLosesNothing() throws IOException, SQLException {
    try (Deployment ours = deploy(SetUp.DEFAULT_COLUMNS)) {
      ours.emitAndCleanUp("waiting");
      ours.database.execute("DROP SCHEMA outbox_slots CASCADE");
      ours.submit();
      assertThat(api.awaitFailure(ours.name)).contains("Run postgres/user.sql in this database");

      ours.database.execute(TestBed.connectorConfigFile("postgres/user.sql"));
      api.send("POST", "/connectors/" + ours.name + "/restart?includeTasks=true", "");
      ours.emit("last");
      assertThat(ours.keysUpTo("last")).containsExactly("waiting", "last");
    }
  }

  @Test
  void aSlotThatTheServerGaveUpFailsTheTask() throws IOException, SQLException {
    try (Deployment ours = deploy(SetUp.DEFAULT_COLUMNS)) {
      ours.start();
      api.stop(ours.name);
      invalidateIdleSlots(ours);
      api.resume(ours.name);

      assertThat(api.awaitFailure(ours.name)).contains("slot \"" + ours.name + "\" is lost");
    }
  }

  /** With the same outcome as {@code max_slot_wal_keep_size}, which would take busy slots too. */
  private static void invalidateIdleSlots(Deployment ours) throws SQLException {
    String lost = "SELECT 1 FROM pg_replication_slots WHERE slot_name = ? AND wal_status = 'lost'";
    ours.database.execute("ALTER SYSTEM SET idle_replication_slot_timeout = '1s'");
    try {
      ours.database.execute("SELECT pg_reload_conf()");
      Wait.until(
          "the server to give the slot up",
          () -> {
            ours.database.execute("CHECKPOINT");
            return !ours.database.query(lost, ours.name).isEmpty();
          });
    } finally {
      ours.database.execute("ALTER SYSTEM RESET idle_replication_slot_timeout");
      ours.database.execute("SELECT pg_reload_conf()");
    }
  }

  /** The administrator is as on RDS: no superuser, and with a role in place of REPLICATION. */
  @Test
  void theScriptNeedsNoSuperuser() throws IOException, SQLException {
    Database database = BED.postgres().createDatabase("managed");
    String script = TestBed.connectorConfigFile("postgres/user.sql");
    try (Connection connection = database.connect();
        Statement statement = connection.createStatement()) {
      // Roles belong to the whole server, so these are never committed.
      connection.setAutoCommit(false);
      statement.execute(
          """
          CREATE ROLE rds_replication;
          CREATE ROLE administrator CREATEROLE;
          GRANT rds_replication TO administrator WITH ADMIN OPTION;
          GRANT CREATE ON DATABASE managed TO administrator;
          SET ROLE administrator""");
      statement.execute(script.replace("outbox_connector", "managed_connector").repeat(2));

      ResultSet member =
          statement.executeQuery(
              "SELECT 1 WHERE pg_has_role('managed_connector', 'rds_replication', 'USAGE')");
      assertThat(member.next()).isTrue();
    }
  }

  @Test
  void otherSessionsKeepTheServersPosition() throws IOException, SQLException {
    Deployment ours = deploy(SetUp.DEFAULT_COLUMNS);
    String written = BED.postgres().writeUnrelatedWal(1);
    String isCurrent = "SELECT pg_current_wal_lsn() >= '%s'".formatted(written);
    try (Connection connection = ours.database.connect();
        Statement connectors = connection.createStatement()) {
      connectors.execute("SET ROLE outbox_connector");
      connectors.execute(ours.config.get("database.initial.statements").replace(";;", ";"));
      ResultSet answer = connectors.executeQuery(isCurrent);
      assertThat(answer.next()).isTrue();
      assertThat(answer.getBoolean(1)).isFalse();

      assertThat(ours.database.query(isCurrent)).containsExactly("t");
    } finally {
      BED.postgres().dropSlot(ours.name);
    }
  }
}
