package dev.outboxrouter.contract.properties;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxrouter.contract.support.Dice;
import dev.outboxrouter.contract.support.JsonGenerator;
import dev.outboxrouter.contract.support.JsonNumber;
import dev.outboxrouter.contract.support.JsonTree;
import dev.outboxrouter.contract.support.Routers;
import dev.outboxrouter.contract.support.Row;
import dev.outboxrouter.contract.support.Wire;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.kafka.connect.data.ConnectSchema;
import org.apache.kafka.connect.json.JsonConverter;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.storage.Converter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Any JSON object or array survives expansion and {@code JsonConverter}. */
class ExpansionPropertyTest {
  private static final int PAYLOADS = Integer.getInteger("property.cases", 4_000);
  private static final Converter CONVERTER =
      Wire.configured(new JsonConverter(), "schemas.enable=false", "decimal.format=numeric");

  @ParameterizedTest
  @ValueSource(strings = {"string", "decimal", "double"})
  void payloadSurvivesWithInexactNumbersAs(String numberMode) {
    Dice dice = new Dice(Dice.SEED);
    int schemaless = 0;
    try (var router =
        Routers.ours(
            "table.expand.json.payload=true",
            "table.json.payload.inexact.number.behavior=" + numberMode)) {
      for (int i = 0; i < PAYLOADS; i++) {
        String json =
            i % 4 == 0
                ? "{\"n\":" + new JsonGenerator(dice, 1).number() + "}"
                : new JsonGenerator(dice, dice.pick(List.of(0.02, 0.1, 0.2))).document();
        String payload = dice.pick("", "", " \n", "\ufeff") + json + dice.pick("", "\r\n");
        SourceRecord event = router.apply(Row.withPayload(payload));
        if (event.valueSchema() == null) {
          schemaless++;
        } else {
          ConnectSchema.validateValue(event.valueSchema(), event.value());
        }
        String written =
            new String(CONVERTER.fromConnectData("t", event.valueSchema(), event.value()), UTF_8);
        var survival = new Survival(numberMode, event.valueSchema() != null);
        assertThat(survival.holds(JsonTree.read(json).root(), JsonTree.read(written).root(), false))
            .withFailMessage("%s became %s", payload, written)
            .isTrue();
      }
    }
    assertThat(schemaless).isBetween(PAYLOADS / 50, PAYLOADS / 4);
  }

  private record Survival(String numberMode, boolean hasSchema) {
    boolean holds(Object sent, Object received, boolean inArray) {
      if (sent instanceof Map<?, ?> members) {
        // Objects in one array share a schema, so a key that one lacks is null there.
        boolean padded = inArray && hasSchema;
        return received instanceof Map<?, ?> got
            && got.keySet().containsAll(members.keySet())
            && (padded || List.copyOf(got.keySet()).equals(List.copyOf(members.keySet())))
            && got.keySet().stream().allMatch(k -> holds(members.get(k), got.get(k), inArray));
      }
      if (sent instanceof List<?> elements) {
        return received instanceof List<?> got
            && got.size() == elements.size()
            && IntStream.range(0, got.size())
                .allMatch(i -> holds(elements.get(i), got.get(i), true));
      }
      return sent instanceof JsonNumber number
          ? numberHolds(number, received)
          : Objects.equals(sent, received);
    }

    private boolean numberHolds(JsonNumber sent, Object received) {
      if (sent.fitsBits(64)) {
        return hasValue(received, sent);
      }
      if (sent.isExact() || numberMode.equals("double")) {
        double nearest = sent.nearestDouble();
        return received instanceof JsonNumber got
            ? got.nearestDouble() == nearest
            : (Double.isInfinite(nearest) && String.valueOf(nearest).equals(received));
      }
      // A decimal needs a schema.
      boolean isDecimal = numberMode.equals("decimal") && hasSchema;
      return isDecimal ? hasValue(received, sent) : sent.text().equals(received);
    }

    private static boolean hasValue(Object received, JsonNumber sent) {
      return received instanceof JsonNumber got && got.value().compareTo(sent.value()) == 0;
    }
  }
}
