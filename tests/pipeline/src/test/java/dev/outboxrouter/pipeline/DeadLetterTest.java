package dev.outboxrouter.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.outboxrouter.testbed.Json;
import dev.outboxrouter.testbed.Message;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeadLetterTest extends OnSharedBed {
  private static final String PAYLOAD = "{\"name\": \"Zoë \\\"山田\\\"\", \"prices\": [10.5, 10.75]}";

  @ParameterizedTest(name = "{1}")
  @Execution(ExecutionMode.CONCURRENT)
  @CsvSource({
    "dead_json, org.apache.kafka.connect.json.JsonConverter, table.expand.json.payload, true",
    "dead_ours, dev.outboxrouter.OutboxConverter, value.format, json",
    "dead_bytes, org.apache.kafka.connect.converters.ByteArrayConverter, value.format, bytes"
  })
  void theStreamGoesOnAndADeadLetterCanBeRepaired(
      String name, String converter, String option, String value) throws IOException, SQLException {
    try (var outbox = new Outbox(name, api)) {
      outbox
          .setting("value.converter", converter)
          .setting("value.converter.schemas.enable", "false")
          .option(option, value)
          .option("route.dead.letter.topic", outbox.topic("dead"))
          .start();
      outbox.insert("before", "Order", PAYLOAD);
      outbox.insert("no-route", null, PAYLOAD);
      outbox.insert("bad-topic", "Sales Order", PAYLOAD);
      outbox.insert("after", "Order", PAYLOAD);
      outbox.database.execute("DELETE FROM outbox");

      assertThat(topics.await(outbox.topic("Order"), 2))
          .extracting(Message::key)
          .containsExactly("key-before", "key-after");
      List<Message> letters = topics.await(outbox.topic("dead"), 2);
      assertThat(letters)
          .extracting(letter -> letter.headers().get("outbox.error.reason"))
          .containsExactly("null_route", "illegal_topic");
      assertThat(letters.get(0).key()).isEqualTo("key-no-route");
      assertThat(letters.get(0).headers())
          .containsEntry("id", "no-route")
          .containsEntry("outbox.source.topic", outbox.topic("public.outbox"))
          .hasEntrySatisfying(
              "outbox.error.message", message -> assertThat(message).contains("aggregatetype"));

      for (Message letter : letters) {
        outbox.database.query(
            "INSERT INTO outbox SELECT * FROM json_populate_record(NULL::outbox, ?)",
            row(letter).put("aggregatetype", "Order").toString());
      }
      List<Message> events = topics.await(outbox.topic("Order"), 4);
      assertThat(events)
          .extracting(event -> event.headers().get("id") + " " + event.key())
          .endsWith("no-route key-no-route", "bad-topic key-bad-topic");
      assertThat(events).extracting(Message::json).containsOnly(Json.parse(PAYLOAD));
    }
  }

  private static ObjectNode row(Message letter) {
    JsonNode value = letter.json();
    // JsonConverter writes the row's text as a JSON string.
    return (ObjectNode) (value.isTextual() ? Json.parse(value.asText()) : value);
  }
}
