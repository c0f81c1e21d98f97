package dev.outboxrouter.testbed;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A copy of a ready-made set-up that can run beside others. Only names differ from the files: its
 * database, slot, connector, topic prefix and aggregate type all have the copy's name.
 */
public final class Deployment implements AutoCloseable {
  /** The time of every row: so long ago that retention would delete a message that bore it. */
  public static final Instant ROW_TIME = Instant.parse("2020-02-03T04:05:06.123456Z");

  /** A CloudEvent, since some set-ups take nothing else. */
  public static final String PAYLOAD =
      "{\"specversion\": \"1.0\", \"id\": \"e\", \"source\": \"/s\", \"type\": \"T\", \"data\": {\"n\": 1}}";

  private static final AtomicInteger COPIES = new AtomicInteger();

  public final SetUp setUp;
  public final String name;
  public final Database database;

  /** What {@link #submit} hands to the worker. */
  public final Map<String, String> config;

  private final TestBed bed;
  private final ConnectApi api;

  /** Runs the DDL. The connector does not exist until {@link #submit}. */
  public Deployment(TestBed bed, ConnectApi api, SetUp setUp) throws IOException, SQLException {
    this.bed = bed;
    this.api = api;
    this.setUp = setUp;
    int number = COPIES.incrementAndGet();
    name = setUp.name().toLowerCase(Locale.ROOT) + "_" + number;
    database =
        setUp.onPostgres()
            ? bed.postgresWithSetUpUser(name)
            : bed.mySql().orElseThrow().createDatabase(name);
    database.execute(renamed(setUp.ddl()));
    config = Json.toMap(Json.parse(renamed(setUp.connectorJson())).get("config"));
    config.put("topic.prefix", name);
    config.replace("slot.name", name);
    config.replace("schema.history.internal.kafka.topic", name + ".schema-history");
    config.replace("database.server.id", String.valueOf(1_000 + number));
    // The same behaviour, with less waiting.
    config.replace("heartbeat.interval.ms", "300");
    config.put("status.update.interval.ms", "300");
    config.put("retriable.restart.connector.wait.ms", "1000");
    config.put("slot.retry.delay.ms", "1000");
    config.put("slot.max.retries", "120");
  }

  private String renamed(String file) {
    return file.replaceAll("_slot\\('\\w+'", "_slot('" + name + "'")
        .replaceAll("\\$\\{env:OUTBOX_\\w+_DATABASE}", name);
  }

  /** Creates the connector or changes its settings, and does not wait. */
  public void submit() {
    api.put(name, config);
  }

  /** Creates the connector, and waits until it has stored an offset beyond any snapshot. */
  public void start() {
    submit();
    Wait.until(
        name + " to stream",
        () -> {
          api.awaitRunning(name);
          JsonNode offset = api.offset(name);
          return !offset.isMissingNode()
              && (!offset.has("snapshot") || offset.path("snapshot_completed").asBoolean());
        });
  }

  /** Commits an event with this key. */
  public void emit(String key) throws SQLException {
    if (setUp.hasTable()) {
      database.query(
          "INSERT INTO %s (%s) VALUES (?, ?, ?, 'T', ?, ?)".formatted(setUp.table, setUp.columns),
          UUID.randomUUID().toString(),
          name,
          key,
          PAYLOAD,
          ROW_TIME.toString().replace("Z", "+00:00"));
    } else {
      database.query("SELECT emit_outbox_event(?, ?, 'T', ?)", name, key, PAYLOAD);
    }
  }

  /** Commits an event and, where the set-up allows it, leaves it in the log alone. */
  public void emitAndCleanUp(String key) throws SQLException {
    emit(key);
    if (setUp.hasTable() && !setUp.needsItsRows()) {
      database.execute("DELETE FROM " + setUp.table);
    }
  }

  public String topic() {
    return "outbox.event." + name;
  }

  /**
   * Waits for the event with this key, and returns all keys in the order of their first delivery.
   * Order is kept, so no earlier event is still due.
   */
  public List<String> keysUpTo(String last) {
    return Wait.until(
        last + " in " + topic(),
        () -> bed.topics().read(topic()).stream().map(Message::key).distinct().toList(),
        keys -> keys.contains(last));
  }

  @Override
  public void close() throws IOException {
    api.delete(name);
    if (setUp.onPostgres()) {
      bed.postgres().dropSlot(name);
    }
  }
}
