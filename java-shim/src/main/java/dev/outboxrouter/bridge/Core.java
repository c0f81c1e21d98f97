package dev.outboxrouter.bridge;

import dev.outboxrouter.RouterFault;
import dev.outboxrouter.bridge.Codes.Command;
import dev.outboxrouter.bridge.Ops.Refusal;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.errors.DataException;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/**
 * A configured router in the native library, with a session for each thread that calls at once.
 * Public for the transform alone; it is no API.
 */
public final class Core {
  static final String BUG =
      "This is a fault of the router, not of the record, and the task stops so that nothing is lost."
          + " Please report it; Debezium's EventRouter can stand in meanwhile.";

  /** Holds the configuration, and routes nothing. Guarded by {@code this}. */
  private final Session control;

  private final List<?> owner;
  private volatile Seat[] seats = {};
  private boolean closed;

  private Core(Session control, List<?> owner) {
    this.control = control;
    this.owner = owner;
  }

  public static Core configure(Map<String, ?> options, String version) {
    Library.load(version);
    Session control = new Session(Port.open());
    Core core = null;
    try {
      String context = Objects.toString(MDC.get("connector.context"), "");
      Object result = control.ask(Command.CONFIGURE, options, context, seesOpenTelemetry());
      if (result instanceof Refusal) {
        throw new ConfigException(((Refusal) result).message);
      }
      core = new Core(control, (List<?>) Objects.requireNonNull(result));
      return core;
    } finally {
      if (core == null) {
        control.free();
      }
    }
  }

  /** Throws if the core refuses {@code option}, by itself or among the others. */
  public static void check(String option, Map<String, ?> options, boolean alone, String version) {
    Library.load(version);
    Session session = new Session(Port.open());
    try {
      Object result = session.ask(alone ? Command.CHECK_EACH : Command.CHECK_TOGETHER, options);
      if (result instanceof Refusal && ((Refusal) result).option.equals(option)) {
        throw new ConfigException(((Refusal) result).message);
      }
    } finally {
      session.free();
    }
  }

  public static IllegalStateException notRunning() {
    return new IllegalStateException(
        "Outbox Router is closed or not yet configured. Call configure first.");
  }

  @SuppressWarnings("unchecked") // Either the record itself, or the result of its newRecord.
  public <R extends ConnectRecord<R>> @Nullable R route(R record) {
    Objects.requireNonNull(record);
    Seat seat = takeSeat();
    Object outcome;
    try {
      outcome = seat.session.route(record);
    } catch (RuntimeException e) {
      // The two ends of the session may no longer agree.
      seat.retire();
      throw new RouterFault(
          "Outbox Router failed on a record of " + record.topic() + ". " + BUG, e);
    } catch (Throwable e) {
      seat.retire();
      throw e;
    }
    seat.leave();
    if (outcome instanceof DataException) {
      throw (DataException) outcome;
    }
    return (R) outcome;
  }

  public String connector() {
    return (String) owner.get(0);
  }

  public String task() {
    return (String) owner.get(1);
  }

  /** Empty once closed. */
  public synchronized List<?> metrics() {
    return closed ? List.of() : (List<?>) Objects.requireNonNull(control.ask(Command.METRICS));
  }

  /** Waits for records in progress, and frees all native memory. */
  public synchronized void close() {
    closed = true;
    for (Seat seat : seats) {
      seat.close();
    }
    seats = new Seat[0];
    control.free();
  }

  private Seat takeSeat() {
    for (Seat seat : seats) {
      if (seat.take()) {
        return seat;
      }
    }
    return addSeat();
  }

  private synchronized Seat addSeat() {
    if (closed) {
      throw notRunning();
    }
    Seat added = new Seat(control.sibling());
    seats =
        Stream.concat(Arrays.stream(seats).filter(seat -> !seat.isRetired()), Stream.of(added))
            .toArray(Seat[]::new);
    return added;
  }

  private static boolean seesOpenTelemetry() {
    try {
      Class.forName("io.opentelemetry.api.GlobalOpenTelemetry", false, Core.class.getClassLoader());
      return true;
    } catch (ClassNotFoundException absent) {
      return false;
    }
  }
}
