package dev.outboxrouter.testbed;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Properties;

/** Where the build has put what the test bed runs. Maven fills in {@code artifacts.properties}. */
public final class Artifacts {
  private static final Properties BUILD = load();

  public static final String VERSION = BUILD.getProperty("version");
  public static final Path CHECKOUT = path("checkout");
  public static final Path CONNECTOR_CONFIG = path("connector.config");
  public static final Path PROMETHEUS = CHECKOUT.resolve(".tools/prometheus");
  public static final Path ROUTER_JAR = path("router.jar");
  public static final Path PANIC_LIBRARY =
      CHECKOUT.resolve("target/natives/panic").resolve(System.mapLibraryName("outbox_router"));
  static final Path JMX_EXPORTER = path("jmx.exporter");

  static final Path WORKER_JAVA = path("worker.java");
  static final Path KAFKA = path("kafka");
  static final Path DEBEZIUM = path("debezium");
  static final Path MONGODB_CONNECTOR = path("mongodb.connector");
  static final Path POSTGRES = path("postgres");
  static final Path REGISTRY = path("registry");
  static final Path LOGS = path("logs");

  private Artifacts() {}

  private static Path path(String name) {
    return Path.of(BUILD.getProperty(name)).normalize();
  }

  private static Properties load() {
    try (InputStream file = Artifacts.class.getResourceAsStream("/artifacts.properties")) {
      var properties = new Properties();
      properties.load(new InputStreamReader(file, UTF_8));
      return properties;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
