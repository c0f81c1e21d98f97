package dev.outboxrouter.contract.differential;

import dev.outboxrouter.contract.support.Description;
import java.math.BigDecimal;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.source.SourceRecord;

/** What a router did with a record: a message, a failure, or neither if it dropped it. */
record Outcome(SourceRecord message, RuntimeException failure) {
  static final Outcome DROPPED = new Outcome(null, null);
  static final Outcome FAILED = new Outcome(null, new DataException("A listed difference"));

  static Outcome of(UnaryOperator<SourceRecord> router, Change change) {
    SourceRecord input = change.toRecord();
    try {
      return new Outcome(router.apply(input), null);
    } catch (RuntimeException e) {
      return new Outcome(null, e);
    }
  }

  String describe(Description description) {
    if (message == null) {
      return failure == null ? "dropped" : "failed";
    }
    return description.of(message);
  }

  Outcome withHeader(String name, String value) {
    if (message != null && value != null) {
      message.headers().addString(name, value);
    }
    return this;
  }

  /** The same outcome with another payload, as the whole value or inside its envelope. */
  Outcome withPayload(SchemaAndValue payload, boolean inEnvelope) {
    if (message == null) {
      return this;
    }
    SchemaAndValue value = inEnvelope ? envelopeWith(payload) : payload;
    return new Outcome(
        message.newRecord(
            message.topic(),
            message.kafkaPartition(),
            message.keySchema(),
            message.key(),
            value.schema(),
            value.value(),
            message.timestamp()),
        null);
  }

  /**
   * Decimals and dates mean nothing to a converter without their schema, so they become numbers.
   */
  private static Object withoutSchema(Object column) {
    if (column instanceof BigDecimal decimal) {
      return decimal.doubleValue();
    }
    return column instanceof Date date ? date.toInstant().toEpochMilli() : column;
  }

  private SchemaAndValue envelopeWith(SchemaAndValue payload) {
    Struct original = (Struct) message.value();
    if (payload.schema() == null) {
      Map<String, Object> members = new LinkedHashMap<>();
      for (Field field : original.schema().fields()) {
        members.put(field.name(), withoutSchema(original.getWithoutDefault(field.name())));
      }
      members.put("payload", payload.value());
      return new SchemaAndValue(null, members);
    }
    SchemaBuilder schema =
        SchemaBuilder.struct().name(original.schema().name()).version(original.schema().version());
    for (Field field : original.schema().fields()) {
      schema.field(
          field.name(), field.name().equals("payload") ? payload.schema() : field.schema());
    }
    Struct envelope = new Struct(schema.build());
    for (Field field : original.schema().fields()) {
      String name = field.name();
      envelope.put(
          name, name.equals("payload") ? payload.value() : original.getWithoutDefault(name));
    }
    return new SchemaAndValue(envelope.schema(), envelope);
  }
}
