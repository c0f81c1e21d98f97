package dev.outboxrouter.testbed;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Reads a broker's topics from their beginning. A topic that does not exist is empty. */
public final class Topics implements AutoCloseable {
  private final String address;
  private final KafkaConsumer<byte[], byte[]> consumer;

  Topics(Broker broker) {
    address = broker.address();
    Map<String, Object> settings =
        Map.of(
            "bootstrap.servers",
            broker.address(),
            "allow.auto.create.topics",
            false,
            "fetch.max.wait.ms",
            20,
            "max.poll.records",
            10_000);
    consumer =
        new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
  }

  public synchronized Set<String> names() {
    return new TreeSet<>(consumer.listTopics().keySet());
  }

  /** How many messages the topic holds now. */
  public synchronized long size(String topic) {
    return consumer.endOffsets(partitions(topic)).values().stream().mapToLong(end -> end).sum();
  }

  /** Waits until the topic holds at least so many messages, and returns all that it holds. */
  public List<Message> await(String topic, int count) {
    Wait.until(count + " messages in " + topic, () -> size(topic), size -> size >= count);
    return read(topic);
  }

  /** All that the topic holds now, each partition in its order. */
  public List<Message> read(String topic) {
    return tail(topic, Long.MAX_VALUE);
  }

  /** The last messages of each partition. */
  public synchronized List<Message> tail(String topic, long count) {
    Map<TopicPartition, Long> ends = consumer.endOffsets(partitions(topic));
    var messages = new ArrayList<Message>();
    ends.forEach(
        (partition, end) -> {
          consumer.assign(List.of(partition));
          consumer.seek(partition, Math.max(0, end - count));
          while (consumer.position(partition) < end) {
            var records = consumer.poll(Wait.PATIENCE);
            if (records.isEmpty()) {
              throw new IllegalStateException("Cannot read " + partition + " up to offset " + end);
            }
            records.forEach(record -> messages.add(new Message(record)));
          }
          consumer.unsubscribe();
        });
    return messages;
  }

  public void delete(String topic) {
    try (Admin admin = Admin.create(Map.<String, Object>of("bootstrap.servers", address))) {
      admin.deleteTopics(List.of(topic)).all().toCompletionStage().toCompletableFuture().join();
    }
  }

  private List<TopicPartition> partitions(String topic) {
    return consumer.partitionsFor(topic).stream()
        .map(info -> new TopicPartition(topic, info.partition()))
        .toList();
  }

  @Override
  public synchronized void close() {
    consumer.close();
  }
}
