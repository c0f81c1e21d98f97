package dev.outboxrouter.testbed;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaFuture;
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
            "isolation.level",
            "read_committed",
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

  /** How many messages the topic holds now, counting the markers of transactions too. */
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
            long position = consumer.position(partition);
            var records = consumer.poll(Wait.PATIENCE);
            if (consumer.position(partition) == position) {
              throw new IllegalStateException("Cannot read " + partition + " up to offset " + end);
            }
            records.forEach(record -> messages.add(new Message(record)));
          }
          consumer.unsubscribe();
        });
    return messages;
  }

  public void create(String topic, int partitions) {
    administer(
        admin -> admin.createTopics(List.of(new NewTopic(topic, partitions, (short) 1))).all());
  }

  public void addPartitions(String topic, int total) {
    administer(
        admin -> admin.createPartitions(Map.of(topic, NewPartitions.increaseTo(total))).all());
  }

  public void delete(String topic) {
    administer(admin -> admin.deleteTopics(List.of(topic)).all());
  }

  private void administer(Function<Admin, KafkaFuture<Void>> request) {
    try (Admin admin = Admin.create(Map.<String, Object>of("bootstrap.servers", address))) {
      request.apply(admin).toCompletionStage().toCompletableFuture().join();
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
