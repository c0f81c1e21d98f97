package dev.outboxrouter.contract.properties;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxrouter.contract.support.Dice;
import dev.outboxrouter.contract.support.JsonGenerator;
import dev.outboxrouter.contract.support.JsonTree;
import dev.outboxrouter.contract.support.Routers;
import dev.outboxrouter.contract.support.Row;
import dev.outboxrouter.contract.support.Wire;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The router takes for JSON exactly what a strict parser does, among texts that nearly are. */
class ExactJsonPropertyTest {
  private static final int PAYLOADS = Integer.getInteger("property.cases", 4_000);
  private static final List<String> DAMAGE =
      List.of(
          "",
          "",
          ",",
          ":",
          "\"",
          "\\",
          "{",
          "}",
          "[",
          "]",
          "0",
          "-",
          "+",
          ".",
          "e",
          " ",
          "\t",
          "\n",
          "\f",
          "\0",
          "\u001f",
          "\u007f",
          "\u00a0",
          "Ģ",
          "ś",
          "'",
          "/**/",
          "\\u12",
          "\\x",
          "NaN",
          "Infinity",
          "nul",
          "True");

  private final List<String> texts = nearlyJson();

  @ParameterizedTest(name = "binary column: {0}")
  @ValueSource(booleans = {false, true})
  void exactJsonKeepsJsonAndRefusesAllElse(boolean binary) {
    try (var router = Routers.ours("value.format=json", "route.dead.letter.topic=dead")) {
      for (String text : texts) {
        SourceRecord event = router.apply(Row.withPayload(binary ? text.getBytes(UTF_8) : text));
        if (JsonTree.isJson(text)) {
          assertThat(event.value()).isEqualTo(text);
        } else {
          assertThat(Wire.headers(event, "outbox.error.reason"))
              .as(text)
              .containsExactly("not_json");
        }
      }
    }
  }

  @Test
  void anEnvelopeHoldsThePayloadCharacterForCharacter() {
    try (var router =
        Routers.ours("value.format=json", "table.fields.additional.placement=type:envelope")) {
      for (String text : texts.stream().filter(JsonTree::isJson).toList()) {
        assertThat(router.apply(Row.withPayload(text)).value())
            .isEqualTo("{\"payload\":" + text + ",\"type\":\"OrderPlaced\"}");
      }
    }
  }

  @Test
  void expansionLeavesAloneAllButObjectsAndArrays() {
    try (var router = Routers.ours("table.expand.json.payload=true")) {
      for (String text : texts) {
        boolean expands = JsonTree.isJson(text) && text.matches("(?s)\\s*[{\\[].*");
        assertThat(text.equals(router.apply(Row.withPayload(text)).value()))
            .as(text)
            .isEqualTo(!expands);
      }
    }
  }

  private static List<String> nearlyJson() {
    Dice dice = new Dice(Dice.SEED);
    var generator = new JsonGenerator(dice, 0.1);
    List<String> texts =
        Stream.generate(
                () -> dice.chance(0.3) ? generator.value() : damaged(generator.value(), dice))
            .filter(text -> !text.isEmpty() && UTF_8.newEncoder().canEncode(text))
            .limit(PAYLOADS)
            .toList();
    assertThat(texts.stream().filter(JsonTree::isJson).count())
        .isBetween(PAYLOADS / 3L, PAYLOADS * 2L / 3);
    return texts;
  }

  private static String damaged(String json, Dice dice) {
    int at = dice.between(0, json.length());
    int resume = Math.min(json.length(), at + dice.between(0, 1));
    return json.substring(0, at) + dice.pick(DAMAGE) + json.substring(resume);
  }
}
