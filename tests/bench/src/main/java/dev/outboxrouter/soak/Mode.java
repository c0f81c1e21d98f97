package dev.outboxrouter.soak;

import dev.outboxrouter.traffic.OutboxTable;
import dev.outboxrouter.traffic.Transform;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.transforms.Transformation;

/** The configurations in which the router parses payloads. */
enum Mode {
  EXPANSION,
  /** The envelope's schema is named after the route value, so it is cached for each. */
  EXPANSION_IN_ENVELOPE,
  EXACT_JSON,
  CLOUDEVENTS;

  private static final OutboxTable TABLE = new OutboxTable(List.of());

  static SourceRecord record(String route, String payload) {
    return OutboxTable.record(TABLE.insert(1, route, payload));
  }

  static SourceRecord record(String payload) {
    return record("Order", payload);
  }

  Transformation<SourceRecord> start() {
    return start(Map.of());
  }

  Transformation<SourceRecord> start(Map<String, String> further) {
    Map<String, String> options =
        switch (this) {
          case EXPANSION -> Map.of(Transform.EXPAND, "true");
          case EXPANSION_IN_ENVELOPE ->
              Map.of(
                  Transform.EXPAND, "true", "table.fields.additional.placement", "type:envelope");
          case EXACT_JSON -> Map.of("value.format", "json");
          case CLOUDEVENTS -> Map.of("cloudevents.mode", "structured");
        };
    var all = new HashMap<>(options);
    all.putAll(further);
    return Transform.outboxRouter(all).start();
  }
}
