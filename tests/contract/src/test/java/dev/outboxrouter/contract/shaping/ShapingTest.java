package dev.outboxrouter.contract.shaping;

import static dev.outboxrouter.contract.support.Routers.route;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.outboxrouter.contract.support.Metrics;
import dev.outboxrouter.contract.support.Routers;
import dev.outboxrouter.contract.support.Row;
import javax.management.JMException;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The edges of the shaping options. {@code cases/shaping.jsonl} has their common uses. */
class ShapingTest {
  private static final String REDACT = "payload.redact=ssn:remove";

  @Test
  void anEventThatIsLeftOutIsCountedAndNeverBad() throws JMException {
    var metrics = new Metrics("left-out", 0);
    Row bad = Row.order().with("aggregatetype", null).with("payload", "no JSON");
    try (var router =
        metrics.startRouter(Routers.options("route.type.exclude.list=order.*", REDACT))) {
      assertThat(router.apply(bad.insert())).isNull();
      assertThat(metrics.table("Dropped")).containsEntry("type", 1L);
    }
  }

  @Test
  void aTypeMustBeIncludedAndNotExcluded() {
    try (var router =
        Routers.ours("route.type.include.list=a{1\\,2}, [B-C]", "route.type.exclude.list=C")) {
      assertThat(new String[] {"a", "AA", "aaa", "b", "C", null})
          .filteredOn(type -> router.apply(Row.order().with("type", type).insert()) != null)
          .containsExactly("a", "AA", "b");
    }
  }

  @Test
  void aKeyFromATemplateNeedsNoKeyColumnAndIsTheDeadLettersToo() {
    Row row = Row.order().without("aggregateid");
    assertThat(route(row.insert(), "route.key=${topic|upper}/${column:id}").key())
        .isEqualTo("OUTBOX.EVENT.ORDER/e1");
    SourceRecord bad = row.with("aggregatetype", null).insert();
    assertThat(route(bad, "route.key=k-${column:id}", "route.dead.letter.topic=dead").key())
        .isEqualTo("k-e1");
  }

  @Test
  void bytesThatAreNoTextStayApartInAKey() {
    Row row = Row.order().with("a", new byte[] {-1}).with("b", new byte[] {-2});
    assertThat(route(row.insert(), "route.key=${column:a} ${column:b}").key())
        .isEqualTo("/w== /g==");
  }

  @Test
  void aNullLeavesThePartitionToTheProducer() {
    SourceRecord record = Row.order().with("tenant", null).insert();
    assertThat(
            route(record, "route.partition.by=${column:tenant}", "route.partition.count=6")
                .kafkaPartition())
        .isNull();
  }

  @Test
  void anEmptyPayloadHasNothingToRedact() {
    assertThat(route(Row.withPayload(null), REDACT).value()).isNull();
    assertThat(route(Row.withPayload(" "), REDACT, "route.tombstone.on.empty.payload=true").value())
        .isNull();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "payload.mask=ssn",
        "paylaod.redact=ssn:remove",
        "Payload_Redact=ssn:remove",
        "transforms.outbox.payload.redact=ssn:remove",
        "contract.folder=/schemas",
        "payload.redact=ssn",
        "payload.redact=$.ssn:mask",
        "route.key=aggregateid",
        "route.type.include.list=*Placed"
      })
  void aMistakeIsRefused(String option) {
    assertThatThrownBy(() -> Routers.ours(option))
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining(option.substring(0, option.indexOf('=')));
  }
}
