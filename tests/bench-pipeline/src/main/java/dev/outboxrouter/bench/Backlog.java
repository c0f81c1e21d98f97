package dev.outboxrouter.bench;

import static org.awaitility.Awaitility.await;

import dev.outboxrouter.testbed.Database;
import dev.outboxrouter.testbed.Message;
import dev.outboxrouter.testbed.Postgres;
import dev.outboxrouter.testbed.TestBed;
import dev.outboxrouter.testbed.Topics;
import dev.outboxrouter.testbed.Worker;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;

/** Committed rows that wait in the WAL. Every drain streams them all from a copy of one slot. */
final class Backlog {
  private static final String TABLE =
      """
      CREATE TABLE outbox (
          id uuid NOT NULL, aggregatetype text NOT NULL, aggregateid text NOT NULL,
          type text NOT NULL, payload jsonb NOT NULL);
      CREATE PUBLICATION dbz_publication FOR TABLE outbox;
      """;

  // No nulls, empty arrays or mixed numbers, which Debezium's router would drop or die on.
  private static final String FILL =
      """
      DO $$ BEGIN FOR batch IN 1..%1$d BY 100 LOOP
        INSERT INTO outbox
        SELECT gen_random_uuid(), 'Order', 'order-' || n, 'OrderPlaced', jsonb_build_object(
          'orderId', 'order-' || n, 'placedAt', clock_timestamp(), 'currency', 'EUR',
          'total', n %% 900 + 0.95, 'gift', n %% 7 = 0,
          'customer', jsonb_build_object(
            'id', n %% 50000, 'email', 'customer' || n %% 50000 || '@example.com', 'tier', 'gold'),
          'address', jsonb_build_object(
            'street', n %% 200 || ' Harbour Road', 'city', 'Rotterdam', 'zip', '3011 AA'),
          'lines', (
            SELECT jsonb_agg(jsonb_build_object(
              'sku', 'SKU-' || 100000 + (n + line) %% 9000, 'name', 'Item ' || md5((n + line)::text),
              'quantity', line, 'price', (n + line) %% 90 + 10.49, 'inStock', true))
            FROM generate_series(1, 6) line))
        FROM generate_series(batch, least(batch + 99, %1$d)) n;
        COMMIT;
      END LOOP; END $$""";

  /** The pace of one drain. */
  record Pace(double rowsPerSecond, double cpuMicrosPerRow) {}

  private record Sample(long rows, long nanos, Duration cpu) {}

  private final Postgres postgres;
  private final Database database;
  private final Worker worker;
  private final Topics topics;
  private int drains;

  Backlog(TestBed bed, int rows) throws IOException, SQLException {
    postgres = bed.postgres();
    database = postgres.createDatabase("bench");
    database.execute(TABLE);
    database.execute("SELECT pg_create_logical_replication_slot('backlog', 'pgoutput')");
    database.execute(FILL.formatted(rows));
    // Or the first reader and the checkpointer would do this work during some drain.
    database.execute("VACUUM ANALYZE outbox");
    database.execute("CHECKPOINT");
    worker = bed.worker();
    topics = bed.topics();
  }

  String meanPayloadBytes() throws SQLException {
    return database.query("SELECT avg(octet_length(payload::text))::int FROM outbox").get(0);
  }

  /** Measures from the first messages in Kafka, so without start-up, until there are so many. */
  Pace drain(Variant variant, int rows) throws SQLException {
    String name = "drain" + ++drains;
    String topic = variant.topic(name);
    database.query("SELECT pg_copy_logical_replication_slot('backlog', ?)", name);
    worker.api().put(name, connectorConfig(variant, name));
    worker.api().awaitRunning(name);

    Sample first = awaitRows(topic, 1);
    Sample last = awaitRows(topic, rows);
    worker.api().stop(name);
    worker.api().delete(name);
    if (variant.routes()) {
      requireOrder(topics.tail(topic, 1).get(0));
    }
    topics.delete(topic);
    postgres.dropSlot(name);

    double drained = (double) (last.rows - first.rows);
    if (drained < rows / 2.0) {
      throw new IllegalStateException("Most rows were through before the clock started: use more");
    }
    return new Pace(
        drained * 1e9 / (double) (last.nanos - first.nanos),
        (double) last.cpu.minus(first.cpu).toNanos() / 1e3 / drained);
  }

  private Map<String, String> connectorConfig(Variant variant, String name) {
    Map<String, String> config = postgres.connectorConfig(database);
    config.putAll(variant.connectorConfig(name));
    config.put("slot.name", name);
    config.put("snapshot.mode", "no_data");
    // With 16 KB batches the producer would set the pace, and hide both connector and router.
    config.put("producer.override.batch.size", "524288");
    config.put("producer.override.linger.ms", "10");
    return config;
  }

  private Sample awaitRows(String topic, int rows) {
    return await(rows + " messages in " + topic)
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(25))
        .atMost(Duration.ofMinutes(10))
        .until(
            () -> new Sample(topics.size(topic), System.nanoTime(), worker.cpuTime()),
            sample -> sample.rows >= rows);
  }

  /** A router that did not do its work must not get a figure. */
  private static void requireOrder(Message message) {
    if (!message.json().path("orderId").asText().equals(message.key())) {
      throw new IllegalStateException("This is no routed order:\n" + message);
    }
  }
}
