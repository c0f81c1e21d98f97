package dev.outboxrouter.drill;

import dev.outboxrouter.testbed.Database;
import dev.outboxrouter.testbed.Message;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/**
 * An example of a consumer that applies each event once, however often it is delivered. The event's
 * id and its effect are committed in one database transaction, and Kafka's offset after that.
 */
final class IdempotentConsumer implements AutoCloseable {
  /** The event's effect. It writes through the connection and does not commit. */
  interface Handler {
    void apply(Connection connection, Event event) throws SQLException;
  }

  private final KafkaConsumer<byte[], byte[]> kafka;
  private final Transactions transactions;
  private final Handler handler;

  IdempotentConsumer(String brokers, String topic, Database database, Handler handler)
      throws SQLException {
    this.handler = handler;
    database.execute(
        """
        CREATE TABLE IF NOT EXISTS processed_events (
          event_id uuid PRIMARY KEY,
          processed_at timestamptz NOT NULL DEFAULT now())""");
    transactions = new Transactions(database);
    Map<String, Object> settings =
        Map.ofEntries(
            Map.entry("bootstrap.servers", brokers),
            Map.entry("group.id", database.name()),
            Map.entry("auto.offset.reset", "earliest"),
            Map.entry("isolation.level", "read_committed"),
            Map.entry("enable.auto.commit", false));
    kafka = new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    kafka.subscribe(List.of(topic));
  }

  /** Processes the messages that have arrived. Call it in a loop. */
  void poll() throws SQLException {
    ConsumerRecords<byte[], byte[]> records = kafka.poll(Duration.ofMillis(100));
    if (records.isEmpty()) {
      return;
    }
    transactions.run(
        connection -> {
          for (ConsumerRecord<byte[], byte[]> record : records) {
            Event event = Event.of(new Message(record));
            if (markProcessed(connection, event.id())) {
              handler.apply(connection, event);
            }
          }
          connection.commit();
        });
    // If this commit is lost, the messages come again and are recognised.
    kafka.commitAsync();
  }

  /** Returns false if the event was processed before. */
  private static boolean markProcessed(Connection connection, String id) throws SQLException {
    String sql = "INSERT INTO processed_events (event_id) VALUES (?) ON CONFLICT DO NOTHING";
    try (PreparedStatement insert = connection.prepareStatement(sql)) {
      insert.setString(1, id);
      return insert.executeUpdate() == 1;
    }
  }

  /** Whether everything that the topic holds now has been processed. */
  boolean caughtUp() {
    return !kafka.assignment().isEmpty()
        && kafka.endOffsets(kafka.assignment()).entrySet().stream()
            .allMatch(end -> kafka.position(end.getKey()) >= end.getValue());
  }

  @Override
  public void close() throws SQLException {
    kafka.close();
    transactions.close();
  }
}
