package dev.outboxrouter.contract.plugin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Level;
import dev.outboxrouter.contract.support.Logs;
import dev.outboxrouter.contract.support.Routers;
import dev.outboxrouter.contract.support.Row;
import dev.outboxrouter.contract.support.Wire;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Options are checked when a connector is submitted, and again when its task starts. */
class OptionsTest {
  private final ConfigDef definition = Routers.PLUGIN.newRouter().config();

  @Test
  void everyOptionOfDebeziumsIsDefinedWithItsDefault() {
    Map<String, Object> expected = new HashMap<>();
    ConfigDef theirs = Routers.debezium(Map.of()).config();
    theirs.defaultValues().forEach((name, value) -> expected.put(name, String.valueOf(value)));
    expected.put("table.json.payload.null.behavior", "optional_bytes");
    expected.put("table.json.payload.empty.array.behavior", "optional_string");
    // Debezium declares false, and acts as if it were true.
    expected.put("tracing.with.context.field.only", "true");

    assertThat(definition.names()).containsAll(theirs.names());
    expected.forEach(
        (name, value) ->
            assertThat(String.valueOf(definition.defaultValues().get(name)))
                .as(name)
                .isEqualTo(value));
  }

  @Test
  void everyOptionIsDocumentedAndTheDefaultsAreValid() {
    assertThat(definition.configKeys().values())
        .allSatisfy(key -> assertThat(key.documentation).isNotBlank());
    assertThat(errors(Map.of())).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cloudevents.mode=on",
        "cloudevents.source=not a uri",
        "field.name.adjustment.mode=snake",
        "route.by.field=",
        "route.dead.letter.topic=a b",
        "route.tombstone.on.empty.payload=yes",
        "route.topic.regex=(",
        "route.topic.replacement=$",
        "route.topic.replacement=${nope}",
        "table.expand.json.payload=1",
        "table.field.additional.missing=skip",
        "table.fields.additional.placement=type:headr",
        "table.fields.additional.placement=type:envelope:payload",
        "table.input.format=flat",
        "table.json.payload.empty.array.behavior=keep",
        "table.json.payload.inexact.number.behavior=round",
        "table.json.payload.null.behavior=keep",
        "table.op.invalid.behavior=drop",
        "tracing.with.context.field.only=no",
        "value.format=avro"
      })
  void aBadValueIsRefusedUnderItsName(String option) {
    assertRefused(option.substring(0, option.indexOf('=')), option);
  }

  @ParameterizedTest
  @CsvSource({
    "value.format=json, table.expand.json.payload=true",
    "value.format=bytes, table.expand.json.payload=true",
    "value.format=bytes, table.fields.additional.placement=type:envelope",
    "cloudevents.mode=structured, table.fields.additional.placement=type:envelope"
  })
  void optionsThatExcludeEachOtherAreRefused(String option, String other) {
    assertRefused(option.substring(0, option.indexOf('=')), option, other);
  }

  @Test
  void valuesMayArriveParsed() {
    Map<String, Object> options =
        Map.of(
            "table.expand.json.payload",
            true,
            "table.fields.additional.placement",
            List.of("type:header", "id:header:eventId"));
    try (var router = Routers.ours(options)) {
      SourceRecord event = router.apply(Row.order().insert());

      assertThat(event.value()).isInstanceOf(Struct.class);
      assertThat(Wire.headers(event, "eventId")).containsExactly("e1");
    }
  }

  @Test
  void anUnknownOptionGetsOneWarningWithTheNearestName() {
    try (var logs = new Logs()) {
      Routers.route(Row.order().insert(), "table.expand.json.paylod=true");

      assertThat(logs.at(Level.WARN))
          .singleElement()
          .asString()
          .contains("table.expand.json.paylod", "table.expand.json.payload");
    }
  }

  @Test
  void whatAWorkerAddsToTheOptionsGetsNoWarning() {
    try (var logs = new Logs()) {
      Routers.route(
          Row.order().insert(),
          "type=" + Routers.CLASS_NAME,
          "plugin.version=0.1.0",
          "predicate=isOutbox",
          "negate=false");

      assertThat(logs.at(Level.WARN)).isEmpty();
    }
  }

  private void assertRefused(String name, String... options) {
    assertThat(errors(Routers.options(options))).anyMatch(error -> error.contains(name));
    assertThatThrownBy(() -> Routers.ours(options))
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining(name);
  }

  private List<String> errors(Map<String, String> options) {
    return definition.validate(options).stream()
        .flatMap(value -> value.errorMessages().stream())
        .toList();
  }
}
