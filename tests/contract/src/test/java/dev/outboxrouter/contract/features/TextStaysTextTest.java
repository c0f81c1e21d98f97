package dev.outboxrouter.contract.features;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.outboxrouter.contract.support.Json;
import dev.outboxrouter.contract.support.Routers;
import dev.outboxrouter.contract.support.Row;
import dev.outboxrouter.contract.support.Wire;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.storage.StringConverter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** No column can break out of the JSON, header or topic that it is written into. */
class TextStaysTextTest {
  static Stream<String> texts() {
    return Stream.of(
        "\",\"admin\":true,\"x\":\"",
        "back\\slash\\",
        "\\u0041",
        "$1 $0 ${routedByValue} ${column:id} \\$",
        "line\nfeed\r\ttab\0\u001f\u007f",
        "\u2028 é 山田 😀");
  }

  @ParameterizedTest(name = "text {index}")
  @MethodSource("texts")
  void inAJsonEnvelope(String text) {
    SourceRecord event =
        Routers.route(
            Row.order().with("type", text).insert(),
            "value.format=json",
            "table.fields.additional.placement=type:envelope");

    assertThat(asConsumed(event))
        .isEqualTo(((ObjectNode) Json.parse("{\"payload\":{\"a\":1}}")).put("type", text));
  }

  @ParameterizedTest(name = "text {index}")
  @MethodSource("texts")
  void inADeadLetter(String text) {
    SourceRecord letter =
        Routers.route(
            Row.order().with("aggregatetype", null).with("payload", text).with(text, 1).insert(),
            "route.dead.letter.topic=dead");

    assertThat(asConsumed(letter).get("payload").textValue()).isEqualTo(text);
    assertThat(asConsumed(letter).get(text).intValue()).isEqualTo(1);
  }

  @ParameterizedTest(name = "text {index}")
  @MethodSource("texts")
  void inHeaders(String text) {
    String meta = Json.MAPPER.createObjectNode().put("note", text).toString();
    SourceRecord event =
        Routers.route(
            Row.order().with("id", text).with("type", text).with("meta", meta).insert(),
            "table.fields.additional.placement=type:header,meta:headers");

    assertThat(List.of("id", "type", "note"))
        .allSatisfy(name -> assertThat(event.headers().lastWithName(name).value()).isEqualTo(text));
  }

  @ParameterizedTest(name = "text {index}")
  @MethodSource("texts")
  void inTheTopic(String text) {
    SourceRecord event =
        Routers.route(
            Row.order().with("aggregatetype", text).with("type", text).insert(),
            "route.topic.regex=(?s)(.*)",
            "route.topic.replacement=$1.${column:type}");

    assertThat(event.topic()).isEqualTo(text + "." + text);
  }

  @ParameterizedTest(name = "text {index}")
  @MethodSource("texts")
  void inCloudEventAttributes(String text) {
    SourceRecord insert = Row.order().with("type", text).insert();

    assertThat(
            asConsumed(Routers.route(insert, "cloudevents.mode=structured"))
                .get("type")
                .textValue())
        .isEqualTo(text);
    assertThat(Wire.headers(Routers.route(insert, "cloudevents.mode=binary"), "ce_type"))
        .containsExactly(text);
  }

  @Test
  void anEscapedLoneSurrogateIsJsonInEveryMode() {
    String payload = "{\"s\":\"cut \\ud83d\"}";
    for (String option :
        List.of("value.format=json", "cloudevents.mode=binary", "cloudevents.mode=structured")) {
      assertThat((String) Routers.route(Row.withPayload(payload), option).value())
          .contains(payload);
    }
  }

  private static JsonNode asConsumed(SourceRecord event) {
    return Json.parse(new String(Wire.consumed(event, new StringConverter()).value(), UTF_8));
  }
}
