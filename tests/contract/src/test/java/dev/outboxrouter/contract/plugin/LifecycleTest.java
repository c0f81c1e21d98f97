package dev.outboxrouter.contract.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.outboxrouter.contract.support.Description;
import dev.outboxrouter.contract.support.Dice;
import dev.outboxrouter.contract.support.JsonGenerator;
import dev.outboxrouter.contract.support.Metrics;
import dev.outboxrouter.contract.support.Routers;
import dev.outboxrouter.contract.support.Row;
import dev.outboxrouter.contract.support.Wire;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.management.JMException;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.transforms.Transformation;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A router is shared among threads, closed at any moment, or never closed. */
@Timeout(120)
class LifecycleTest {
  private static final int THREADS = 8;

  private final ExecutorService pool = Executors.newFixedThreadPool(THREADS);

  @AfterEach
  void stopThreads() {
    pool.shutdownNow();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "table.fields.additional.placement=type:envelope",
        "table.expand.json.payload=true",
        "value.format=json",
        "cloudevents.mode=structured"
      })
  void manyThreadsGetWhatOneDoes(String option) throws Exception {
    var json = new JsonGenerator(new Dice(Dice.SEED), 0.05);
    List<SourceRecord> inserts =
        IntStream.range(0, 400)
            .mapToObj(
                i ->
                    Row.order()
                        .with("aggregatetype", "T" + i % 50)
                        .with("column" + i % 5, i)
                        .with("payload", json.document())
                        .insert())
            .toList();
    try (var alone = Routers.ours(option);
        var shared = Routers.ours(option)) {
      List<String> expected = describeAll(alone, inserts);
      Callable<List<String>> task = () -> describeAll(shared, inserts);
      for (Future<List<String>> result : pool.invokeAll(Collections.nCopies(THREADS, task))) {
        assertThat(result.get()).isEqualTo(expected);
      }
    }
  }

  @Test
  void eventsStayRightWhileTheCachesOverflow() {
    String longName = "n".repeat(40_000);
    try (var router =
        Routers.ours(
            "table.expand.json.payload=true", "table.fields.additional.placement=type:envelope")) {
      for (int i = 0; i < 3000; i++) {
        // Every third record is of a kind seen before.
        int kind = i % 3 == 0 ? i % 10 : i;
        String payload = "{\"" + longName + kind + "\":" + i + "}";
        SourceRecord event =
            router.apply(
                Row.order()
                    .with("aggregatetype", "T" + kind)
                    .with("column" + kind % 200, i)
                    .with("payload", payload)
                    .insert());

        assertThat(event.topic()).isEqualTo("outbox.event.T" + kind);
        assertThat(event.valueSchema().name()).isEqualTo(Row.TOPIC + ".T" + kind + ".Value");
        assertThat(((Struct) event.value()).getStruct("payload").get(longName + kind)).isEqualTo(i);
      }
    }
  }

  @Test
  void closingDuringApplyEndsInAnExceptionOrAWholeEvent() throws Exception {
    String payload = "{\"l\":[" + "{\"a\":\"text\"},".repeat(500) + "{\"a\":\"end\"}]}";
    SourceRecord insert = Row.withPayload(payload);
    for (int round = 0; round < 20; round++) {
      var router = Routers.ours("table.expand.json.payload=true");
      var busy = new CountDownLatch(THREADS);
      Callable<Void> applyUntilClosed =
          () -> {
            while (true) {
              busy.countDown();
              assertThat(Wire.jsonText(router.apply(insert))).isEqualTo(payload);
            }
          };
      var results = Stream.generate(() -> pool.submit(applyUntilClosed)).limit(THREADS).toList();
      busy.await();
      router.close();
      for (Future<Void> result : results) {
        assertThatThrownBy(result::get).hasCauseInstanceOf(IllegalStateException.class);
      }
    }
  }

  @Test
  void closingIsAlwaysSafeAndFinal() {
    Routers.PLUGIN.newRouter().close();
    var router = Routers.ours();
    router.apply(Row.order().insert());
    router.close();
    router.close();

    assertThatThrownBy(() -> router.apply(Row.order().insert()))
        .isInstanceOf(IllegalStateException.class);
  }

  @Test
  void configuringAgainReplacesOptionsAndMetrics() throws JMException {
    var first = new Metrics("reconfigured", 0);
    try (var router = first.startRouter(Map.of())) {
      router.apply(Row.order().insert());
      router.configure(Routers.options("route.topic.replacement=events"));

      assertThat(router.apply(Row.order().insert()).topic()).isEqualTo("events");
      assertThat(first.isRegistered()).isFalse();
    }
  }

  @Test
  void recordsGoOnWhileTheRouterIsConfiguredAgain() throws Exception {
    var done = new CountDownLatch(1);
    try (var router = Routers.ours()) {
      Callable<Void> apply =
          () -> {
            while (done.getCount() > 0) {
              assertThat(router.apply(Row.order().insert()).topic())
                  .isEqualTo("outbox.event.Order");
            }
            return null;
          };
      var results = List.of(pool.submit(apply), pool.submit(apply));
      for (int i = 0; i < 100; i++) {
        router.configure(Map.of());
      }
      done.countDown();
      for (Future<Void> result : results) {
        result.get();
      }
    }
  }

  @Test
  void aRouterThatIsNeverClosedIsFreedOnceUnreachable() throws Exception {
    var metrics = new Metrics("abandoned", 0);
    useWithoutClosing(metrics);
    while (metrics.isRegistered()) {
      System.gc();
      Thread.sleep(20);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "table.fields.additional.placement=type:header,type:envelope,meta:headers",
        "table.expand.json.payload=true",
        "value.format=json",
        "value.format=bytes",
        "cloudevents.mode=binary",
        "cloudevents.mode=structured",
        "route.max.message.bytes=10"
      })
  void theInputIsNeverModified(String option) {
    for (Object payload : List.of("{\"a\":1}", "{\"a\":1}".getBytes(UTF_8))) {
      SourceRecord insert =
          Row.order()
              .with("payload", payload)
              .with("meta", "{\"tenant\":\"t7\"}")
              .with("tracingspancontext", "00-" + "a".repeat(32) + "-" + "b".repeat(16) + "-01")
              .insert();
      String before = Description.EXACT.of(insert);
      try (var router = Routers.ours(option, "route.dead.letter.topic=dead")) {
        SourceRecord first = router.apply(insert);
        String sent = Description.EXACT.of(first);
        first.headers().addString("added", "by a later transform");

        assertThat(Description.EXACT.of(insert)).isEqualTo(before);
        assertThat(Description.EXACT.of(router.apply(insert))).isEqualTo(sent);
      }
    }
  }

  private static void useWithoutClosing(Metrics metrics) throws JMException {
    var router = metrics.startRouter(Routers.options("table.expand.json.payload=true"));
    assertThat(metrics.isRegistered()).isTrue();
    router.apply(Row.order().insert());
  }

  private static List<String> describeAll(
      Transformation<SourceRecord> router, List<SourceRecord> inserts) {
    return inserts.stream().map(router::apply).map(Description.EXACT::of).toList();
  }
}
