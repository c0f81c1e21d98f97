package dev.outboxrouter.bench;

import static dev.outboxrouter.traffic.Payloads.FLAT_200B;
import static dev.outboxrouter.traffic.Payloads.NUMBERS_10K;
import static dev.outboxrouter.traffic.Payloads.ORDER_1K;
import static dev.outboxrouter.traffic.Payloads.ORDER_1M;
import static dev.outboxrouter.traffic.Payloads.SHAPES_1K;
import static dev.outboxrouter.traffic.Payloads.TEXT_10K;
import static dev.outboxrouter.traffic.Transform.debeziumRouter;
import static dev.outboxrouter.traffic.Transform.outboxRouter;

import dev.outboxrouter.traffic.Column;
import dev.outboxrouter.traffic.OutboxTable;
import dev.outboxrouter.traffic.Payloads;
import dev.outboxrouter.traffic.Transform;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Everything that the benchmark compares. */
final class Rows {
  private static final String PLACEMENT = "table.fields.additional.placement";
  private static final Feed ORDERS = Feed.inserts(ORDER_1K);

  /** Debezium's router drops nulls and empty arrays unless told to keep them, as ours does. */
  private static final Map<String, String> EXPANSION =
      Map.of(
          Transform.EXPAND,
          "true",
          "table.json.payload.null.behavior",
          "optional_bytes",
          "table.json.payload.empty.array.behavior",
          "optional_string");

  private Rows() {}

  static List<Row> all() {
    return Stream.of(
            routing(),
            Stream.of(Column.MILLIS, Column.MICROS, Column.NANOS).map(Rows::time),
            Stream.of(Column.ZONED, Column.ISO, Column.CONNECT, Column.BIGINT).map(Rows::newTime),
            Stream.of(Payloads.values()).map(kind -> expand("expand/", kind, Conversion.NONE)),
            Stream.of(ORDER_1K, SHAPES_1K, NUMBERS_10K, TEXT_10K)
                .map(kind -> expand("expand-convert/", kind, Conversion.JSON)),
            Stream.of(ORDER_1K, ORDER_1M, SHAPES_1K, NUMBERS_10K, TEXT_10K).map(Rows::exactJson),
            Stream.of(alike("stored-text/order-1k", ORDERS, Conversion.STRING, Map.of())),
            Stream.of("structured", "binary").map(Rows::cloudEvents),
            Stream.of(logicalMessage()))
        .flatMap(Function.identity())
        .toList();
  }

  /** The distinct workloads. One that several rows share is measured once. */
  static List<Workload> workloads(List<Row> rows) {
    return rows.stream().flatMap(row -> Stream.of(row.debezium(), row.ours())).distinct().toList();
  }

  private static Stream<Row> routing() {
    return Stream.of(
        route("1-topic", Feed.inserts(FLAT_200B).withRoutes(1), Map.of()),
        route("5-topics", ORDERS, Map.of()),
        route("10000-topics", ORDERS.withRoutes(10_000), Map.of()),
        route(
            "regex-10000-topics",
            ORDERS.withRoutes(10_000),
            Map.of(
                "route.topic.regex", "(?<domain>[a-z]+)_(\\w+)",
                "route.topic.replacement", "${domain}.$2.events")),
        route(
            "headers-partition",
            Feed.inserts(ORDER_1K, Column.SHARD),
            Map.of(PLACEMENT, "type:header:eventType,aggregateid:header,shard:partition")),
        route("envelope", ORDERS, Map.of(PLACEMENT, "type:envelope:eventType,id:envelope")),
        tracing(),
        route("dropped-delete", ORDERS.as(Feed.Change.DELETE), Map.of()));
  }

  private static Row route(String name, Feed feed, Map<String, String> options) {
    return alike("route/" + name, feed, Conversion.NONE, options);
  }

  private static Row tracing() {
    Feed feed = Feed.inserts(ORDER_1K, Column.TRACINGSPANCONTEXT);
    Transform copyColumn = debeziumRouter(Map.of(PLACEMENT, "tracingspancontext:header"));
    return new Row(
        "route/tracing-column",
        new Workload(feed, Conversion.NONE, copyColumn),
        new Workload(feed, Conversion.NONE, outboxRouter(Map.of())),
        "copies the column to a header, unparsed");
  }

  private static Row time(Column column) {
    return alike(
        "time/" + column.label(),
        Feed.inserts(ORDER_1K, column),
        Conversion.NONE,
        Map.of("table.field.event.timestamp", column.label()));
  }

  private static Row newTime(Column column) {
    Row row = time(column);
    return new Row(
        row.name(), time(Column.MICROS).debezium(), row.ours(), "fails on this type; reads micros");
  }

  private static Row expand(String group, Payloads kind, Conversion conversion) {
    return alike(group + kind.label(), Feed.inserts(kind), conversion, EXPANSION);
  }

  private static Row exactJson(Payloads kind) {
    Feed feed = Feed.inserts(kind);
    return new Row(
        "json/" + kind.label(),
        new Workload(feed, Conversion.JSON, debeziumRouter(EXPANSION)),
        new Workload(feed, Conversion.STRING, outboxRouter(Map.of("value.format", "json"))),
        "expansion, JsonConverter");
  }

  private static Row cloudEvents(String mode) {
    String metadata = "source,op,transaction";
    var copyMetadata =
        new Transform(
            "org.apache.kafka.connect.transforms.HeaderFrom$Value",
            Map.of("fields", metadata, "headers", metadata, "operation", "copy"));
    var options = new HashMap<>(EXPANSION);
    options.put(PLACEMENT, "type:header");
    return new Row(
        "cloudevents/" + mode,
        new Workload(
            ORDERS, Conversion.CLOUDEVENTS_AND_HEADERS, copyMetadata, debeziumRouter(options)),
        new Workload(
            ORDERS, Conversion.STRING_AND_HEADERS, outboxRouter(Map.of("cloudevents.mode", mode))),
        "HeaderFrom, expansion, CloudEventsConverter");
  }

  private static Row logicalMessage() {
    Feed feed = ORDERS.as(Feed.Change.LOGICAL_MESSAGE);
    var decode =
        new Transform(
            "io.debezium.connector.postgresql.transforms.DecodeLogicalDecodingMessageContent",
            Map.of("fields.null.include", "true"));
    Transform ours = outboxRouter(Map.of("route.message.prefix", OutboxTable.MESSAGE_PREFIX));
    return new Row(
        "logical-message/order-1k",
        new Workload(feed, Conversion.JSON, decode, debeziumRouter(Map.of())),
        new Workload(feed, Conversion.STRING, ours),
        "DecodeLogicalDecodingMessageContent, JsonConverter");
  }

  private static Row alike(
      String name, Feed feed, Conversion conversion, Map<String, String> options) {
    return new Row(
        name,
        new Workload(feed, conversion, debeziumRouter(options)),
        new Workload(feed, conversion, outboxRouter(options)),
        "");
  }
}
