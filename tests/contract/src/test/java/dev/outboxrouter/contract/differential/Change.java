package dev.outboxrouter.contract.differential;

import dev.outboxrouter.contract.support.Row;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;

/**
 * One generated input. Each router gets a record of its own, since Debezium's writes into it.
 *
 * @param operation one of Debezium's codes, {@link #TOMBSTONE} or {@link #HEARTBEAT}
 */
record Change(
    String operation,
    String tableSchemaName,
    Map<String, SchemaAndValue> columns,
    List<String> headerNames,
    Long envelopeTime) {
  static final String TOMBSTONE = "tombstone";
  static final String OLD_KEY = "__debezium.oldkey";
  static final String HEARTBEAT = "heartbeat";

  private static final Schema HEARTBEAT_SCHEMA =
      SchemaBuilder.struct()
          .name("io.debezium.connector.common.Heartbeat")
          .field("ts_ms", Schema.OPTIONAL_INT64_SCHEMA)
          .build();

  boolean isEvent() {
    return operation.equals("c") || operation.equals("r");
  }

  Change withColumns(Map<String, SchemaAndValue> others) {
    return new Change(operation, tableSchemaName, others, headerNames, envelopeTime);
  }

  SourceRecord toRecord() {
    Struct value =
        switch (operation) {
          case TOMBSTONE -> null;
          case HEARTBEAT -> new Struct(HEARTBEAT_SCHEMA).put("ts_ms", envelopeTime);
          default ->
              Row.envelope(Row.struct(tableSchemaName, columns), operation)
                  .put("ts_ms", envelopeTime);
        };
    var record =
        new SourceRecord(
            Map.of("server", "app"),
            Map.of("lsn", 7L),
            Row.TOPIC,
            5,
            Schema.STRING_SCHEMA,
            "primary key",
            value == null ? null : value.schema(),
            value,
            99L);
    headerNames.forEach(name -> record.headers().addInt(name, name.length()));
    return record;
  }
}
