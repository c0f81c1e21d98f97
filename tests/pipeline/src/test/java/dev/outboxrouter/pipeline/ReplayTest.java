package dev.outboxrouter.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxrouter.testbed.Artifacts;
import dev.outboxrouter.testbed.Database;
import dev.outboxrouter.testbed.Installed;
import dev.outboxrouter.testbed.Json;
import dev.outboxrouter.testbed.Message;
import dev.outboxrouter.testbed.Ports;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Real dead letters through {@code outbox-router replay} and back into their table. Each row is bad
 * for its topic, so a replayed one comes out as a dead letter again, and that must be the same.
 */
class ReplayTest extends OnSharedBed {
  private static final int ROWS = 1000;
  private static final List<String> PIECES =
      List.of(
          "'",
          "''",
          "\\",
          "\\'",
          "\"",
          "`",
          "\n",
          "\r\n",
          "\t",
          "\u001a",
          "$$",
          "?",
          "%_",
          "/*",
          "-- ",
          ":x",
          "\\q",
          "'); DROP TABLE outbox; --",
          "Zoë 山田 😀",
          " ");

  @TempDir Path folder;

  @Test
  void onPostgres() throws Exception {
    Database database = BED.postgres().createDatabase("replay_postgres");
    String ddl =
        """
        CREATE TABLE outbox (
            id bytea PRIMARY KEY, aggregatetype text, aggregateid text, payload jsonb, content bytea,
            amount numeric(30, 4), ratio numeric, micros timestamp, millis timestamp(3),
            zoned timestamptz, day date, clock time, is_urgent boolean,
            seq bigint GENERATED ALWAYS AS IDENTITY)""";
    try {
      replay(database, ddl, BED.postgres().connectorConfig(database), "outbox::text");
    } finally {
      BED.postgres().dropSlot(database.name());
    }
  }

  @Test
  void onMySql() throws Exception {
    Database database =
        Installed.orSkip(BED.mySql(), "Replay on MySQL was NOT TESTED, for want of mysqld.")
            .createDatabase("replay_mysql");
    String ddl =
        """
        CREATE TABLE outbox (
            id binary(16) PRIMARY KEY, aggregatetype text, aggregateid text, payload json, content blob,
            amount decimal(30, 4), ratio decimal(20, 10), micros datetime(6), millis datetime(3),
            zoned timestamp(6) NULL, day date, clock time(6), is_urgent tinyint(1),
            seq bigint NOT NULL AUTO_INCREMENT UNIQUE) CHARACTER SET utf8mb4""";
    Map<String, String> config = new HashMap<>();
    config.put("connector.class", "io.debezium.connector.mysql.MySqlConnector");
    config.put("database.hostname", Ports.LOOPBACK);
    config.put("database.port", "" + URI.create(database.url().replace("jdbc:", "")).getPort());
    config.put("database.user", database.user());
    config.put("database.password", database.password());
    config.put("database.server.id", "52100");
    config.put("database.include.list", database.name());
    config.put("topic.prefix", database.name());
    config.put("schema.history.internal", "io.debezium.relational.history.MemorySchemaHistory");
    config.put("include.schema.changes", "false");
    String row =
        "json_array(id, aggregatetype, aggregateid, payload, content, amount, ratio, micros, millis,"
            + " zoned, day, clock, is_urgent, seq)";
    replay(database, ddl, config, row);
  }

  private void replay(Database database, String ddl, Map<String, String> config, String row)
      throws Exception {
    String topic = database.name() + ".dead";
    config.put("transforms", "outbox");
    config.put("transforms.outbox.type", OUR_ROUTER);
    config.put("transforms.outbox.route.dead.letter.topic", topic);
    config.put("key.converter", "dev.outboxrouter.OutboxConverter");
    config.put("value.converter", "dev.outboxrouter.OutboxConverter");
    config.put("producer.override.max.request.size", "16000000");
    config.put("topic.creation.default.partitions", "1");
    config.put("topic.creation.default.replication.factor", "1");
    config.put("topic.creation.default.max.message.bytes", "16000000");
    database.execute(ddl);
    // Once the snapshot has read this row, all others come from the log.
    insert(database, new Random(0), 1);
    api.put(database.name(), config);
    try {
      topics.await(topic, 1);
      database.execute("DELETE FROM outbox");
      insert(database, new Random(1), ROWS);
      String contents = "SELECT md5(" + row + ") FROM outbox";
      List<String> rows = database.query(contents);
      List<String> letters = values(topics.await(topic, 1 + ROWS), 1);

      // The other half is still there, and must be replaced.
      database.execute("DELETE FROM outbox WHERE seq % 2 = 0");
      database.execute(sqlFor(ddl, letters));

      assertThat(database.query(contents)).hasSize(ROWS).hasSameElementsAs(rows);
      List<String> again = values(topics.await(topic, 1 + 2 * ROWS), 1 + ROWS);
      assertThat(again.stream().map(String::hashCode))
          .containsExactlyElementsOf(letters.stream().map(String::hashCode).toList());
    } finally {
      api.delete(database.name());
    }
  }

  private static List<String> values(List<Message> messages, int skipped) {
    return messages.stream().skip(skipped).map(Message::value).toList();
  }

  private String sqlFor(String ddl, List<String> letters) throws IOException, InterruptedException {
    Files.writeString(folder.resolve("outbox.sql"), ddl);
    Files.write(folder.resolve("letters.jsonl"), letters);
    String tool = Artifacts.CHECKOUT.resolve("target/debug/outbox-router").toString();
    Process process =
        new ProcessBuilder(tool, "replay", "--ddl", "outbox.sql", "letters.jsonl")
            .directory(folder.toFile())
            .redirectError(folder.resolve("errors").toFile())
            .start();
    String sql = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(Files.readString(folder.resolve("errors"))).isZero();
    return sql;
  }

  private static void insert(Database database, Random random, int count) throws SQLException {
    String sql =
        "INSERT INTO outbox (id, aggregatetype, aggregateid, payload, content, amount, ratio, micros,"
            + " millis, zoned, day, clock, is_urgent) VALUES (%s)"
                .formatted(String.join(", ", Collections.nCopies(13, "?")));
    try (Connection connection = database.connect();
        PreparedStatement statement = connection.prepareStatement(sql)) {
      connection.setAutoCommit(false);
      for (int number = 0; number < count; number++) {
        List<Object> values = values(random, number == ROWS / 2 ? 5 << 20 : 100);
        for (int i = 0; i < values.size(); i++) {
          statement.setObject(i + 1, i > 3 && random.nextInt(10) == 0 ? null : values.get(i));
        }
        statement.addBatch();
      }
      statement.executeBatch();
      connection.commit();
    }
  }

  private static List<Object> values(Random random, int payloadLength) {
    LocalDateTime time =
        LocalDateTime.of(1980, 1, 1, 0, 0).plus(random.nextLong(1L << 50), ChronoUnit.MICROS);
    return List.of(
        bytes(random, 16),
        "Sales Order",
        text(random, 30),
        Json.of(Map.of("note", text(random, payloadLength))).toString(),
        bytes(random, random.nextInt(200)),
        BigDecimal.valueOf(random.nextLong(), 4),
        // Debezium drops the zeros at the end of a numeric without a scale.
        BigDecimal.valueOf(random.nextInt() | 1, random.nextInt(10)),
        time,
        time.truncatedTo(ChronoUnit.MILLIS).minusYears(random.nextInt(60)),
        time.atOffset(ZoneOffset.ofHours(2)),
        time.toLocalDate().minusYears(random.nextInt(100)),
        time.toLocalTime(),
        random.nextBoolean());
  }

  private static String text(Random random, int length) {
    StringBuilder text = new StringBuilder();
    while (text.length() < length) {
      text.append(PIECES.get(random.nextInt(PIECES.size())));
    }
    return text.toString();
  }

  private static byte[] bytes(Random random, int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }
}
