package dev.outboxrouter.contract.schemas;

import static dev.outboxrouter.contract.support.StandInRegistry.answer;
import static dev.outboxrouter.contract.support.StandInRegistry.error;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpHandler;
import dev.outboxrouter.contract.support.Logs;
import dev.outboxrouter.contract.support.Metrics;
import dev.outboxrouter.contract.support.Routers;
import dev.outboxrouter.contract.support.Row;
import dev.outboxrouter.contract.support.StandInRegistry;
import dev.outboxrouter.contract.support.Wire;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import javax.management.JMException;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.transforms.Transformation;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The router and a registry that misbehaves. */
@Timeout(60)
class RegistryTest {
  private static final String SCHEMA =
      "{\"type\":\"record\",\"name\":\"R\",\"fields\":[{\"name\":\"a\",\"type\":\"int\"}]}";
  private static final String WITH_ID_7 = "000000000702";
  private static final String NO_PATIENCE = "contract.registry.timeout.ms=0";

  private final StandInRegistry registry = new StandInRegistry();

  RegistryTest() throws IOException {
    registry.register("OrderPlaced", 7, SCHEMA);
  }

  @AfterEach
  void stopRegistry() {
    registry.close();
  }

  @Test
  void sendsATokenAndShowsItNowhere() {
    registry.require("Bearer right-secret");
    try (var logs = new Logs();
        var router = router("contract.registry.bearer.auth.token=right-secret")) {
      assertThat(encode(router)).isEqualTo(WITH_ID_7);
      registry.behave(answer(403, "{\"error_code\":40301,\"message\":\"wrong-secret may not\"}"));
      assertHalts("contract.registry.bearer.auth.token=wrong-secret")
          .hasMessageContaining("status 403")
          .hasMessageNotContaining("secret");
      assertThat(logs.all()).isNotEmpty().noneMatch(line -> line.contains("secret"));
    }
  }

  @Test
  void refusesCredentialsThatCouldLeak() {
    for (String option :
        new String[] {
          "contract.registry.url=http://user:secret@127.0.0.1",
          "contract.registry.bearer.auth.token=secret\nvalue",
          "contract.registry.basic.auth.user.info=secret"
        }) {
      assertThatThrownBy(() -> router(option))
          .isInstanceOf(ConfigException.class)
          .hasMessageContaining(option.substring(0, option.indexOf('=')))
          .hasMessageNotContaining("secret");
    }
  }

  @Test
  void waitsAsLongAsA429Asks() throws JMException {
    registry.behave(
        exchange -> {
          registry.behave(registry::serve);
          exchange.getResponseHeaders().add("Retry-After", "2");
          error(429, 429).handle(exchange);
        });
    var metrics = new Metrics("throttled", 0);
    try (var router = metrics.startRouter(options())) {
      assertThat(encode(router)).isEqualTo(WITH_ID_7);
      assertThat(metrics.number("RegistryCalls")).isEqualTo(2);
      assertThat(metrics.number("RegistryFailures")).isEqualTo(1);
    }
    assertThat(registry.asked.get(1).nanos() - registry.asked.get(0).nanos())
        .isGreaterThan(SECONDS.toNanos(2));
  }

  @Test
  void givesUpOnAnAnswerThatStopsHalfWay() {
    registry.behave(
        exchange -> {
          exchange.sendResponseHeaders(200, 100);
          exchange.getResponseBody().write('{');
          exchange.getResponseBody().flush();
          after(new CountDownLatch(1)).handle(exchange);
        });
    assertHalts().hasMessageContaining("gave no answer");
  }

  @Test
  void aSlowRefreshHoldsUpNoEvent() throws InterruptedException {
    try (var router = router("contract.registry.refresh.ms=1")) {
      encode(router);
      var mayAnswer = new CountDownLatch(1);
      registry.behave(after(mayAnswer));
      registry.register("OrderPlaced", 8, SCHEMA);
      while (registry.asked.size() < 2) {
        assertThat(encode(router)).isEqualTo(WITH_ID_7);
        Thread.sleep(10);
      }
      assertThat(encode(router)).isEqualTo(WITH_ID_7);
      mayAnswer.countDown();
      while (!encode(router).equals("000000000802")) {
        Thread.sleep(10);
      }
    }
  }

  @Test
  void followsNoRedirect() throws IOException {
    try (var other = new StandInRegistry()) {
      registry.behave(
          exchange -> {
            exchange.getResponseHeaders().add("Location", other.url() + exchange.getRequestURI());
            answer(307, "").handle(exchange);
          });
      assertHalts("contract.registry.basic.auth.user.info=user:secret")
          .hasMessageContaining("status 307");
      assertThat(other.asked).isEmpty();
    }
  }

  @Test
  void stopsReadingAnEndlessAnswer() {
    registry.behave(
        exchange -> {
          exchange.sendResponseHeaders(200, 0);
          while (true) {
            exchange.getResponseBody().write(new byte[1 << 16]);
          }
        });
    assertHalts().hasMessageContaining("more than 8 MiB");
  }

  @Test
  void takesNoAnswerThatIsNoJson() {
    for (String body : new String[] {"<html>Log in</html>", "", "[".repeat(100_000)}) {
      registry.behave(answer(200, body));
      assertHalts().hasMessageContaining("no schema in JSON");
    }
  }

  @Test
  void namesARefusedConnection() {
    registry.close();
    assertHalts().hasMessageContaining("ConnectException");
  }

  @Test
  void manyBadRowsShareOneQuestion() throws JMException {
    var metrics = new Metrics("violated", 0);
    try (var router = metrics.startRouter(options())) {
      for (int row = 0; row < 100; row++) {
        assertThat(router.apply(Row.withPayload("{}")).topic()).isEqualTo("dead");
        assertThat(router.apply(Row.order().with("type", "Other").insert()).topic())
            .isEqualTo("dead");
      }
      assertThat(metrics.table("Violations")).isEqualTo(Map.of("OrderPlaced", 100L));
    }
    assertThat(registry.asked).hasSize(2);
  }

  @Test
  void closingOrAnInterruptEndsTheWait() throws InterruptedException {
    registry.behave(error(503, 503));
    for (boolean closes : new boolean[] {true, false}) {
      try (var router = router()) {
        var outcome = new CompletableFuture<String>();
        var task = new Thread(() -> outcome.completeAsync(() -> encode(router), Runnable::run));
        registry.asked.clear();
        task.start();
        while (registry.asked.isEmpty()) {
          Thread.sleep(10);
        }
        (closes ? (Runnable) router::close : (Runnable) task::interrupt).run();
        assertThatThrownBy(() -> outcome.get(20, SECONDS))
            .cause()
            .isInstanceOf(Error.class)
            .hasMessageContaining("stopped");
      }
    }
  }

  private HttpHandler after(CountDownLatch latch) {
    return exchange -> {
      try {
        latch.await();
      } catch (InterruptedException stopped) {
        throw new InterruptedIOException();
      }
      registry.serve(exchange);
    };
  }

  private AbstractThrowableAssert<?, ?> assertHalts(String... more) {
    Map<String, String> options = options(more);
    options.putAll(Routers.options(NO_PATIENCE));
    try (var router = Routers.ours(options)) {
      return assertThatThrownBy(() -> router.apply(Row.order().insert()))
          .isInstanceOf(Error.class)
          .hasMessageContaining("contract.registry.url");
    }
  }

  private Map<String, String> options(String... more) {
    var options =
        Routers.options(
            "value.format=avro",
            "contract.registry.url=" + registry.url(),
            "route.dead.letter.topic=dead");
    options.putAll(Routers.options(more));
    return options;
  }

  private Transformation<SourceRecord> router(String... more) {
    return Routers.ours(options(more));
  }

  private static String encode(Transformation<SourceRecord> router) {
    return HexFormat.of().formatHex(Wire.bytes(router.apply(Row.order().insert()).value()));
  }
}
