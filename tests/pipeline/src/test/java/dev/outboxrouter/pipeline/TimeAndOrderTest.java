package dev.outboxrouter.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxrouter.testbed.Deployment;
import dev.outboxrouter.testbed.SetUp;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TimeAndOrderTest extends OnSharedBed {
  static Stream<SetUp> tables() throws IOException, SQLException {
    return setUps().stream().filter(SetUp::hasTable);
  }

  /** Retention goes by the timestamp, and would delete a fresh message of an old row. */
  @ParameterizedTest
  @Execution(ExecutionMode.CONCURRENT)
  @MethodSource("tables")
  void theRowsTimeIsAHeaderAndNotTheTimestamp(SetUp setUp) throws IOException, SQLException {
    long start = System.currentTimeMillis();
    try (Deployment ours = deploy(setUp)) {
      ours.emit("before the start");
      ours.start();
      ours.emit("last");
      ours.keysUpTo("last");

      assertThat(topics.read(ours.topic()))
          .allSatisfy(event -> assertThat(event.raw().timestamp()).isGreaterThanOrEqualTo(start))
          .extracting(event -> event.headers().get("eventTime"))
          .containsOnly(Deployment.ROW_TIME.toString());
    }
  }

  @ParameterizedTest
  @Execution(ExecutionMode.CONCURRENT)
  @MethodSource("tables")
  void aSnapshotSendsRowsInTheOrderOfTheirWriting(SetUp setUp) throws IOException, SQLException {
    List<String> keys = IntStream.range(0, 20).mapToObj(n -> "row " + n).toList();
    try (Deployment ours = deploy(setUp)) {
      for (String key : keys) {
        ours.emit(key);
      }
      if (setUp == SetUp.POLLED_BEFORE) {
        // A table that is not ours has no sequence, so its order is that of its times.
        ours.database.execute(
            "UPDATE outbox_event SET created_at = created_at + substr(aggregate_id, 5)::interval");
      }
      if (setUp.onPostgres()) {
        // Shuffles the table as reused space does. In MySQL the random primary key has done so.
        ours.database.execute("CLUSTER %1$s USING %1$s_pkey".formatted(setUp.table));
        // As after a lost slot: only the table has the rows.
        BED.postgres().dropSlot(ours.name);
        ours.database.query("SELECT pg_create_logical_replication_slot(?, 'pgoutput')", ours.name);
      }
      ours.config.put("snapshot.mode", "initial");
      ours.config.replaceAll((name, value) -> value.replace(" WHERE false", ""));
      ours.start();
      ours.emit("last");

      assertThat(ours.keysUpTo("last")).startsWith(keys.toArray(String[]::new));
    }
  }
}
