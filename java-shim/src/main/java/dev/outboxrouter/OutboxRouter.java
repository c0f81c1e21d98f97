package dev.outboxrouter;

import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.Map;
import java.util.Objects;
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
public class OutboxRouter<R extends ConnectRecord<R>> implements Transformation<R>, Versioned {
  private final boolean forMongoDb;
  private volatile @Nullable NativeRouter router;
  private Cleaner.@Nullable Cleanable cleanup;

  /** Loads nothing: Connect makes and discards many instances while it scans and validates. */
  public OutboxRouter() {
    this(false);
  }

  OutboxRouter(boolean forMongoDb) {
    this.forMongoDb = forMongoDb;
  }

  @Override
  public synchronized void configure(Map<String, ?> options) {
    NativeRouter configured = NativeRouter.configure(forMongoDb, options);
    replace(configured);
    cleanup =
        Backstop.CLEANER.register(this, release(configured, MetricsBean.register(configured)));
  }

  @Override
  public @Nullable R apply(R record) {
    Objects.requireNonNull(record);
    try {
      for (NativeRouter current = router; current != null; current = router) {
        SessionLease lease = current.lease();
        if (lease != null) {
          return current.route(lease, record);
        }
      }
      throw new IllegalStateException(
          "Outbox Router is closed or not yet configured. Call configure first.");
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  @Override
  public synchronized void close() {
    replace(null);
  }

  /** Records in progress end on the old router, and later ones take the new. */
  private void replace(@Nullable NativeRouter next) {
    router = next;
    if (cleanup != null) {
      cleanup.clean();
      cleanup = null;
    }
  }

  @Override
  public ConfigDef config() {
    return (forMongoDb ? Options.FOR_MONGODB : Options.FOR_TABLES).definition();
  }

  @Override
  public String version() {
    return Jar.version();
  }

  /** Static, so that the action holds no reference to the transform. */
  private static Runnable release(NativeRouter router, MetricsBean metrics) {
    return () -> {
      metrics.unregister();
      router.close();
    };
  }

  /**
   * Connect does not call {@code close} when a task fails to start. The thread starts on first use.
   */
  private static final class Backstop {
    static final Cleaner CLEANER = Cleaner.create();
  }
}
