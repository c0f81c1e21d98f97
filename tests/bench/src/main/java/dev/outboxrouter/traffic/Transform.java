package dev.outboxrouter.traffic;

import java.util.Map;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.transforms.Transformation;

/** A transform as a connector's configuration names it. */
public record Transform(String type, Map<String, String> options) {
  public static final String EXPAND = "table.expand.json.payload";

  public static Transform outboxRouter(Map<String, String> options) {
    return new Transform("dev.outboxrouter.OutboxRouter", options);
  }

  public static Transform debeziumRouter(Map<String, String> options) {
    return new Transform("io.debezium.transforms.outbox.EventRouter", options);
  }

  @SuppressWarnings("unchecked") // Every transform takes source records.
  public Transformation<SourceRecord> start() {
    try {
      Transformation<SourceRecord> transform = Utils.newInstance(type, Transformation.class);
      transform.configure(options);
      return transform;
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(type + " is not on the class path", e);
    }
  }
}
