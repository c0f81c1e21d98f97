package dev.outboxrouter.drill;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;

/** Plans the application's transactions, and remembers what they should lead to. */
final class Workload {
  static final String ROUTE = "Order";
  static final int PARTITIONS = 4;

  private static final int AGGREGATES = 1_000;
  private static final int MOST_EVENTS_IN_A_TRANSACTION = 20;
  private static final int ROLLBACK_EVERY = 10;
  private static final int BAD_ROW_EVERY = 7;
  private static final int OVERSIZED_EVERY = 30;
  private static final int AHEAD_EVERY = 100;
  private static final String OVERSIZED = "{\"note\":\"%s\"}".formatted("x".repeat(1_200_000));

  /** A null partition leaves the choice to the producer. */
  record Row(String route, Event event, Instant time, Integer partition) {
    Row(String route, Event event) {
      this(route, event, Instant.now(), null);
    }
  }

  /** How rows are written. Those of a COPY share their positions in the WAL. */
  enum Style {
    ROW_BY_ROW,
    MULTI_ROW_INSERT,
    COPY
  }

  record Transaction(List<Row> rows, Style style, boolean commits) {}

  private final Random random = new Random(1);
  private final List<Event> events = new ArrayList<>();
  private final List<String> badRowIds = new ArrayList<>();
  private int transactions;

  /** The next transactions, which commit exactly so many good events. */
  List<Transaction> next(int eventCount) {
    var planned = new ArrayList<Transaction>();
    int goal = events.size() + eventCount;
    while (events.size() < goal) {
      boolean commits = ++transactions % ROLLBACK_EVERY != 0;
      int size = Math.min(1 + random.nextInt(MOST_EVENTS_IN_A_TRANSACTION), goal - events.size());
      var rows = new ArrayList<Row>();
      while (rows.size() < size) {
        rows.add(goodRow());
      }
      if (commits) {
        rows.forEach(row -> events.add(row.event()));
      }
      if (transactions % BAD_ROW_EVERY == 0 && size > 1) {
        Row bad = badRow();
        rows.add(random.nextInt(size), bad);
        if (commits) {
          badRowIds.add(bad.event().id());
        }
      }
      Style style = Style.values()[random.nextInt(Style.values().length)];
      planned.add(new Transaction(rows, style, commits));
    }
    return planned;
  }

  private Row goodRow() {
    Event event = event("{\"total\":%d}".formatted(random.nextInt(100_000)));
    Duration ahead = Duration.ofDays(random.nextInt(AHEAD_EVERY) == 0 ? 1 : 0);
    return new Row(ROUTE, event, Instant.now().plus(ahead), null);
  }

  private Row badRow() {
    if (badRowIds.size() % OVERSIZED_EVERY == 0) {
      return new Row(ROUTE, event(OVERSIZED));
    }
    return switch (random.nextInt(4)) {
      case 0 -> new Row(null, event("{}"));
      case 1 -> new Row("no legal topic", event("{}"));
      case 2 -> new Row(ROUTE, event("{}"), Instant.now(), PARTITIONS + 3);
      default -> new Row(ROUTE, event("{broken"));
    };
  }

  private Event event(String payload) {
    String id = new UUID(random.nextLong(), random.nextLong()).toString();
    return new Event(id, "order-" + random.nextInt(AGGREGATES), payload);
  }

  /** The good events of the committing transactions so far, in their order. */
  List<Event> events() {
    return events;
  }

  List<String> badRowIds() {
    return badRowIds;
  }
}
