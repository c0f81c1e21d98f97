package dev.outboxrouter;

import dev.outboxrouter.Codes.Command;
import dev.outboxrouter.Codes.Status;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.errors.DataException;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/** A configured router in the native library, with a session for each thread that calls at once. */
final class NativeRouter {
  /** They share one budget of memory. */
  private static final Set<NativeRouter> ALL = ConcurrentHashMap.newKeySet();

  final String connector;
  final String task;

  /** Holds the configuration, and only makes siblings. Guarded by {@code this}. */
  private final NativeEndpoint origin;

  private final CopyOnWriteArrayList<SessionLease> leases = new CopyOnWriteArrayList<>();
  private final RegistryClient registry;
  private boolean closed;

  private NativeRouter(NativeEndpoint origin, List<?> owner) {
    this.origin = origin;
    connector = (String) owner.get(0);
    task = (String) owner.get(1);
    registry = new RegistryClient(this::askForList, new RegistryWait(connector, task));
  }

  static NativeRouter configure(boolean forMongoDb, Map<String, ?> options) {
    NativeLibrary.load();
    String context = Objects.toString(MDC.get("connector.context"), "");
    Object[] arguments = {
      forMongoDb, options, context, seesOpenTelemetry(), Runtime.getRuntime().maxMemory()
    };
    NativeEndpoint origin = new NativeEndpoint();
    try {
      Object owner = new Session(origin).ask(Command.CONFIGURE, arguments);
      NativeRouter router = new NativeRouter(origin, (List<?>) Objects.requireNonNull(owner));
      ALL.add(router);
      return router;
    } catch (Throwable e) {
      origin.free();
      throw e;
    }
  }

  /** Throws if the core refuses {@code option}, by itself or among the others. */
  static void check(String option, boolean forMongoDb, Map<String, ?> options, boolean alone) {
    NativeLibrary.load();
    askOnce(
        new NativeEndpoint(),
        alone ? Command.CHECK_EACH : Command.CHECK_TOGETHER,
        option,
        forMongoDb,
        options);
  }

  List<?> metrics() {
    return askForList(Command.METRICS);
  }

  /** Empty once closed. */
  private synchronized List<?> askForList(int command, @Nullable Object... arguments) {
    return closed
        ? List.of()
        : (List<?>) Objects.requireNonNull(askOnce(origin.sibling(), command, arguments));
  }

  /** A session for {@link #route}, or null once closed. */
  @Nullable SessionLease lease() {
    for (SessionLease lease : leases) {
      if (lease.take()) {
        return lease;
      }
    }
    return newLease();
  }

  /** Routes the record, and gives the lease back. */
  <R extends ConnectRecord<R>> @Nullable R route(SessionLease lease, R record) {
    boolean isSound = false;
    try {
      R routed = lease.session.route(record, registry);
      isSound = true;
      return routed;
    } catch (DataException e) {
      isSound = true;
      throw e;
    } catch (RuntimeException e) {
      throw RouterFault.bug("Outbox Router failed on a record of " + record.topic(), e);
    } finally {
      if (!isSound) {
        lease.isAbandoned = true;
      }
      giveBack(lease);
    }
  }

  /** Waits for records in progress, and frees all native memory. */
  void close() {
    synchronized (this) {
      closed = true;
    }
    registry.waiting.stop();
    while (!leases.isEmpty()) {
      for (SessionLease lease : leases) {
        if (lease.take()) {
          lease.isAbandoned = true;
        }
      }
      endAbandoned();
      LockSupport.parkNanos(leases.isEmpty() ? 0 : 50_000);
    }
    origin.free();
    ALL.remove(this);
  }

  private void giveBack(SessionLease lease) {
    boolean isCrowded = lease.session.wasTold(Status.CROWDED);
    if (lease.isAbandoned || lease.session.wasTold(Status.SPENT)) {
      lease.isAbandoned = true;
      endAbandoned();
    } else {
      lease.giveBack();
    }
    if (isCrowded) {
      ALL.forEach(NativeRouter::weighIdleSessions);
    }
  }

  /** Without a lambda, whose first use on a full stack would fail with an error of its own. */
  private void endAbandoned() {
    for (SessionLease lease : leases) {
      if (lease.endIfAbandoned()) {
        leases.remove(lease);
      }
    }
  }

  private void weighIdleSessions() {
    for (SessionLease lease : leases) {
      if (lease.take()) {
        try {
          lease.session.ask(Command.WEIGH);
        } catch (Throwable e) {
          lease.isAbandoned = true;
          throw e;
        }
        giveBack(lease);
      }
    }
  }

  private synchronized @Nullable SessionLease newLease() {
    if (closed) {
      return null;
    }
    endAbandoned();
    NativeEndpoint endpoint = origin.sibling();
    try {
      SessionLease lease = new SessionLease(endpoint);
      leases.add(lease);
      return lease;
    } catch (Throwable e) {
      endpoint.free();
      throw e;
    }
  }

  private static @Nullable Object askOnce(
      NativeEndpoint endpoint, int command, @Nullable Object... arguments) {
    try {
      return new Session(endpoint).ask(command, arguments);
    } finally {
      endpoint.free();
    }
  }

  private static boolean seesOpenTelemetry() {
    try {
      Class.forName(
          "io.opentelemetry.api.GlobalOpenTelemetry", false, NativeRouter.class.getClassLoader());
      return true;
    } catch (ClassNotFoundException absent) {
      return false;
    }
  }
}
