package dev.outboxrouter.contract.support;

import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.common.cache.Cache;
import org.apache.kafka.common.cache.LRUCache;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;

/** A row of the table {@code public.outbox}, and the records that a connector makes of it. */
public final class Row {
  public static final String TOPIC = "app.public.outbox";
  public static final String CONTEXT_HEADER = "__debezium.context.taskId";
  public static final long COMMIT_TIME = 1_699_999_999_000L;
  public static final long ENVELOPE_TIME = 1_700_000_000_000L;

  private static final Schema SOURCE =
      SchemaBuilder.struct()
          .name("io.debezium.connector.postgresql.Source")
          .field("connector", Schema.STRING_SCHEMA)
          .field("name", Schema.STRING_SCHEMA)
          .field("ts_ms", Schema.INT64_SCHEMA)
          .field("db", Schema.STRING_SCHEMA)
          .field("table", Schema.STRING_SCHEMA)
          .build();

  private static final Cache<Schema, Schema> RECENT_SCHEMAS = new LRUCache<>(64);

  private final Map<String, SchemaAndValue> columns = new LinkedHashMap<>();

  private Row() {}

  public static Row empty() {
    return new Row();
  }

  /** A row with Debezium's default columns. */
  public static Row order() {
    return new Row()
        .with("id", "e1")
        .with("aggregatetype", "Order")
        .with("aggregateid", "k1")
        .with("type", "OrderPlaced")
        .with("payload", "{\"a\":1}");
  }

  /** The insert of {@link #order} with another payload. */
  public static SourceRecord withPayload(Object payload) {
    return order().with("payload", payload).insert();
  }

  /** Sets a nullable column whose type follows from the value. NULL makes a text column. */
  public Row with(String column, Object value) {
    if (value instanceof byte[] bytes) {
      return with(column, Schema.OPTIONAL_BYTES_SCHEMA, ByteBuffer.wrap(bytes));
    }
    if (value instanceof Integer) {
      return with(column, Schema.OPTIONAL_INT32_SCHEMA, value);
    }
    return with(
        column,
        value instanceof Long ? Schema.OPTIONAL_INT64_SCHEMA : Schema.OPTIONAL_STRING_SCHEMA,
        value);
  }

  public Row with(String column, Schema schema, Object value) {
    columns.put(column, new SchemaAndValue(schema, value));
    return this;
  }

  public Row without(String column) {
    columns.remove(column);
    return this;
  }

  public SourceRecord insert() {
    return change("c");
  }

  /** The change record for one of Debezium's operation codes. */
  public SourceRecord change(String operation) {
    return recordOf(envelope(struct(TOPIC + ".Value", columns), operation));
  }

  /** The row without an envelope, as a polling connector emits it. */
  public SourceRecord flat() {
    return recordOf(struct(TOPIC + ".Value", columns));
  }

  /** A connector keeps one schema instance for as long as its table stays the same. */
  private static synchronized Schema shared(Schema schema) {
    Schema known = RECENT_SCHEMAS.get(schema);
    if (known == null) {
      RECENT_SCHEMAS.put(schema, schema);
    }
    return known == null ? schema : known;
  }

  private static Schema envelopeSchema(Schema table) {
    return SchemaBuilder.struct()
        .name(TOPIC + ".Envelope")
        .field("before", table)
        .field("after", table)
        .field("source", SOURCE)
        .field("op", Schema.STRING_SCHEMA)
        .field("ts_ms", Schema.OPTIONAL_INT64_SCHEMA)
        .build();
  }

  public static Struct envelope(Struct row, String operation) {
    Schema schema = shared(envelopeSchema(row.schema()));
    Struct source =
        new Struct(SOURCE)
            .put("connector", "postgresql")
            .put("name", "app")
            .put("ts_ms", COMMIT_TIME)
            .put("db", "shop")
            .put("table", "outbox");
    Struct envelope =
        new Struct(schema).put("source", source).put("op", operation).put("ts_ms", ENVELOPE_TIME);
    return operation.equals("t")
        ? envelope
        : envelope.put(operation.equals("d") ? "before" : "after", row);
  }

  private static SourceRecord recordOf(Struct value) {
    var record =
        new SourceRecord(Map.of("server", "app"), Map.of("lsn", 42L), TOPIC, value.schema(), value);
    record.headers().addString(CONTEXT_HEADER, "app");
    return record;
  }

  public static Struct struct(String schemaName, Map<String, SchemaAndValue> columns) {
    SchemaBuilder table = SchemaBuilder.struct().name(schemaName).optional();
    columns.forEach((name, column) -> table.field(name, column.schema()));
    Struct row = new Struct(shared(table.build()));
    // A required column without a value stays unset, as a faulty connector would leave it.
    columns.forEach(
        (name, column) ->
            Optional.ofNullable(column.value()).ifPresent(value -> row.put(name, value)));
    return row;
  }
}
