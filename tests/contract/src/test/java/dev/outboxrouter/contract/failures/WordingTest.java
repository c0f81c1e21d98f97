package dev.outboxrouter.contract.failures;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import ch.qos.logback.classic.Level;
import dev.outboxrouter.contract.support.BadRow;
import dev.outboxrouter.contract.support.Captured;
import dev.outboxrouter.contract.support.Logs;
import dev.outboxrouter.contract.support.Resources;
import dev.outboxrouter.contract.support.Routers;
import dev.outboxrouter.contract.support.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;

/**
 * Pins every error and warning that options or records can cause. After a deliberate change, review
 * {@code target/messages.txt} and copy it over {@code src/test/resources/messages.txt}.
 */
class WordingTest {
  private static final String EXPAND = "table.expand.json.payload=true";
  private static final String PLACE = "table.fields.additional.placement=";
  private static final String MESSAGES = "route.message.prefix=outbox";

  /** Ends each failure for a bad row, and stands in the file as an ellipsis. */
  private static final String WAY_ON =
      "The row is already in the database's log, so changing it does not help. To go on, set"
          + " route.dead.letter.topic and restart the task, then insert a repaired row.";

  private final List<String> transcript = new ArrayList<>();

  @Test
  void messagesKeepTheirWording() throws IOException {
    options();
    patterns();
    tables();
    badRows();
    cloudEvents();
    warnings();
    note("use after close", () -> Routers.PLUGIN.newRouter().apply(Row.order().insert()));

    Files.write(Routers.ROOT.resolve("tests/contract/target/messages.txt"), transcript);
    assertThat(transcript).containsExactlyElementsOf(Resources.lines("messages.txt"));
  }

  private void options() {
    Stream.of(
            "value.format=xml",
            "value.format=avro",
            "route.by.field=",
            "collection.field.event.id=_id",
            "route.dead.letter.topic=dead letters",
            "cloudevents.source=my shop",
            "table.expand.json.paylod=true",
            "table.name=outbox",
            "route.max.message.bytes=1 MB",
            "route.topic.replacement=out box",
            PLACE + "type",
            PLACE + "type:headr",
            PLACE + "meta:headers:name",
            PLACE + "type:envelope:payload",
            "route.topic.replacement=a\\",
            "route.topic.replacement=${name",
            "route.topic.replacement=$name",
            "route.topic.replacement=${name}",
            "route.topic.replacement=$2")
        .forEach(this::configure);
    configure("value.format=json", EXPAND);
    configure("value.format=bytes", PLACE + "type:envelope");
    configure("cloudevents.mode=binary", PLACE + "type:envelope");
  }

  private void patterns() {
    Stream.of(
            """
            ( ) [a * a{2,1} (?<1>a) (?#a) [z-a] \\y \\b (?m)a [a&&b] [\\v-z] \\p{IsGreek} \\p{\\QL\\E}
            (?i)\\p{Lower} (a*)* (?=(a)) (a)++ (?:(a)b)+ (?:a(b)+)+ (?<=a+) \\1(a) (?i)(a)\\1
            (?:\\p{L}{1000}){1000}
            """
                .strip()
                .split("\\s+"))
        .forEach(pattern -> configure("route.topic.regex=" + pattern));
    note("a deeply nested regex", () -> Routers.ours("route.topic.regex=" + "(".repeat(99)));
    note("a very long regex", () -> Routers.ours("route.topic.regex=" + "a".repeat(10_001)));
  }

  private void tables() {
    Row alike =
        Row.order().without("aggregateid").with("aggregate_id", "a").with("AggregateId", "b");
    Schema mongo =
        SchemaBuilder.struct()
            .name("app.shop.outbox.Envelope")
            .field("after", Schema.STRING_SCHEMA)
            .build();
    Schema stripped = SchemaBuilder.struct().name("app.shop.outbox.Envelope").build();
    route("another table", Captured.record("pg-two-tables:1"));
    route("columns spelled alike", alike.insert());
    route("no type column", Row.order().without("type").insert(), "cloudevents.mode=binary");
    route(
        "a date as the time",
        Captured.record("pg-time-adaptive:1"),
        "table.field.event.timestamp=t_date");
    route("text as the partition", Row.order().insert(), PLACE + "type:partition");
    route("a fatal update", Row.order().change("u"), "table.op.invalid.behavior=fatal");
    route("a MongoDB record", valued(mongo, new Struct(mongo).put("after", "{}")));
    route("an envelope without a row", valued(stripped, new Struct(stripped)));
    route("a flat row without a schema", valued(null, Map.of()), "table.input.format=row");
    route("an encoded logical message", encodedMessage(), MESSAGES);
  }

  private void badRows() {
    for (BadRow row : BadRow.values()) {
      route(row.reason(), row.record(), row.options());
    }
    route(
        "a bad row without an id",
        Row.order().with("id", null).with("aggregatetype", null).insert());
    route(
        "a NULL column in the topic",
        Row.order().with("type", null).insert(),
        "route.topic.replacement=${column:type}");
    route(
        "too much backtracking",
        Row.order().with("aggregatetype", "a".repeat(200)).insert(),
        "route.topic.regex=(?<routedByValue>a|aa)+\\1b");
    route(
        "a partition that the topic lacks",
        Row.order().with("p", 7).insert(),
        PLACE + "p:partition",
        "route.partition.count=3");
    route(
        "a time ahead",
        Row.order().with("at", "2999-01-01T00:00:00Z").insert(),
        "table.field.event.timestamp=at");
    route("a large message", Row.withPayload("x".repeat(1 << 20)));
    route("a number as a string", Row.withPayload("[1e400]"), EXPAND);
    route(
        "a content type that is no media type",
        cloudEvent("'datacontenttype':'xyz'"),
        "cloudevents.mode=binary");
    route("text that is no time", Row.order().insert(), "table.field.event.timestamp=type");
    route("a payload that is not UTF-8", Row.withPayload(new byte[] {-1}), "value.format=json");
    route("headers that are not JSON", Row.order().insert(), PLACE + "type:headers");
    route(
        "headers that are not UTF-8",
        Row.order().with("meta", new byte[] {-1}).insert(),
        PLACE + "meta:headers");
    route("a message that is no object", Captured.message("[]"), MESSAGES);
    route("a message that lacks a member", Captured.message("{\"id\":\"e1\"}"), MESSAGES);
    route(
        "a message with members spelled alike",
        Captured.message("{\"aggregate_type\":1,\"aggregateType\":2}"),
        MESSAGES);
    SourceRecord binary = Captured.message("");
    ((Struct) binary.value()).getStruct("message").put("content", new byte[] {-1});
    route("a message that is not UTF-8", binary, MESSAGES);
  }

  private void cloudEvents() {
    Stream.of(
            "'specversion':'0.3'",
            "'id':null",
            "'id':''",
            "'id':7",
            "'subject':'\\n'",
            "'source':'a b'",
            "'dataschema':'/relative'",
            "'time':'yesterday'",
            "'Tenant':'t'",
            "'tenant':{}",
            "'data':1,'data_base64':'AA=='",
            "'data_base64':'*'",
            "'datacontenttype':'text/plain','data':1",
            "'datacontenttype':'application/cloudevents+json'")
        .forEach(
            members ->
                route(
                    "a CloudEvent with " + members,
                    cloudEvent(members),
                    "cloudevents.mode=binary"));
    route(
        "text data as JSON",
        cloudEvent("'datacontenttype':'text/plain','data':'a'"),
        "cloudevents.mode=binary",
        "value.format=json");
    route(
        "wrapping a NULL type", Row.order().with("type", null).insert(), "cloudevents.mode=binary");
  }

  private void warnings() {
    route("a dead letter", BadRow.NULL_ROUTE.record(), BadRow.NULL_ROUTE.optionsWithDeadLetters());
    route("expanding other text", Row.withPayload("{\"a\":"), EXPAND);
    route("expanding a scalar", Row.withPayload("42"), EXPAND);
    route("expanding bytes", Row.withPayload(new byte[] {1}), EXPAND);
    try (var router = Routers.ours()) {
      note(
          "many updates",
          () ->
              Stream.generate(() -> Row.order().change("u")).limit(99).map(router::apply).toList());
    }
  }

  private void configure(String... options) {
    note(String.join(" and ", options), () -> Routers.route(Row.order().insert(), options));
  }

  private void route(String title, SourceRecord record, String... options) {
    route(title, record, Routers.options(options));
  }

  private void route(String title, SourceRecord record, Map<String, String> options) {
    try (var router = Routers.ours(options)) {
      note(title, () -> router.apply(record));
    }
  }

  private void note(String title, Supplier<?> action) {
    transcript.add("# " + title);
    try (var logs = new Logs()) {
      Throwable failure = catchThrowable(action::get);
      logs.at(Level.WARN).stream().distinct().forEach(line -> transcript.add("WARN " + line));
      if (failure != null) {
        transcript.add(
            failure.getClass().getSimpleName()
                + ": "
                + failure.getMessage().replace(WAY_ON, "[...]"));
      }
    }
  }

  private static SourceRecord cloudEvent(String members) {
    String event = "{'specversion':'1.0','id':'c1','source':'/s','type':'T'," + members + "}";
    return Row.withPayload(event.replace('\'', '"'));
  }

  /** What the connector emits under {@code binary.handling.mode=base64}. */
  private static SourceRecord encodedMessage() {
    Schema message =
        SchemaBuilder.struct()
            .field("prefix", Schema.STRING_SCHEMA)
            .field("content", Schema.STRING_SCHEMA)
            .build();
    Struct source = ((Struct) Captured.message("").value()).getStruct("source");
    Schema value =
        SchemaBuilder.struct()
            .name("io.debezium.connector.postgresql.MessageValue")
            .field("source", source.schema())
            .field("message", message)
            .build();
    return valued(
        value,
        new Struct(value)
            .put("source", source)
            .put("message", new Struct(message).put("prefix", "outbox").put("content", "e30=")));
  }

  private static SourceRecord valued(Schema schema, Object value) {
    return new SourceRecord(Map.of(), Map.of("lsn", 42L), Row.TOPIC, schema, value);
  }
}
