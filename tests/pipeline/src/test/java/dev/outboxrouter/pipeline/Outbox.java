package dev.outboxrouter.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import dev.outboxrouter.testbed.ConnectApi;
import dev.outboxrouter.testbed.Database;
import dev.outboxrouter.testbed.Json;
import dev.outboxrouter.testbed.Postgres;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Map;

/** An outbox table that takes bad rows too, with a database, a connector and topics of its own. */
public final class Outbox implements AutoCloseable {
  public final String name;
  final Database database;
  private final Postgres postgres;
  private final ConnectApi api;
  private final Map<String, String> config;

  public Outbox(String name, ConnectApi api) throws IOException, SQLException {
    this.name = name;
    this.api = api;
    postgres = OnSharedBed.BED.postgres();
    database = postgres.createDatabase(name);
    database.execute(
        """
        CREATE TABLE outbox (
            id text PRIMARY KEY, aggregatetype text, aggregateid text, type text, payload text)""");
    config = postgres.connectorConfig(database);
    config.put("transforms", "outbox");
    option("type", OnSharedBed.OUR_ROUTER);
    option("route.topic.replacement", name + ".${routedByValue}");
  }

  public Outbox setting(String key, String value) {
    config.put(key, value);
    return this;
  }

  public Outbox option(String key, String value) {
    return setting("transforms.outbox." + key, value);
  }

  /** Starts the connector, and waits until it streams. */
  public void start() {
    reconfigure();
    api.awaitRunning(name);
    postgres.awaitStreaming(name);
  }

  /** Hands the settings to the worker, which restarts the task if they have changed. */
  void reconfigure() {
    api.put(name, config);
  }

  /** The worker's verdict on each setting. */
  JsonNode validate() {
    String body = Json.of(setting("name", name).config).toString();
    return api.send("PUT", "/connector-plugins/PostgresConnector/config/validate", body)
        .get("configs");
  }

  /** Commits a row whose key is its id with {@code key-} in front. */
  public void insert(String id, String aggregateType, String payload) throws SQLException {
    database.query(
        "INSERT INTO outbox VALUES (?, ?, ?, 'OrderPlaced', ?)",
        id,
        aggregateType,
        "key-" + id,
        payload);
  }

  public String topic(String suffix) {
    return name + "." + suffix;
  }

  @Override
  public void close() {
    api.delete(name);
  }
}
