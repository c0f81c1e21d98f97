package dev.outboxrouter.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.outboxrouter.testbed.Message;
import dev.outboxrouter.testbed.Wait;
import java.io.IOException;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

/** Without a dead-letter topic, the stream stops in front of a bad row and loses nothing. */
class BadRowTest extends OnSharedBed {
  private static final String PAYLOAD = "{\"card\": \"confidential\"}";

  @Test
  void aNullRouteFailsTheTaskInFrontOfTheRow() throws IOException, SQLException {
    assertThat(failAndRecover("null_route", null))
        .contains("DataException", "event-bad", "aggregatetype", "route.dead.letter.topic");
  }

  @Test
  void anIllegalTopicFailsTheTaskInFrontOfTheRow() throws IOException, SQLException {
    assertThat(failAndRecover("illegal_topic", "Sales Order"))
        .contains("Outbox event 'event-bad' has an illegal topic", "route.dead.letter.topic");
    assertThat(BED.worker().log().lines().filter(line -> line.contains("[illegal_topic|")))
        .anyMatch(
            line ->
                line.contains(" WARN ")
                    && line.contains("event-bad")
                    && line.contains("illegal_topic.Sales Order"));
  }

  /** Returns the stack trace of the failed task. */
  private static String failAndRecover(String name, String badRoute)
      throws IOException, SQLException {
    try (var outbox = new Outbox(name, api)) {
      outbox.setting("value.converter", "dev.outboxrouter.OutboxConverter").start();
      outbox.insert("event-before", "Order", PAYLOAD);
      JsonNode offset =
          Wait.until(
              "the first event's offset",
              () -> api.offset(name),
              committed -> committed.path("messageType").asText().equals("INSERT"));
      outbox.insert("event-bad", badRoute, PAYLOAD);
      outbox.insert("event-after", "Order", PAYLOAD);

      String trace = api.awaitFailure(name);
      assertThat(trace + BED.worker().log()).doesNotContain("confidential", "key-event-bad");
      assertThat(api.offset(name)).isEqualTo(offset);
      assertThat(topics.read(outbox.topic("Order")))
          .extracting(Message::key)
          .containsExactly("key-event-before");

      // The new task must meet the bad row again, or the slot has moved on without it.
      outbox.option("route.dead.letter.topic", outbox.topic("dead")).reconfigure();
      assertThat(topics.await(outbox.topic("dead"), 1))
          .extracting(Message::key)
          .containsExactly("key-event-bad");
      assertThat(topics.await(outbox.topic("Order"), 2))
          .extracting(Message::key)
          .containsExactly("key-event-before", "key-event-after");
      return trace;
    }
  }
}
