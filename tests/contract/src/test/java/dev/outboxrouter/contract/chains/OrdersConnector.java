package dev.outboxrouter.contract.chains;

import dev.outboxrouter.contract.support.Row;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.connector.Task;
import org.apache.kafka.connect.source.SourceConnector;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.source.SourceTask;

/** A source that needs no database. It emits numbered outbox rows, each inserted, then deleted. */
public final class OrdersConnector extends SourceConnector {
  static final int ROWS = 500;

  static String payload(int number) {
    return "{\"n" + number % 7 + "\":" + number + ",\"note\":null}";
  }

  @Override
  public void start(Map<String, String> options) {}

  @Override
  public Class<? extends Task> taskClass() {
    return OrdersTask.class;
  }

  @Override
  public List<Map<String, String>> taskConfigs(int maxTasks) {
    return List.of(Map.of());
  }

  @Override
  public void stop() {}

  @Override
  public ConfigDef config() {
    return new ConfigDef();
  }

  @Override
  public String version() {
    return "1";
  }

  /** Emits all rows in one batch, which the engine spreads over its threads. */
  public static final class OrdersTask extends SourceTask {
    private final BlockingQueue<List<SourceRecord>> batches = new LinkedBlockingQueue<>();

    @Override
    public void start(Map<String, String> options) {
      batches.add(
          IntStream.range(0, ROWS)
              .mapToObj(number -> Row.order().with("payload", payload(number)))
              .flatMap(row -> Stream.of(row.insert(), row.change("d")))
              .toList());
    }

    @Override
    public List<SourceRecord> poll() throws InterruptedException {
      return batches.poll(20, TimeUnit.MILLISECONDS);
    }

    @Override
    public void stop() {}

    @Override
    public String version() {
      return "1";
    }
  }
}
