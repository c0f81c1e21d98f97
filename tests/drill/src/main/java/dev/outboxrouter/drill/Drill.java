package dev.outboxrouter.drill;

import dev.outboxrouter.drill.Pipeline.Fault;
import dev.outboxrouter.drill.Workload.Transaction;
import dev.outboxrouter.testbed.Database;
import dev.outboxrouter.testbed.Message;
import dev.outboxrouter.testbed.TestBed;
import dev.outboxrouter.testbed.Wait;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/** Breaks each part of a running pipeline in turn, then accounts for every row. */
public final class Drill {
  private static final Duration WRITING_TIME_PER_FAULT = Duration.ofSeconds(4);

  private final TestBed bed;
  private final Database shop;
  private final OutboxWriter writer;
  private final Pipeline pipeline;
  private final Workload workload = new Workload();

  record Result(Mode mode, Reconciliation rows, boolean neighbourUndisturbed) {
    boolean passed() {
      return rows.passed()
          && neighbourUndisturbed
          && (mode == Mode.AT_LEAST_ONCE || rows.duplicated() == 0);
    }

    String report() {
      return "%s%nneighbour      %s%n%s: %s"
          .formatted(
              rows.report(),
              neighbourUndisturbed ? "undisturbed" : "failed",
              mode,
              passed() ? "PASSED" : "FAILED");
    }
  }

  private Drill(TestBed bed, Mode mode) throws Exception {
    this.bed = bed;
    pipeline = new Pipeline(bed, mode);
    shop = pipeline.database();
    writer = new OutboxWriter(shop);
  }

  public static void main(String[] arguments) throws Exception {
    boolean passed = true;
    for (Mode mode : Mode.values()) {
      Result result = run(mode, Integer.parseInt(arguments[0]));
      System.out.printf("%n%s%n%n", result.report());
      passed &= result.passed();
    }
    System.exit(passed ? 0 : 1);
  }

  static Result run(Mode mode, int events) throws Exception {
    System.out.println(mode + ": starting PostgreSQL, a broker and a Connect worker");
    try (TestBed bed = TestBed.create()) {
      var drill = new Drill(bed, mode);
      return new Result(mode, drill.rehearse(events), drill.pipeline.neighbourIsUndisturbed());
    }
  }

  private Reconciliation rehearse(int events) throws Exception {
    Database invoices = bed.postgres().createDatabase("billing");
    var billing = new Billing(bed.broker().address(), Pipeline.EVENTS, invoices);
    Future<List<String>> applied = inBackground(billing);

    List<Fault> faults = pipeline.faults();
    int share = events / (faults.size() + 1);
    List<Transaction> backlog = workload.next(events - faults.size() * share - 1);
    System.out.println("Stopping the task during its first start, behind a backlog");
    pipeline.interruptFirstStart(() -> writer.write(backlog, Duration.ZERO));
    settle();
    for (Fault fault : faults) {
      strikeDuring(workload.next(share - 1), fault);
      settle();
    }

    System.out.println("Reconciling");
    billing.finish();
    List<Message> deadLetters = bed.topics().read(Pipeline.DEAD_LETTERS);
    return Reconciliation.of(
        workload.events(),
        workload.badRowIds(),
        bed.topics().read(Pipeline.EVENTS).stream().map(Event::of).toList(),
        deadLetters.stream().map(letter -> Event.of(letter).id()).toList(),
        applied.get());
  }

  /** Strikes when some of these transactions are in Kafka, and others committed but not there. */
  private void strikeDuring(List<Transaction> transactions, Fault fault) throws Exception {
    long rowsBefore = writer.committedRows();
    long messagesBefore = pipeline.messagesInKafka();
    Future<?> writing =
        inBackground(
            () -> {
              writer.write(transactions, WRITING_TIME_PER_FAULT);
              return null;
            });
    Wait.until("events to flow", () -> pipeline.messagesInKafka() > messagesBefore);
    long inFlight =
        Wait.until(
            "rows to be in flight",
            () ->
                (writer.committedRows() - rowsBefore)
                    - (pipeline.messagesInKafka() - messagesBefore),
            rows -> rows > 0 || writing.isDone());
    System.out.printf(
        "%s: %d rows committed, %d in flight%n", fault.name(), writer.committedRows(), inFlight);
    fault.strike().run();
    writing.get();
  }

  /** Commits one more event and waits until it, and so everything before it, has gone through. */
  private void settle() throws SQLException, InterruptedException {
    long position = Long.parseLong(shop.query("SELECT pg_current_wal_insert_lsn() - '0/0'").get(0));
    writer.write(workload.next(1), Duration.ZERO);
    pipeline.awaitOffsetPast(position);
  }

  private static <T> Future<T> inBackground(Callable<T> work) {
    var task = new FutureTask<>(work);
    var thread = new Thread(task);
    thread.setDaemon(true);
    thread.start();
    return task;
  }
}
