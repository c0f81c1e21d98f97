package dev.outboxrouter.contract.support;

import io.debezium.transforms.outbox.EventRouter;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.transforms.Transformation;

/** Configured routers: ours, from the built jar, and Debezium's. */
public final class Routers {
  public static final String CLASS_NAME = "dev.outboxrouter.OutboxRouter";

  /** The root of the checkout. */
  public static final Path ROOT = Path.of(System.getProperty("router.root")).normalize();

  public static final Path JAR = Path.of(System.getProperty("router.jar")).normalize();

  /** The option for a folder with an Avro schema and a JSON Schema of {@link Row#order}. */
  public static final String CONTRACTS =
      "contract.directory=" + ROOT.resolve("tests/contract/src/test/resources/contracts");

  /** The loader that tests share, so that the native library is unpacked once. */
  public static final PluginLoader PLUGIN = new PluginLoader(JAR);

  private Routers() {}

  /** Our router, with options written as {@code name=value}. */
  public static Transformation<SourceRecord> ours(String... options) {
    return ours(options(options));
  }

  public static Transformation<SourceRecord> ours(Map<String, ?> options) {
    return configured(PLUGIN.newRouter(), options);
  }

  public static Transformation<SourceRecord> debezium(Map<String, ?> options) {
    return configured(new EventRouter<>(), options);
  }

  /** What a new router of ours makes of one record. */
  public static SourceRecord route(SourceRecord record, String... options) {
    try (var router = ours(options)) {
      return router.apply(record);
    }
  }

  public static Transformation<SourceRecord> configured(
      Transformation<SourceRecord> transform, Map<String, ?> options) {
    transform.configure(options);
    return transform;
  }

  /** Reads options written as {@code name=value}. */
  public static Map<String, String> options(String... options) {
    Map<String, String> byName = new HashMap<>();
    for (String option : options) {
      int equals = option.indexOf('=');
      byName.put(option.substring(0, equals), option.substring(equals + 1));
    }
    return byName;
  }
}
