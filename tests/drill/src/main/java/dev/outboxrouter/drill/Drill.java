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

  private Drill(TestBed bed) throws Exception {
    this.bed = bed;
    shop = bed.postgres().createDatabase("orders");
    writer = new OutboxWriter(shop);
    pipeline = new Pipeline(bed, shop);
  }

  public static void main(String[] arguments) throws Exception {
    Reconciliation result = run(Integer.parseInt(arguments[0]));
    System.out.printf("%n%s%n", result.report());
    System.exit(result.passed() ? 0 : 1);
  }

  static Reconciliation run(int events) throws Exception {
    System.out.println("Starting PostgreSQL, a broker and a Connect worker");
    try (TestBed bed = TestBed.create()) {
      return new Drill(bed).rehearse(events);
    }
  }

  private Reconciliation rehearse(int events) throws Exception {
    Database invoices = bed.postgres().createDatabase("billing");
    var billing = new Billing(bed.broker().address(), Pipeline.EVENTS, invoices);
    Future<List<String>> applied = inBackground(billing);

    List<Fault> faults = pipeline.faults();
    int share = events / (faults.size() + 1);
    writer.write(workload.next(events - faults.size() * share - 1), Duration.ZERO);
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
            rows -> rows > 0);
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
