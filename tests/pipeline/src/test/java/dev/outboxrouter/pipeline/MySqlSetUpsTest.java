package dev.outboxrouter.pipeline;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxrouter.testbed.Database;
import dev.outboxrouter.testbed.Installed;
import dev.outboxrouter.testbed.Json;
import dev.outboxrouter.testbed.Message;
import dev.outboxrouter.testbed.TestBed;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The files in {@code connector-config/mysql}, one after the other on their one table. */
class MySqlSetUpsTest extends OnSharedBed {
  private static final String NO_MYSQL =
      "The MySQL set-ups (expanded, structured and binary CloudEvents) were NOT TESTED:"
          + " put MySQL 8's mysqld, or micromamba to install it, on the PATH.";
  private static final String STRUCTURED = "application/cloudevents+json";
  private static final String CREATED_AT = "2026-07-30T08:45:35.263905Z";
  private static final String TIME = "2026-07-30T10:45:35.263905540+02:00";

  private static final String PROFILE =
      """
      {"id": 4, "name": "山田 \\"Zoë\\" 😀\\n", "score": 4.5, "visits": 5000000000, "active": true,
       "tags": ["a", "b"], "address": {"city": "Köln"}, "devices": [{"os": "x"}, {"os": "y"}]}""";
  private static final String SPARSE = "{\"nickname\": null, \"roles\": [], \"id\": 4}";

  private static Database shop;

  @BeforeAll
  static void createTable() throws IOException, SQLException {
    shop = Installed.orSkip(BED.mySqlShop(), NO_MYSQL);
    shop.execute(TestBed.connectorConfigFile("mysql/cloudevents.sql"));
  }

  @Test
  void expandedEventsEqualDebeziumsByteForByte() throws IOException, SQLException {
    String ourFile = TestBed.connectorConfigFile("mysql/cloudevents-expanded.json");
    // Under another name, so that it starts from no offset and no schema history.
    String theirFile =
        ourFile.replace(OUR_ROUTER, DEBEZIUM_ROUTER).replace("outbox-expanded", "outbox-debezium");
    List<String> events = List.of(event(PROFILE), event(PROFILE), event("[1, 2]"), event(SPARSE));
    List<Message> ours = publish(ourFile, "User", events);
    List<Message> theirs = publish(theirFile, "User", events);

    for (int i = 0; i < 3; i++) {
      assertThat(ours.get(i).json()).isEqualTo(Json.parse(events.get(i)));
      assertThat(wireForm(ours.get(i))).isEqualTo(wireForm(theirs.get(i)));
    }
    assertThat(ours.get(1).headers())
        .containsExactly(
            entry("id", "row-1"),
            entry("eventType", "USER_UPDATED"),
            entry("eventTime", CREATED_AT),
            entry("content-type", STRUCTURED));
    assertThat(ours.get(3).json().get("data")).isEqualTo(Json.parse(SPARSE));
    assertThat(theirs.get(3).json().get("data")).isEqualTo(Json.parse("{\"id\": 4}"));
  }

  @Test
  void structuredModeNeedsNoSecondTransform() throws IOException, SQLException {
    List<String> events = List.of(event(PROFILE), event(SPARSE));
    String file = TestBed.connectorConfigFile("mysql/cloudevents-structured.json");
    List<Message> messages = publish(file, "Account", events);

    for (int i = 0; i < events.size(); i++) {
      assertThat(messages.get(i).json()).isEqualTo(Json.parse(events.get(i)));
      assertThat(messages.get(i).headers())
          .isEqualTo(Map.of("id", "row-" + i, "eventTime", CREATED_AT, "content-type", STRUCTURED));
    }
    assertThat(topics.await("__debezium-heartbeat.outbox-structured", 1).get(0).headers())
        .doesNotContainKey("content-type");
  }

  @Test
  void binaryModeCarriesJsonBytesAndHeartbeats() throws IOException, SQLException {
    String picture = event("image/png", "\"data_base64\": \"AP8Qwyg=\"");
    String file = TestBed.connectorConfigFile("mysql/cloudevents-binary.json");
    List<Message> messages = publish(file, "Avatar", List.of(event(PROFILE), picture));

    assertThat(messages.get(0).json()).isEqualTo(Json.parse(PROFILE));
    assertThat(messages.get(0).headers()).containsEntry("content-type", "application/json");
    assertThat(messages.get(1).raw().value()).asHexString().isEqualTo("00FF10C328");
    assertThat(messages.get(1).headers())
        .containsOnly(
            entry("id", "row-1"),
            entry("eventTime", CREATED_AT),
            entry("ce_specversion", "1.0"),
            entry("ce_id", "event-7"),
            entry("ce_source", "/users"),
            entry("ce_type", "USER_UPDATED"),
            entry("ce_time", TIME),
            entry("ce_tenant", "t7"),
            entry("content-type", "image/png"));
    Message heartbeat = topics.await("__debezium-heartbeat.outbox-binary", 1).get(0);
    assertThat(heartbeat.json().path("ts_ms").asLong()).isPositive();
    assertThat(heartbeat.headers()).doesNotContainKey("ce_id");
  }

  private static String event(String data) {
    return event("application/json", "\"data\": " + data);
  }

  private static String event(String contentType, String dataMember) {
    return """
        {"specversion": "1.0", "id": "event-7", "source": "/users", "type": "USER_UPDATED",
         "time": "%s", "tenant": "t7", "datacontenttype": "%s", %s}"""
        .formatted(TIME, contentType, dataMember);
  }

  /**
   * Runs a connector over these events and returns their messages. The snapshot reads the first,
   * the binary log brings the others, and before each of those the table is emptied.
   */
  private static List<Message> publish(String connectorJson, String aggregate, List<String> events)
      throws SQLException {
    String topic = "outbox.event." + aggregate;
    int earlier = (int) topics.size(topic);
    replaceRow(0, aggregate, events.get(0));
    String connector = api.create(connectorJson);
    api.awaitRunning(connector);
    topics.await(topic, earlier + 1);
    for (int i = 1; i < events.size(); i++) {
      replaceRow(i, aggregate, events.get(i));
    }
    topics.await(topic, earlier + events.size());
    topics.await("__debezium-heartbeat." + connector, 1);
    api.stop(connector);
    api.delete(connector);

    List<Message> messages = topics.read(topic).stream().skip(earlier).toList();
    assertThat(messages)
        .hasSameSizeAs(events)
        .allSatisfy(message -> assertThat(message.key()).isEqualTo("4"));
    return messages;
  }

  private static void replaceRow(int number, String aggregate, String event) throws SQLException {
    shop.execute("DELETE FROM outbox_events");
    shop.query(
        "INSERT INTO outbox_events VALUES (?, ?, '4', 'USER_UPDATED', ?, '2026-07-30 08:45:35.263905', DEFAULT)",
        "row-" + number,
        aggregate,
        event);
  }

  private static List<Object> wireForm(Message message) {
    return List.of(
        ByteBuffer.wrap(message.raw().key()),
        ByteBuffer.wrap(message.raw().value()),
        List.copyOf(message.headers().entrySet()));
  }
}
