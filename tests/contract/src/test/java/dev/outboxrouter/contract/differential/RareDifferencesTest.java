package dev.outboxrouter.contract.differential;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.outboxrouter.contract.support.AgainstDebezium37;
import dev.outboxrouter.contract.support.Routers;
import dev.outboxrouter.contract.support.Row;
import dev.outboxrouter.contract.support.Wire;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;

/**
 * Both routers on the listed differences that generated rows are too small or too regular to meet.
 */
@AgainstDebezium37
class RareDifferencesTest {
  private static final String EXPAND = "table.expand.json.payload=true";

  @Test
  void outsizedSchemas() {
    String wide =
        IntStream.range(0, 10_001)
            .mapToObj(i -> "\"k" + i + "\":1")
            .collect(joining(",", "{", "}"));
    String deep = "{\"a\":".repeat(201) + "1" + "}".repeat(201);
    String sparse =
        IntStream.range(0, 100)
            .mapToObj(i -> "{\"k" + i + "\":1}")
            .collect(joining(",", "{\"l\":[", "]}"));
    for (String payload : new String[] {wide, deep, sparse}) {
      SourceRecord ours = Routers.route(Row.withPayload(payload), EXPAND);

      assertThat(debeziums(Row.withPayload(payload), EXPAND).valueSchema().fields()).isNotEmpty();
      assertThat(ours.valueSchema()).isNull();
      assertThat(Wire.jsonText(ours)).isEqualTo(payload);
    }
  }

  @Test
  void aSecondTraceparent() {
    String placement = "table.fields.additional.placement=type:header:traceparent";
    SourceRecord insert = Row.order().insert();
    insert.headers().addString("traceparent", "older");

    assertThat(Wire.headers(Routers.route(insert, placement), "traceparent"))
        .containsExactly("OrderPlaced");
    assertThat(Wire.headers(debeziums(insert, placement), "traceparent"))
        .containsExactly("older", "OrderPlaced");
  }

  @Test
  void illegalTemplates() {
    String template = "route.topic.replacement=out box.${routedByValue}";

    assertThat(debeziums(Row.order().insert(), template).topic()).isEqualTo("out box.Order");
    assertThatThrownBy(() -> Routers.ours(template)).isInstanceOf(ConfigException.class);
  }

  private static SourceRecord debeziums(SourceRecord insert, String option) {
    Map<String, String> options = Routers.options(option);
    try (var router = Routers.debezium(options)) {
      return router.apply(insert);
    }
  }
}
