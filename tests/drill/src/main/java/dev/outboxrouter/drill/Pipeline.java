package dev.outboxrouter.drill;

import dev.outboxrouter.testbed.Database;
import dev.outboxrouter.testbed.TestBed;
import dev.outboxrouter.testbed.Wait;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;

/** The connector and topics between the outbox and its consumer, and the ways to break them. */
final class Pipeline {
  static final String EVENTS = "outbox.event." + Workload.ROUTE;
  static final String DEAD_LETTERS = "outbox.dead";

  private static final String CONNECTOR = "drill";

  interface Strike {
    void run() throws Exception;
  }

  record Fault(String name, Strike strike) {}

  private final TestBed bed;
  private final Database database;

  Pipeline(TestBed bed, Database database)
      throws IOException, ExecutionException, InterruptedException {
    this.bed = bed;
    this.database = database;
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", bed.broker().address()))) {
      admin.createTopics(List.of(new NewTopic(EVENTS, 4, (short) 1))).all().get();
    }
    Map<String, String> config = bed.postgres().connectorConfig(database);
    config.put("transforms", "outbox");
    config.put("transforms.outbox.type", "dev.outboxrouter.OutboxRouter");
    config.put("transforms.outbox.value.format", "json");
    config.put("transforms.outbox.route.dead.letter.topic", DEAD_LETTERS);
    config.put("value.converter", "org.apache.kafka.connect.storage.StringConverter");
    config.put("snapshot.select.statement.overrides", "public.outbox");
    config.put(
        "snapshot.select.statement.overrides.public.outbox",
        "SELECT * FROM public.outbox ORDER BY seq");
    config.put("retriable.restart.connector.wait.ms", "1000");
    // Debezium's default, at which committed rows are nearly always waiting in its queue.
    config.remove("poll.interval.ms");
    bed.worker().api().put(CONNECTOR, config);
    bed.postgres().awaitStreaming(database.name());
  }

  /** The snapshot comes first, because it would deliver again whatever an earlier fault lost. */
  List<Fault> faults() {
    return List.of(
        new Fault("Deleting the offsets for a new snapshot", this::snapshotAgain),
        new Fault("Killing the worker with SIGKILL", this::killWorker),
        new Fault("Restarting the broker", () -> bed.broker().restart()),
        new Fault("Crashing and restarting the database", () -> bed.postgres().restart()));
  }

  private void snapshotAgain() throws IOException, SQLException {
    bed.worker().api().stop(CONNECTOR);
    bed.worker().api().deleteOffsets(CONNECTOR);
    // Shuffles the table, as reused space does in time, so that only ORDER BY gives the sequence.
    database.execute("CLUSTER outbox USING outbox_pkey");
    bed.worker().api().resume(CONNECTOR);
    bed.postgres().awaitStreaming(database.name());
  }

  private void killWorker() throws IOException {
    bed.worker().kill();
    bed.worker().start();
  }

  long messagesInKafka() throws IOException {
    return bed.topics().size(EVENTS) + bed.topics().size(DEAD_LETTERS);
  }

  /** Waits until Kafka has all that the connector will make of the log up to this position. */
  void awaitOffsetPast(long position) {
    Wait.until(
        "the connector to pass the log position " + position,
        () -> bed.worker().api().offset(CONNECTOR),
        offset -> !offset.has("snapshot") && offset.path("lsn").asLong() >= position);
  }
}
