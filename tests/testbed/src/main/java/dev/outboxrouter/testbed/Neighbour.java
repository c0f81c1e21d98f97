package dev.outboxrouter.testbed;

import java.io.IOException;
import java.sql.SQLException;
import java.util.Map;

/**
 * Another team's connector on the database of a deployment. It captures every table but the
 * deployment's own and a {@link DecodingStall}'s, and its converter fails on any record that is not
 * one of its binary events.
 */
public final class Neighbour implements AutoCloseable {
  private final TestBed bed;
  private final ConnectApi api;
  private final Database database;
  private final String name;

  public Neighbour(TestBed bed, ConnectApi api, Deployment ours) throws IOException, SQLException {
    this.bed = bed;
    this.api = api;
    database = ours.database;
    name = ours.name + "_neighbour";
    database.execute(
        "CREATE TABLE parcels (id serial PRIMARY KEY, aggregatetype text, aggregateid text, payload bytea)");
    Map<String, String> config = bed.postgres().connectorConfig(database);
    config.put("slot.name", name);
    config.put("topic.prefix", name);
    config.put("snapshot.mode", "no_data");
    config.put(
        "table.exclude.list",
        "public\\.unrelated," + ours.config.getOrDefault("table.include.list", "none"));
    config.put("retriable.restart.connector.wait.ms", "1000");
    config.put("transforms", "outbox");
    config.put("transforms.outbox.type", "io.debezium.transforms.outbox.EventRouter");
    config.put("value.converter", "io.debezium.converters.BinaryDataConverter");
    api.put(name, config);
    bed.postgres().awaitStreaming(name);
  }

  /** Whether it still delivers an event, and so has got past all that was written before. */
  public boolean isUndisturbed() throws SQLException {
    database.query("INSERT INTO parcels VALUES (DEFAULT, ?, 'k', '\\x01')", name);
    Wait.until(
        name + " to deliver or fail",
        () -> !bed.topics().read("outbox.event." + name).isEmpty() || api.hasFailed(name));
    return !api.hasFailed(name);
  }

  @Override
  public void close() throws IOException {
    api.delete(name);
    bed.postgres().dropSlot(name);
  }
}
