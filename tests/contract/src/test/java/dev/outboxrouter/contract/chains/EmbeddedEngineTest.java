package dev.outboxrouter.contract.chains;

import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxrouter.contract.support.Routers;
import io.debezium.engine.DebeziumEngine;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Properties;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Debezium's embedded engine shares one router among a pool of threads. */
class EmbeddedEngineTest {
  private final BlockingQueue<String> heard = new LinkedBlockingQueue<>();

  @Test
  @Timeout(120)
  void deliversEveryEventInOrder(@TempDir Path folder) throws Exception {
    ClassLoader tests = Thread.currentThread().getContextClassLoader();
    // An application has the jar on one class path with the engine.
    try (var application = new URLClassLoader(new URL[] {Routers.JAR.toUri().toURL()}, tests)) {
      Thread.currentThread().setContextClassLoader(application);
      try (var engine = engine(folder)) {
        new Thread(engine).start();
        for (int number = 0; number < OrdersConnector.ROWS; number++) {
          assertThat(heard.take())
              .isEqualTo("outbox.event.Order " + OrdersConnector.payload(number));
        }
      }
    } finally {
      Thread.currentThread().setContextClassLoader(tests);
    }
  }

  private DebeziumEngine<?> engine(Path folder) {
    Properties options = new Properties();
    options.putAll(
        Routers.options(
            "name=orders",
            "connector.class=" + OrdersConnector.class.getName(),
            "offset.storage.file.filename=" + folder.resolve("offsets"),
            "record.processing.threads=4",
            "converter.schemas.enable=false",
            "transforms=outbox",
            "transforms.outbox.type=" + Routers.CLASS_NAME,
            "transforms.outbox.table.expand.json.payload=true"));
    return DebeziumEngine.create(io.debezium.engine.format.Json.class)
        .using(options)
        .using(
            (success, message, error) -> heard.add("The engine stopped: " + message + " " + error))
        .notifying(event -> heard.add(event.destination() + " " + event.value()))
        .build();
  }
}
