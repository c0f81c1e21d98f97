package dev.outboxrouter.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxrouter.testbed.Deployment;
import dev.outboxrouter.testbed.Message;
import dev.outboxrouter.testbed.SetUp;
import dev.outboxrouter.testbed.Wait;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * Rows that Kafka would refuse, or wait on for ever, among 600 of one key in the default set-up.
 */
class LimitsTest extends OnSharedBed {
  private static final String OPTION = "transforms.outbox.";
  private static final int ROWS = 600;
  private static final int AHEAD = 5;

  @Test
  @Execution(ExecutionMode.CONCURRENT)
  void oversizedEventsAreKeptWholeAndTheRestKeepTheirOrder() throws IOException, SQLException {
    try (Deployment ours = deploy(SetUp.DEFAULT_COLUMNS)) {
      // Row 300 is just under the limit, which the broker must then take too.
      write(ours, "CASE n WHEN 100 THEN 1200000 WHEN 200 THEN 10000000 WHEN 300 THEN 1047000 END");

      List<Message> events = eventsBut(ours, 100, 200);
      assertThat(Instant.parse(events.get(AHEAD - 1).headers().get("eventTime")))
          .isAfter(Instant.now().plus(Duration.ofHours(23)));
      List<Message> letters = deadLetters(ours, 2);
      assertThat(letters).extracting(LimitsTest::reason).containsOnly("message_too_large");
      String sameAsTheRow =
          """
          SELECT (o.id, o.aggregatetype, o.aggregateid, o.type, o.payload::text, o.occurred_at, o.seq)
            = (letter.*)
          FROM outbox o, json_to_record(?) AS letter (
            id uuid, aggregatetype varchar, aggregateid varchar, type varchar, payload text,
            occurred_at timestamptz, seq bigint)
          WHERE o.id = ?""";
      for (Message letter : letters) {
        assertThat(ours.database.query(sameAsTheRow, letter.value(), letter.headers().get("id")))
            .containsExactly("t");
      }
    }
  }

  @Test
  @Execution(ExecutionMode.CONCURRENT)
  void aTimestampAheadAndAMissingPartitionStopNothing() throws IOException, SQLException {
    try (Deployment ours = deploy(SetUp.DEFAULT_COLUMNS)) {
      topics.create(ours.topic(), 3);
      ours.database.execute(
          """
          ALTER TABLE outbox
          ADD shard integer GENERATED ALWAYS AS (CASE seq WHEN 100 THEN 7 ELSE 2 END) STORED;
          ALTER PUBLICATION outbox SET (publish_generated_columns = stored)""");
      ours.config.put(OPTION + "table.field.event.timestamp", "occurred_at");
      ours.config.put(
          OPTION + "table.fields.additional.placement", "type:header:eventType,shard:partition");
      ours.config.put(OPTION + "route.partition.count", "3");
      write(ours, "0");

      List<Message> events = eventsBut(ours, 100);
      assertThat(events).allMatch(event -> event.raw().partition() == 2);
      Message ahead = events.get(AHEAD - 1);
      assertThat(ahead.raw().timestamp()).isLessThanOrEqualTo(System.currentTimeMillis());
      assertThat(Instant.parse(ahead.headers().get("outbox.event.time")))
          .isAfter(Instant.now().plus(Duration.ofHours(23)));
      assertThat(events)
          .filteredOn(event -> event.headers().containsKey("outbox.event.time"))
          .hasSize(1);
      assertThat(deadLetters(ours, 1))
          .extracting(letter -> letter.json().get("shard").asInt())
          .containsExactly(7);
    }
  }

  /** Row n has n as its type, and about as many bytes of payload as the SQL expression says. */
  private static void write(Deployment ours, String bytes) throws SQLException {
    ours.database.query(
        """
        INSERT INTO outbox (aggregatetype, aggregateid, type, payload, occurred_at)
        SELECT ?, 'one key', n, jsonb_build_object('text', repeat('é "quoted"', (%s) / 13)),
               now() + CASE n WHEN %d THEN interval '1 day' ELSE '0' END
        FROM generate_series(1, %d) n"""
            .formatted(bytes, AHEAD, ROWS),
        ours.name);
    ours.submit();
  }

  /**
   * Checks that all other rows arrive once and in order, with the task running, and returns them.
   */
  private static List<Message> eventsBut(Deployment ours, Integer... missing) {
    List<Integer> expected =
        IntStream.rangeClosed(1, ROWS).boxed().filter(n -> !List.of(missing).contains(n)).toList();
    Wait.until(
        "the events",
        () -> {
          api.awaitRunning(ours.name);
          return topics.size(ours.topic()) >= expected.size();
        });
    List<Message> events = topics.read(ours.topic());
    assertThat(events)
        .extracting(event -> Integer.valueOf(event.headers().get("eventType")))
        .isEqualTo(expected);
    return events;
  }

  private static List<Message> deadLetters(Deployment ours, int count) {
    String source = ours.name + ".public.outbox";
    return Wait.until(
        count + " dead letters",
        () -> {
          api.awaitRunning(ours.name);
          return topics.read("outbox.dead-letters").stream()
              .filter(letter -> source.equals(letter.headers().get("outbox.source.topic")))
              .toList();
        },
        letters -> letters.size() == count);
  }

  private static String reason(Message letter) {
    return letter.headers().get("outbox.error.reason");
  }
}
