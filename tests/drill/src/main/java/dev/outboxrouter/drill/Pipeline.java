package dev.outboxrouter.drill;

import dev.outboxrouter.testbed.ConnectApi;
import dev.outboxrouter.testbed.Database;
import dev.outboxrouter.testbed.DecodingStall;
import dev.outboxrouter.testbed.Deployment;
import dev.outboxrouter.testbed.Neighbour;
import dev.outboxrouter.testbed.SetUp;
import dev.outboxrouter.testbed.TestBed;
import dev.outboxrouter.testbed.Wait;
import dev.outboxrouter.testbed.Worker;
import dev.outboxrouter.testbed.WorkerOptions;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** The default set-up between the outbox and its consumer, and the ways to break it. */
final class Pipeline {
  static final String EVENTS = "outbox.event." + Workload.ROUTE;
  static final String DEAD_LETTERS = "outbox.dead-letters";

  private static final String OPTION = "transforms.outbox.";

  interface Strike {
    void run() throws Exception;
  }

  record Fault(String name, Strike strike) {}

  private final TestBed bed;
  private final Mode mode;
  private final Worker worker;
  private final ConnectApi api;
  private final Deployment outbox;
  private final Neighbour neighbour;

  Pipeline(TestBed bed, Mode mode) throws IOException, SQLException {
    this.bed = bed;
    this.mode = mode;
    var options = new WorkerOptions();
    if (mode == Mode.EXACTLY_ONCE) {
      options.setting("exactly.once.source.support", "enabled");
    }
    worker = bed.startWorker(options);
    api = worker.api();
    bed.topics().create(EVENTS, Workload.PARTITIONS);
    outbox = new Deployment(bed, api, SetUp.DEFAULT_COLUMNS);
    if (mode == Mode.EXACTLY_ONCE) {
      outbox.config.put("exactly.once.support", "required");
    }
    // So that the table takes bad rows, and keeps each payload's text.
    database()
        .execute("ALTER TABLE outbox ALTER aggregatetype DROP NOT NULL, ALTER payload TYPE text");
    // So that a row's time and partition reach the producer.
    database().execute("ALTER TABLE outbox ADD shard integer");
    outbox.config.put(OPTION + "table.field.event.timestamp", "occurred_at");
    outbox.config.merge(
        OPTION + "table.fields.additional.placement", ",shard:partition", String::concat);
    outbox.config.put(OPTION + "route.partition.count", String.valueOf(Workload.PARTITIONS));
    neighbour = new Neighbour(bed, api, outbox);
  }

  Database database() {
    return outbox.database;
  }

  /** Starts the connector behind a backlog, and stops it before it has reached any of that. */
  void interruptFirstStart(Strike writeBacklog) throws Exception {
    bed.postgres().writeUnrelatedWal(180);
    var stall =
        new DecodingStall(
            database(),
            () -> {
              writeBacklog.run();
              // Or the later snapshot would deliver whatever is lost here.
              database().execute("DELETE FROM outbox");
            });
    try (stall) {
      outbox.start();
      api.stop(outbox.name);
    }
    api.resume(outbox.name);
  }

  List<Fault> faults() {
    var faults = new ArrayList<Fault>();
    // First, because it would deliver again whatever an earlier fault lost. In exactly-once mode
    // it is left out: repeating rows is its purpose.
    if (mode == Mode.AT_LEAST_ONCE) {
      faults.add(new Fault("Deleting the offsets for a new snapshot", this::snapshotAgain));
    }
    faults.add(new Fault("Killing the worker with SIGKILL", this::killWorker));
    faults.add(new Fault("Restarting the broker", () -> bed.broker().restart()));
    faults.add(new Fault("Crashing and restarting the database", () -> bed.postgres().restart()));
    return faults;
  }

  private void snapshotAgain() throws IOException, SQLException {
    api.stop(outbox.name);
    api.deleteOffsets(outbox.name);
    // Shuffles the table, as reused space does in time, so that only ORDER BY gives the sequence.
    database().execute("CLUSTER outbox USING outbox_pkey");
    outbox.config.put("snapshot.mode", "initial");
    outbox.submit();
    api.resume(outbox.name);
    bed.postgres().awaitStreaming(outbox.name);
  }

  private void killWorker() throws IOException {
    worker.kill();
    worker.start();
  }

  long messagesInKafka() throws IOException {
    return bed.topics().size(EVENTS) + bed.topics().size(DEAD_LETTERS);
  }

  /** Waits until Kafka has all that the connector will make of the log up to this position. */
  void awaitOffsetPast(long position) {
    Wait.until(
        "the connector to pass the log position " + position,
        () -> api.offset(outbox.name),
        offset -> offset.path("lsn_proc").asLong() >= position);
  }

  boolean neighbourIsUndisturbed() throws SQLException {
    return neighbour.isUndisturbed();
  }
}
