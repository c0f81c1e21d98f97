package dev.outboxrouter.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxrouter.testbed.Database;
import dev.outboxrouter.testbed.Deployment;
import dev.outboxrouter.testbed.Neighbour;
import dev.outboxrouter.testbed.SetUp;
import dev.outboxrouter.testbed.TestBed;
import dev.outboxrouter.testbed.Wait;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What each PostgreSQL set-up does to its slot, and to others on its database. */
class SlotTest extends OnSharedBed {
  @ParameterizedTest
  @Execution(ExecutionMode.CONCURRENT)
  @MethodSource("postgresSetUps")
  void aNeighbourSeesNothingOfTheHeartbeat(SetUp setUp) throws IOException, SQLException {
    try (Deployment ours = deploy(setUp);
        var neighbour = new Neighbour(BED, api, ours)) {
      ours.start();
      topics.await("__debezium-heartbeat." + ours.name, 3);

      assertThat(neighbour.isUndisturbed()).isTrue();
    }
  }

  @ParameterizedTest
  @Execution(ExecutionMode.CONCURRENT)
  @MethodSource("postgresSetUps")
  void anIdleOutboxReleasesWalAndRestartsFromThere(SetUp setUp) throws IOException, SQLException {
    try (Deployment ours = deploy(setUp)) {
      ours.start();
      awaitRelease(ours);
      ours.emit("first");
      ours.database.query("SELECT pg_logical_emit_message(false, 'another-tool', '')");
      awaitRelease(ours);

      // The slot is now ahead of the stored offset.
      api.stop(ours.name);
      ours.emitAndCleanUp("while stopped");
      api.resume(ours.name);
      ours.emit("last");
      assertThat(ours.keysUpTo("last")).containsExactly("first", "while stopped", "last");
      awaitRelease(ours);
    }
  }

  /** Keeps the database busy until the slot needs none of the WAL that exists now. */
  private static void awaitRelease(Deployment ours) throws SQLException {
    ours.database.execute("CREATE TABLE IF NOT EXISTS busy (n integer)");
    String written = ours.database.query("SELECT pg_current_wal_insert_lsn()").get(0);
    String released = "SELECT 1 FROM pg_replication_slots WHERE slot_name = ? AND restart_lsn > ?";
    Wait.until(
        ours.name + " to release WAL",
        () -> {
          ours.database.execute("INSERT INTO busy VALUES (1)");
          // What PostgreSQL does every 15 seconds. A slot's restart point moves only to one of
          // these.
          ours.database.query("SELECT pg_log_standby_snapshot()");
          return !ours.database.query(released, ours.name, written).isEmpty();
        });
  }

  @ParameterizedTest
  @Execution(ExecutionMode.CONCURRENT)
  @MethodSource("postgresSetUps")
  void aLostSlotIsNotReplacedInSilence(SetUp setUp) throws IOException, SQLException {
    try (Deployment ours = deploy(setUp)) {
      ours.start();
      api.stop(ours.name);
      BED.postgres().dropSlot(ours.name);
      api.resume(ours.name);

      assertThat(api.awaitFailure(ours.name))
          .contains("replication slot \"" + ours.name + "\" does not exist");
      assertThat(ours.database.query("SELECT slot_name FROM pg_replication_slots"))
          .doesNotContain(ours.name);

      // The runbook's remedy.
      ours.database.query("SELECT pg_create_logical_replication_slot(?, 'pgoutput')", ours.name);
      ours.emit("last");
      api.send("POST", "/connectors/" + ours.name + "/restart?includeTasks=true", "");
      assertThat(ours.keysUpTo("last")).containsExactly("last");
    }
  }

  static Stream<SetUp> postgresTables() {
    return postgresSetUps().stream().filter(SetUp::hasTable);
  }

  /** The rows of one page share a position in the WAL. Debezium 3.6 fails this test. */
  @ParameterizedTest
  @Execution(ExecutionMode.CONCURRENT)
  @MethodSource("postgresTables")
  void aStopWithinACopyLosesNoRow(SetUp setUp) throws IOException, SQLException {
    List<String> keys = IntStream.range(0, 3_000).mapToObj(n -> "row " + n).toList();
    try (Deployment ours = deploy(setUp)) {
      // Hands over a row at a time, each of which takes up the producer's memory for a while.
      Map<String, String> slowly =
          Map.of(
              "max.batch.size", "1",
              "producer.override.batch.size", "16384",
              "producer.override.buffer.memory", "16384",
              "producer.override.linger.ms", "50");
      ours.config.putAll(slowly);
      ours.start();
      ours.emit("first");
      try (Connection connection = ours.database.connect()) {
        Database.copy(
            connection,
            setUp.table + " (" + setUp.columns + ")",
            keys.stream()
                .map(
                    key ->
                        String.join(
                            "\t", UUID.randomUUID().toString(), ours.name, key, "T", "{}", "now")));
      }
      topics.await(ours.topic(), 3);
      api.stop(ours.name);
      assertThat(topics.size(ours.topic())).as("delivered before the stop").isLessThan(keys.size());

      ours.config.keySet().removeAll(slowly.keySet());
      ours.submit();
      api.resume(ours.name);
      ours.emit("last");
      assertThat(ours.keysUpTo("last"))
          .filteredOn(key -> key.startsWith("row"))
          .hasSameSizeAs(keys)
          .isEqualTo(keys);
    }
  }

  @Test
  void theImageHasADebeziumThatPassesThatTest() throws IOException {
    assertThat(TestBed.connectorConfigFile("Dockerfile").lines())
        .contains("ARG DEBEZIUM_VERSION=3.7", "FROM quay.io/debezium/connect:${DEBEZIUM_VERSION}");
  }
}
