package dev.outboxrouter.contract.features;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.outboxrouter.contract.support.BadRow;
import dev.outboxrouter.contract.support.Captured;
import dev.outboxrouter.contract.support.Metrics;
import dev.outboxrouter.contract.support.Routers;
import dev.outboxrouter.contract.support.Row;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.management.JMException;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a router's MBean shows. */
class MetricsTest {
  /** The router reads a coarse clock, which trails the JVM's by some ticks of the kernel. */
  private static final long CLOCK_SLACK_MS = 1_000;

  private final Metrics metrics = new Metrics("orders", 0);

  @Test
  void countsEventsByTopicAndType() throws JMException {
    try (var router = metrics.startRouter(Map.of())) {
      assertThat(metrics.number("LastEventTimeMs")).isZero();
      long start = System.currentTimeMillis();
      router.apply(Row.order().insert());
      router.apply(Row.order().change("r"));
      router.apply(Row.order().with("type", "OrderPaid").insert());
      router.apply(Row.order().with("aggregatetype", "User").insert());
      router.apply(Captured.record("pg-control:1"));

      assertThat(metrics.number("EventsRouted")).isEqualTo(4);
      assertThat(metrics.table("Events"))
          .containsOnly(
              entry("outbox.event.Order OrderPlaced", 2L),
              entry("outbox.event.Order OrderPaid", 1L),
              entry("outbox.event.User OrderPlaced", 1L));
      assertThat(metrics.number("LastEventTimeMs"))
          .isBetween(start - CLOCK_SLACK_MS, System.currentTimeMillis());
    }
  }

  @Test
  void eventsPastAThousandPairsCountAsOther() throws JMException {
    try (var router = metrics.startRouter(Map.of())) {
      for (int i = 0; i < 1500; i++) {
        router.apply(Row.order().with(i % 2 == 0 ? "type" : "aggregatetype", "T" + i).insert());
      }
      router.apply(Row.order().with("type", "T0").insert());

      assertThat(metrics.table("Events"))
          .hasSize(1001)
          .contains(entry("(other) (other)", 500L), entry("outbox.event.Order T0", 2L));
    }
  }

  @Test
  void countsDroppedRecordsByReason() throws JMException {
    try (var router = metrics.startRouter(Map.of())) {
      assertThat(metrics.table("Dropped").values()).containsExactly(0L, 0L, 0L, 0L, 0L);
      Stream.of("d", "d", "u", "u", "u", "t", "t", "t", "t")
          .map(Row.order()::change)
          .forEach(router::apply);
      router.apply(Captured.record("mysql-cloudevents:11"));

      assertThat(metrics.table("Dropped"))
          .containsOnly(
              entry("tombstone", 1L),
              entry("delete", 2L),
              entry("update", 3L),
              entry("truncate", 4L),
              entry("type", 0L));
      assertThat(metrics.number("EventsRouted")).isZero();
    }
  }

  @Test
  void aBadRowThatFailsIsNoDeadLetter() throws JMException {
    try (var router = metrics.startRouter(Map.of())) {
      assertThatThrownBy(() -> router.apply(BadRow.NULL_ROUTE.record()))
          .isInstanceOf(DataException.class);

      assertThat(metrics.table("BadRows")).containsEntry("null_route", 1L);
      assertThat(metrics.table("DeadLetters").values()).containsOnly(0L);
      assertThat(metrics.number("EventsRouted")).isZero();
    }
  }

  @Test
  void countsPayloadsThatDidNotExpandToAStruct() throws JMException {
    try (var router = metrics.startRouter(Routers.options("table.expand.json.payload=true"))) {
      Stream.of("{}", "text", "{", null, "[1,\"x\"]").map(Row::withPayload).forEach(router::apply);

      assertThat(metrics.number("PayloadsNotJson")).isEqualTo(2);
      assertThat(metrics.number("PayloadsSchemaless")).isEqualTo(1);
    }
  }

  @Test
  void sizesAreCharactersOrBytesInCumulativeBuckets() throws JMException {
    List<Integer> sizes = List.of(1, 256, 1024, 1025, 70_000);
    try (var router = metrics.startRouter(Map.of())) {
      for (int size : sizes) {
        router.apply(Row.withPayload("é".repeat(size)));
        router.apply(Row.withPayload(new byte[size]));
      }

      assertThat(metrics.number("PayloadSizeCount")).isEqualTo(10);
      assertThat(metrics.number("PayloadSizeSum")).isEqualTo(2 * 72_306);
      assertThat(metrics.table("PayloadSizeBuckets"))
          .containsKey("+Inf")
          .hasSizeGreaterThan(3)
          .allSatisfy(
              (le, count) ->
                  assertThat(count)
                      .as(le)
                      .isEqualTo(2 * sizes.stream().filter(size -> size <= bound(le)).count()));
    }
  }

  @Test
  void lagRunsFromTheCommitToTheRouting() throws JMException {
    SourceRecord insert = Row.order().insert();
    try (var router = metrics.startRouter(Map.of())) {
      long commit = System.currentTimeMillis() - 5_000;
      ((Struct) insert.value()).getStruct("source").put("ts_ms", commit);
      router.apply(insert);
      long lag = metrics.number("LagMsSum");

      assertThat(lag).isBetween(5_000 - CLOCK_SLACK_MS, System.currentTimeMillis() - commit);
      assertThat(metrics.number("LagMsCount")).isEqualTo(1);
      assertThat(metrics.table("LagMsBuckets"))
          .containsKey("+Inf")
          .hasSizeGreaterThan(3)
          .allSatisfy((le, count) -> assertThat(count).as(le).isEqualTo(lag <= bound(le) ? 1 : 0));
    }
  }

  @Test
  void noEventIsMiscountedAcrossThreads() throws Exception {
    SourceRecord insert = Row.order().insert();
    try (var router = metrics.startRouter(Map.of())) {
      var threads =
          Stream.generate(
                  () ->
                      new Thread(() -> IntStream.range(0, 5000).forEach(i -> router.apply(insert))))
              .limit(8)
              .toList();
      threads.forEach(Thread::start);
      for (Thread thread : threads) {
        thread.join();
      }

      assertThat(metrics.table("Events"))
          .containsOnly(entry("outbox.event.Order OrderPlaced", 40_000L));
      assertThat(metrics.number("PayloadSizeCount")).isEqualTo(40_000);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"orders", "a,b=c:\"d\"*"})
  void twoRoutersOfOneTaskNeverCollideAndClosingUnregisters(String connector) throws JMException {
    var first = new Metrics(connector, 0);
    var second = new Metrics(connector, 1);
    var idle = first.startRouter(Map.of());
    try (var busy = second.startRouter(Map.of())) {
      busy.apply(Row.order().insert());
      assertThat(first.number("EventsRouted")).isZero();
      assertThat(second.number("EventsRouted")).isEqualTo(1);

      idle.close();
      assertThat(first.isRegistered()).isFalse();
      try (var successor = first.startRouter(Map.of())) {
        idle.close();
        successor.apply(Row.order().insert());
        assertThat(first.number("EventsRouted")).isEqualTo(1);
      }
    }
    assertThat(second.isRegistered()).isFalse();
  }

  private static double bound(String le) {
    return le.equals("+Inf") ? Double.POSITIVE_INFINITY : Double.parseDouble(le);
  }
}
