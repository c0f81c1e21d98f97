package dev.outboxrouter.bench;

import java.util.HashMap;
import java.util.Map;

/** What stands between the connector and Kafka in one row of the benchmark's table. */
enum Variant {
  NO_TRANSFORM("Whole change record", Transform.NONE, Map.of()),
  // No transform is no strict ceiling, since it leaves the converter and the producer more to
  // write.
  PAYLOAD_ONLY(
      "Payload only",
      Transform.EXTRACT_FIELD,
      Map.of("field.syntax.version", "V2", "field", "after.payload")),
  DEBEZIUM_ROUTING("Routing", Transform.DEBEZIUM, Map.of()),
  OUR_ROUTING("Routing", Transform.OURS, Map.of()),
  DEBEZIUM_EXPANSION("Expansion", Transform.DEBEZIUM, Map.of(Variant.EXPAND, "true")),
  OUR_EXPANSION("Expansion", Transform.OURS, Map.of(Variant.EXPAND, "true")),
  // Debezium has no such mode: its way to checked JSON is expansion.
  OUR_EXACT_JSON("Exact JSON", Transform.OURS, Map.of("value.format", "json"));

  private static final String EXPAND = "table.expand.json.payload";

  enum Transform {
    NONE("none", ""),
    EXTRACT_FIELD("`ExtractField`", "org.apache.kafka.connect.transforms.ExtractField$Value"),
    DEBEZIUM("Debezium's router", "io.debezium.transforms.outbox.EventRouter"),
    OURS("Outbox Router", "dev.outboxrouter.OutboxRouter");

    final String label;
    private final String className;

    Transform(String label, String className) {
      this.label = label;
      this.className = className;
    }
  }

  final String work;
  final Transform transform;

  @SuppressWarnings("ImmutableEnumChecker") // Map.of is immutable.
  private final Map<String, String> options;

  Variant(String work, Transform transform, Map<String, String> options) {
    this.work = work;
    this.transform = transform;
    this.options = options;
  }

  boolean routes() {
    return transform == Transform.DEBEZIUM || transform == Transform.OURS;
  }

  String converter() {
    return options.containsKey(EXPAND)
        ? "org.apache.kafka.connect.json.JsonConverter"
        : "org.apache.kafka.connect.storage.StringConverter";
  }

  String topic(String prefix) {
    return prefix + (routes() ? ".Order" : ".public.outbox");
  }

  Map<String, String> connectorConfig(String prefix) {
    var config = new HashMap<String, String>();
    config.put("topic.prefix", prefix);
    config.put("value.converter", converter());
    config.put("value.converter.schemas.enable", "false");
    if (transform != Transform.NONE) {
      config.put("transforms", "outbox");
      config.put("transforms.outbox.type", transform.className);
      options.forEach((name, value) -> config.put("transforms.outbox." + name, value));
    }
    if (routes()) {
      config.put("transforms.outbox.route.topic.replacement", prefix + ".${routedByValue}");
    }
    return config;
  }
}
