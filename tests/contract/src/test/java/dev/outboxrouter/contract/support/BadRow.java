package dev.outboxrouter.contract.support;

import java.util.Locale;
import java.util.Map;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;

/** One bad row for each reason that a table can have, with the options under which it is bad. */
public enum BadRow {
  NULL_ROUTE,
  ILLEGAL_TOPIC,
  ROUTE_TOO_COMPLEX("route.topic.regex=(?!x)(?<routedByValue>.*)"),
  UNAVAILABLE_PAYLOAD,
  PAYLOAD_TOO_LARGE("table.expand.json.payload=true"),
  PAYLOAD_TOO_DEEP("table.expand.json.payload=true"),
  NOT_JSON("value.format=json"),
  KEY_COLLISION("table.expand.json.payload=true", "field.name.adjustment.mode=avro"),
  SCHEMALESS_PAYLOAD("table.expand.json.payload=true"),
  INVALID_TIME("table.field.event.timestamp=created_at"),
  INVALID_PARTITION("table.fields.additional.placement=shard:partition"),
  INVALID_SCHEMA_VERSION(
      "table.field.event.schema.version=version",
      "table.fields.additional.placement=type:envelope"),
  INVALID_HEADERS("table.fields.additional.placement=meta:headers"),
  INVALID_CLOUDEVENT("cloudevents.mode=structured"),
  BINARY_DATA("cloudevents.mode=binary"),
  INVALID_MESSAGE("route.message.prefix=outbox"),
  NON_TRANSACTIONAL_MESSAGE("route.message.prefix=outbox"),
  UNSET_COLUMN("table.input.format=row", "table.fields.additional.placement=meta:envelope"),
  CONTRACT_VIOLATION("value.format=json", Routers.CONTRACTS),
  NO_CONTRACT("value.format=json", Routers.CONTRACTS),
  MESSAGE_TOO_LARGE("route.max.message.bytes=1000"),
  NULL_KEY("route.key=${column:aggregateid}${column:shard}");

  /** Stands in every key and payload, and must reach no log or error. */
  public static final String SECRET = "hunter2";

  public static final String DEAD_LETTER_TOPIC = "outbox.dead";

  private final String options;

  BadRow(String... options) {
    this.options = String.join("\n", options);
  }

  public String reason() {
    return name().toLowerCase(Locale.ROOT);
  }

  public Map<String, String> options() {
    return Routers.options(options.lines().toArray(String[]::new));
  }

  public Map<String, String> optionsWithDeadLetters() {
    Map<String, String> all = options();
    all.put("route.dead.letter.topic", DEAD_LETTER_TOPIC);
    return all;
  }

  public SourceRecord record() {
    return switch (this) {
      case NULL_ROUTE -> row("aggregatetype", null);
      case ILLEGAL_TOPIC -> row("aggregatetype", "Sales Order");
      case ROUTE_TOO_COMPLEX -> row("aggregatetype", "a".repeat(1025));
      case UNAVAILABLE_PAYLOAD -> payload("__debezium_unavailable_value");
      case PAYLOAD_TOO_LARGE -> row("payload", "[\"" + SECRET + "x".repeat(64 << 20) + "\"]");
      case PAYLOAD_TOO_DEEP -> payload("[".repeat(1001) + "'%s'" + "]".repeat(1001));
      case NOT_JSON -> payload("{'card': %s}");
      case KEY_COLLISION -> payload("{'%s-a': 1, '%s_a': 2}");
      case SCHEMALESS_PAYLOAD -> {
        SourceRecord record = payload("{'%s': [1, '%s']}");
        record.headers().addString("source", "db").addString("op", "c");
        yield record;
      }
      case INVALID_TIME -> row("created_at", 1_785_401_135L);
      case INVALID_PARTITION -> row("shard", -1);
      case INVALID_SCHEMA_VERSION -> row("version", 5_000_000_000L);
      case INVALID_HEADERS -> row("meta", "[\"" + SECRET + "\"]");
      case INVALID_CLOUDEVENT ->
          payload("{'specversion': '1.0', 'id': 'c', 'source': '/s', 'type': 'T', 'time': '%s'}");
      case BINARY_DATA ->
          payload(
              "{'specversion': '1.0', 'id': '%s', 'source': '/s', 'type': 'T', 'data_base64': 'AP8='}");
      case UNSET_COLUMN -> secretRow().with("meta", Schema.STRING_SCHEMA, null).flat();
      case CONTRACT_VIOLATION -> payload("{'%s': '%s'}");
      case NO_CONTRACT -> row("type", "OrderLost");
      case MESSAGE_TOO_LARGE -> payload("%s".repeat(200));
      case NULL_KEY -> row("shard", null);
      case INVALID_MESSAGE -> Captured.message(SECRET);
      case NON_TRANSACTIONAL_MESSAGE -> {
        SourceRecord record =
            Captured.message(
                json(
                    "{'id': 'e1', 'aggregatetype': 'Order', 'aggregateid': '%s', 'payload': '%s'}"));
        ((Struct) record.value()).getStruct("source").put("txId", null);
        yield record;
      }
    };
  }

  /** A good row whose key and payload are secret. */
  public static Row secretRow() {
    return Row.order().with("aggregateid", SECRET).with("payload", json("{'card': '%s'}"));
  }

  private static SourceRecord payload(String template) {
    return row("payload", json(template));
  }

  private static SourceRecord row(String column, Object value) {
    return secretRow().with(column, value).insert();
  }

  private static String json(String template) {
    return template.replace('\'', '"').replace("%s", SECRET);
  }
}
