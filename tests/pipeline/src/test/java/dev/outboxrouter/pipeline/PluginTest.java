package dev.outboxrouter.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.fasterxml.jackson.databind.JsonNode;
import dev.outboxrouter.testbed.Artifacts;
import dev.outboxrouter.testbed.ConnectApi;
import dev.outboxrouter.testbed.Message;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Map;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How a worker sees the plugin and its options. */
class PluginTest extends OnSharedBed {
  @Test
  void isListedWithItsVersion() {
    assertThat(api.get("/connector-plugins?connectorsOnly=false"))
        .filteredOn(plugin -> plugin.get("class").asText().equals(OUR_ROUTER))
        .extracting(plugin -> plugin.get("type").asText() + " " + plugin.get("version").asText())
        .containsExactly("transformation " + Artifacts.VERSION);
  }

  @Test
  void describesItsOptions() {
    JsonNode options = api.get("/connector-plugins/" + OUR_ROUTER + "/config");
    assertThat(options.findValuesAsText("name")).contains("route.by.field", "cloudevents.mode");
    assertThat(options.findValuesAsText("documentation")).noneMatch(String::isBlank);
  }

  @ParameterizedTest
  @CsvSource({
    "bad_choice, table.op.invalid.behavior, explode",
    "bad_regex, route.topic.regex, (unclosed",
    "bad_placement, table.fields.additional.placement, type:footer",
    "bad_dead_letter_topic, route.dead.letter.topic, a b"
  })
  void aBadOptionIsRefusedByName(String name, String option, String value)
      throws IOException, SQLException {
    assertRefused(name, Map.of(option, value));
  }

  @Test
  void aBadPairOfOptionsIsRefusedByBothNames() throws IOException, SQLException {
    assertRefused("bad_pair", Map.of("value.format", "json", "table.expand.json.payload", "true"));
  }

  /** Config providers have the same syntax, and the worker applies them first. */
  @Test
  void aColumnPlaceholderSurvivesTheConfigProviders() throws IOException, SQLException {
    try (var outbox = new Outbox("placeholder", api)) {
      outbox.option("route.topic.replacement", "placeholder.${column:type}").start();
      outbox.insert("e1", "Order", "{}");
      assertThat(topics.await(outbox.topic("OrderPlaced"), 1))
          .extracting(Message::key)
          .containsExactly("key-e1");
    }
  }

  /** Validation and submission both refuse these options, and name each of them. */
  private static void assertRefused(String name, Map<String, String> options)
      throws IOException, SQLException {
    var outbox = new Outbox(name, api);
    options.forEach(outbox::option);
    JsonNode verdicts = outbox.validate();
    assertThat(verdicts.findValues("errors").toString()).contains(options.keySet());

    var refusal =
        assertThatExceptionOfType(ConnectApi.Refusal.class)
            .isThrownBy(outbox::reconfigure)
            .actual();
    assertThat(api.get("/connectors")).extracting(JsonNode::asText).doesNotContain(name);
    if (!connectorBreaksEveryRefusal(verdicts)) {
      assertThat(refusal.status).isEqualTo(400);
      assertThat(refusal.getMessage()).contains(options.keySet());
    }
  }

  /**
   * Debezium 3.6.1 gives no verdict on one of its own settings. The worker trips over that while it
   * words a refusal and answers 500, whichever transform is at fault. 3.6.3 is free of it.
   */
  private static boolean connectorBreaksEveryRefusal(JsonNode verdicts) {
    return StreamSupport.stream(verdicts.spliterator(), false)
        .filter(verdict -> verdict.get("value").isNull())
        .map(verdict -> verdict.at("/definition/name").asText())
        .anyMatch("internal.legacy.snapshot.max.threads"::equals);
  }
}
