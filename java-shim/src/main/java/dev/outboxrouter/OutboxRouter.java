package dev.outboxrouter;

import dev.outboxrouter.bridge.Core;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.Map;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.components.Versioned;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.transforms.Transformation;
import org.jspecify.annotations.Nullable;

/**
 * Turns the change records of an outbox table into events. It takes the options of Debezium's
 * outbox {@code EventRouter}, and may be called from many threads at once.
 *
 * @param <R> the type of record
 */
public final class OutboxRouter<R extends ConnectRecord<R>>
    implements Transformation<R>, Versioned {
  private volatile @Nullable Core core;
  private Cleaner.@Nullable Cleanable cleanup;

  /** Loads nothing: Connect makes and discards many instances while it scans and validates. */
  public OutboxRouter() {}

  @Override
  public synchronized void configure(Map<String, ?> options) {
    Core configured = Core.configure(options, Jar.version());
    close();
    cleanup =
        Backstop.CLEANER.register(this, release(configured, MetricsBean.register(configured)));
    core = configured;
  }

  @Override
  public @Nullable R apply(R record) {
    Core current = core;
    if (current == null) {
      throw Core.notRunning();
    }
    try {
      return current.route(record);
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  @Override
  public synchronized void close() {
    core = null;
    if (cleanup != null) {
      cleanup.clean();
      cleanup = null;
    }
  }

  @Override
  public ConfigDef config() {
    return Options.definition();
  }

  @Override
  public String version() {
    return Jar.version();
  }

  /** Static, so that the action holds no reference to the transform. */
  private static Runnable release(Core core, MetricsBean metrics) {
    return () -> {
      metrics.unregister();
      core.close();
    };
  }

  /**
   * Connect does not call {@code close} when a task fails to start. The thread starts on first use.
   */
  private static final class Backstop {
    static final Cleaner CLEANER = Cleaner.create();
  }
}
