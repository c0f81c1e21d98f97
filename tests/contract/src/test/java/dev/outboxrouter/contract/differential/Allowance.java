package dev.outboxrouter.contract.differential;

import dev.outboxrouter.contract.support.JsonTree;
import dev.outboxrouter.contract.support.Wire;
import io.debezium.data.VariableScaleDecimal;
import io.debezium.time.MicroTimestamp;
import io.debezium.time.NanoTimestamp;
import io.debezium.time.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Date;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.transforms.util.SchemaUtil;

/**
 * The listed differences that one input brings about, recognised from the input alone.
 *
 * <p>None waives the comparison. Most restate the input so that Debezium's router can say what is
 * right: a zoned time becomes a count of milliseconds, say. The others dictate the outcome, or the
 * expanded payload and nothing else.
 */
final class Allowance {
  /** The payload traits that leave Debezium's router able to expand it. */
  private static final Set<Difference> HARMLESS =
      EnumSet.of(Difference.KEPT_NULL, Difference.KEPT_EMPTY_ARRAY, Difference.FIELD_ORDER);

  final Set<Difference> differences = EnumSet.noneOf(Difference.class);

  /** The options and columns as restated for Debezium's router. */
  final Map<String, String> options;

  final Map<String, SchemaAndValue> columns;

  /** The outcome, where a difference dictates it. */
  Outcome dictated;

  /** The expanded payload, where there is one. */
  SchemaAndValue expanded;

  /** Whether Debezium's router is handed the payload, and so must agree with {@link #expanded}. */
  boolean debeziumExpands;

  /** The event's time, where that is too far ahead to be the timestamp. */
  String timeAhead;

  private final Options given;

  Allowance(Options given, Change change) {
    this.given = given;
    options = new TreeMap<>(given.byName());
    columns = new LinkedHashMap<>(change.columns());
    if (change.operation().equals("t")) {
      dictate(Difference.TRUNCATE, Outcome.DROPPED);
    } else if (change.operation().equals("u") && given.is("table.op.invalid.behavior", "fatal")) {
      dictate(Difference.FATAL_UPDATE, Outcome.FAILED);
    } else if (change.isEvent() && change.headerNames().contains(Change.OLD_KEY)) {
      dictate(
          Difference.KEY_UPDATE,
          given.is("table.op.invalid.behavior", "fatal") ? Outcome.FAILED : Outcome.DROPPED);
    } else if (change.isEvent()) {
      given.columnsRead().forEach(this::findBySpelling);
      given.columnsRead().filter(columns::containsKey).forEach(this::keepNull);
      given.columnsRead().filter(columns::containsKey).forEach(this::restateDecimal);
      allowOldOptionName();
      given.timeColumn().forEach(name -> ifPresent(name, column -> restateTime(name, column)));
      given.placed("partition").forEach(name -> restateCount(name, Difference.PARTITION_TYPE));
      given.placed("partition").forEach(name -> ifPresent(name, this::refuseNegative));
      given.versionColumn().forEach(name -> restateCount(name, Difference.VERSION_TYPE));
      ifPresent(given.routeColumn(), this::restateRoute);
      ifPresent(given.payloadColumn(), this::restatePayload);
    }
  }

  private void findBySpelling(String name) {
    if (columns.containsKey(name)) {
      return;
    }
    columns.keySet().stream()
        .filter(column -> column.replace("_", "").equalsIgnoreCase(name.replace("_", "")))
        .findFirst()
        .map(columns::get)
        .ifPresent(
            found -> restate(Difference.COLUMN_SPELLING, name, found.schema(), found.value()));
  }

  private void keepNull(String name) {
    Schema schema = columns.get(name).schema();
    if (columns.get(name).value() == null && schema.defaultValue() != null) {
      SchemaBuilder bare =
          schema.type() == Schema.Type.ARRAY
              ? SchemaBuilder.array(schema.valueSchema())
              : SchemaBuilder.type(schema.type());
      Schema withoutDefault = SchemaUtil.copySchemaBasics(schema, bare).optional().build();
      restate(Difference.NULL_WITH_DEFAULT, name, withoutDefault, null);
    }
  }

  private void restateDecimal(String name) {
    if (columns.get(name).value() instanceof Struct decimal) {
      long number =
          VariableScaleDecimal.toLogical(decimal).getDecimalValue().orElseThrow().longValue();
      restate(Difference.VARIABLE_DECIMAL, name, Schema.INT64_SCHEMA, number);
    }
  }

  private void allowOldOptionName() {
    if (given.is("table.fields.additional.error.on.missing", "false")
        && !given.placed("header", "envelope", "partition").allMatch(columns::containsKey)) {
      differences.add(Difference.OLD_OPTION_NAME);
      options.put("table.field.additional.missing", "ignore");
    }
  }

  private void restateTime(String name, SchemaAndValue column) {
    Schema millis = Timestamp.builder().optional().build();
    Object value = column.value();
    String type = column.schema().name();
    if (type == null) {
      // Outside this range both routers fail.
      if (value instanceof Long count && count >= 1e11 && count <= 1e14) {
        restate(Difference.TIME_TYPE, name, millis, count);
      }
    } else if (!List.of(
            Timestamp.SCHEMA_NAME, MicroTimestamp.SCHEMA_NAME, NanoTimestamp.SCHEMA_NAME)
        .contains(type)) {
      restate(Difference.TIME_TYPE, name, millis, value == null ? null : millis(value));
    }
    if (type != null
        && columns.get(name).value() instanceof Long count
        && (count < 0 || count == ColumnType.INFINITY)) {
      restate(Difference.TIME_OUT_OF_RANGE, name, millis, null);
    }
    if (columns.get(name).schema().name() != null
        && columns.get(name).value() instanceof Long count) {
      Instant time = exactTime(type, value, count);
      if (time.isAfter(Instant.now().plus(Duration.ofHours(1)))) {
        timeAhead = DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time.atOffset(ZoneOffset.UTC));
        restate(Difference.TIME_AHEAD, name, millis, null);
      }
    }
  }

  /** With {@code count} as Debezium's router is given it. */
  private static Instant exactTime(String type, Object value, long count) {
    if (value instanceof String text) {
      return OffsetDateTime.parse(text).toInstant();
    }
    if (MicroTimestamp.SCHEMA_NAME.equals(type)) {
      return Instant.EPOCH.plus(count, ChronoUnit.MICROS);
    }
    return NanoTimestamp.SCHEMA_NAME.equals(type)
        ? Instant.EPOCH.plusNanos(count)
        : Instant.ofEpochMilli(count);
  }

  private static long millis(Object time) {
    if (time instanceof Date date) {
      return date.toInstant().toEpochMilli();
    }
    return time.toString().endsWith("infinity")
        ? ColumnType.INFINITY
        : OffsetDateTime.parse(time.toString()).toInstant().toEpochMilli();
  }

  /** Debezium reads 32-bit integers only. A value beyond them fails both routers. */
  private void restateCount(String name, Difference difference) {
    SchemaAndValue column = columns.get(name);
    if (column == null || column.schema().type() == Schema.Type.INT32) {
      return;
    }
    Number count = (Number) column.value();
    if (count == null || count.longValue() == count.intValue()) {
      restate(
          difference, name, Schema.OPTIONAL_INT32_SCHEMA, count == null ? null : count.intValue());
    }
  }

  private void refuseNegative(SchemaAndValue partition) {
    if (partition.value() instanceof Integer number && number < 0) {
      dictate(Difference.NEGATIVE_PARTITION, Outcome.FAILED);
    }
  }

  private void restateRoute(SchemaAndValue route) {
    if (route.value() instanceof Number number) {
      restate(Difference.ROUTE_TYPE, given.routeColumn(), Schema.STRING_SCHEMA, number.toString());
    }
  }

  private void restatePayload(SchemaAndValue payload) {
    if ("__debezium_unavailable_value".equals(payload.value())) {
      dictate(Difference.UNAVAILABLE_PAYLOAD, Outcome.FAILED);
    } else if (payload.value() instanceof String text) {
      if (given.is("table.expand.json.payload", "true")) {
        expand(payload.schema(), text);
      }
    } else if (payload.schema().type() == Schema.Type.BYTES
        && payload.value() != null
        && Wire.bytes(payload.value()).length == 0
        && given.is("route.tombstone.on.empty.payload", "true")) {
      restate(Difference.EMPTY_BINARY, given.payloadColumn(), Schema.OPTIONAL_BYTES_SCHEMA, null);
    }
  }

  private void expand(Schema schema, String text) {
    String json = text.replaceFirst("^\ufeff?[ \t\r\n]*", "");
    JsonTree tree = json.startsWith("{") || json.startsWith("[") ? JsonTree.read(json) : null;
    if (tree == null) {
      return;
    }
    if (tree.textFollows()) {
      differences.add(Difference.TRAILING_TEXT);
      options.put("table.expand.json.payload", "false");
      return;
    }
    if (!json.equals(text)) {
      restate(Difference.LEADING_SPACE, given.payloadColumn(), schema, json);
    }
    var model = new ExpansionModel(tree.root(), given);
    differences.addAll(model.traits);
    expanded = model.expanded;
    debeziumExpands = HARMLESS.containsAll(model.traits);
    if (model.traits.contains(Difference.KEY_COLLISION)) {
      dictated = Outcome.FAILED;
    }
    if (model.traits.contains(Difference.KEPT_NULL)) {
      options.put(Options.NULLS, "optional_bytes");
    }
    if (model.traits.contains(Difference.KEPT_EMPTY_ARRAY)) {
      options.put(Options.EMPTY_ARRAYS, "optional_string");
    }
    if (!debeziumExpands) {
      columns.put(given.payloadColumn(), new SchemaAndValue(schema, "{}"));
    }
  }

  private void ifPresent(String name, Consumer<SchemaAndValue> action) {
    if (columns.containsKey(name)) {
      action.accept(columns.get(name));
    }
  }

  private void restate(Difference difference, String column, Schema schema, Object value) {
    differences.add(difference);
    columns.put(column, new SchemaAndValue(schema, value));
  }

  private void dictate(Difference difference, Outcome outcome) {
    differences.add(difference);
    dictated = outcome;
  }
}
