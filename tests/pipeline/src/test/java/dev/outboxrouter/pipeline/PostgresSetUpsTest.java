package dev.outboxrouter.pipeline;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxrouter.demo.ContractAct;
import dev.outboxrouter.demo.Demo;
import dev.outboxrouter.testbed.Database;
import dev.outboxrouter.testbed.Message;
import dev.outboxrouter.testbed.TestBed;
import dev.outboxrouter.testbed.Wait;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The files in {@code connector-config/postgres}, side by side on one database. */
class PostgresSetUpsTest extends OnSharedBed {
  private static final String TIME = "2026-07-30T10:45:35.263905+02:00";
  private static final String TIME_IN_UTC = "2026-07-30T08:45:35.263905Z";
  private static final List<String> SLOTS =
      List.of("outbox", "outbox_event", "outbox_log", "outbox_messages", "shop_cdc");

  private static Database shop;
  private static List<Message> demoMessages;
  private static ContractAct.Result secondAct;

  @BeforeAll
  static void registerAll() throws IOException, SQLException {
    demoMessages = Demo.run(BED, step -> {});
    secondAct = ContractAct.run(BED, step -> {});
    api.stop("outbox");
    api.delete("outbox");
    register("postgres/default-columns.json");
    shop = BED.postgresShop();
    List<String> others = List.of("polled-before", "partitioned", "logical-messages", "beside-cdc");
    for (String setUp : others) {
      shop.execute(TestBed.connectorConfigFile("postgres/" + setUp + ".sql"));
    }
    shop.execute(
        """
        INSERT INTO outbox_event
            (aggregate_type, aggregate_id, event_type, payload, created_at, published_at)
        VALUES ('Invoice', 'sent by the poller', 'InvoiceIssued', '{}', '2026-01-01', now()),
               ('Invoice', 'newer', 'InvoiceIssued', '{}', '2026-01-03', NULL),
               ('Invoice', 'older', 'InvoiceIssued', '{}', '2026-01-02', NULL);
        INSERT INTO outbox_log (aggregatetype, aggregateid, type, payload)
        VALUES ('Parcel', 'before the connector', 'ParcelSent', '{}');
        INSERT INTO customers VALUES (7, 'old@example.com');
        SELECT emit_outbox_event('Customer', 'before the connector', 'CustomerJoined', '{}')""");
    for (String setUp : others) {
      register("postgres/" + setUp + ".json");
    }
    SLOTS.forEach(BED.postgres()::awaitStreaming);
  }

  @AfterAll
  static void deleteAll() {
    SLOTS.forEach(slot -> api.delete(slot.replace('_', '-')));
  }

  @Test
  void theDemoDeliversCommittedOrdersAndNothingElse() throws SQLException {
    assertThat(demoMessages).extracting(Message::key).containsExactly("1001", "1003");
    assertThat(demoMessages.get(0).value())
        .isEqualTo("{\"notes\": [], \"total\": 49.90, \"coupon\": null, \"orderId\": 1001}");
    assertThat(shop.query("SELECT id FROM orders ORDER BY id")).containsExactly("1001", "1003");
  }

  @Test
  void theDemoReadsAnEventThroughItsContractAndShowsAViolation() {
    assertThat(secondAct.readBack())
        .isEqualTo(
            "{\"orderId\": 1004, \"total\": 20.00, \"coupon\": null, \"notes\": [\"gift\"]}");
    assertThat(secondAct.deadLetter().headers().get("outbox.error.message"))
        .contains("contract_violation", "$.total");
  }

  @Test
  void defaultColumnsWithRowsDeletedInTheSameTransaction() throws SQLException {
    String id = "00000000-0000-4000-8000-000000000001";
    shop.execute(
        """
        BEGIN;
        INSERT INTO outbox VALUES ('%s', 'Payment', 'p1', 'PaymentTaken', '[10, 10.75]', '%s');
        DELETE FROM outbox;
        COMMIT;
        INSERT INTO outbox VALUES (DEFAULT, 'Payment', 'last', 'PaymentTaken', '{}')"""
            .formatted(id, TIME));

    List<Message> messages = awaitLast("outbox.event.Payment");
    assertThat(messages).extracting(Message::key).containsExactly("p1", "last");
    Message payment = messages.get(0);
    assertThat(payment.value()).isEqualTo("[10, 10.75]");
    assertThat(payment.headers())
        .containsOnly(
            entry("id", id),
            entry("eventId", id),
            entry("eventType", "PaymentTaken"),
            entry("eventTime", TIME_IN_UTC));
    assertThat(topics.read("outbox.public.outbox")).as("deletes and tombstones").isEmpty();
  }

  @Test
  void aPolledTableSendsWhatWasPendingAndIgnoresUpdates() throws IOException, SQLException {
    // Large enough to be stored out of line, so that the update arrives without it.
    String insert =
        """
        INSERT INTO outbox_event (aggregate_type, aggregate_id, event_type, payload, created_at)
        SELECT 'Invoice', ?, 'InvoicePaid', jsonb_agg(md5(n::text)), ?
        FROM generate_series(1, 500) n RETURNING id""";
    String id = shop.query(insert, "live", TIME).get(0);
    shop.execute("UPDATE outbox_event SET published_at = now()");
    shop.query(insert, "last", TIME);

    List<Message> messages = awaitLast("outbox.event.Invoice");
    assertThat(messages).extracting(Message::key).containsExactly("older", "newer", "live", "last");
    Message live = messages.get(2);
    assertThat(shop.query("SELECT payload FROM outbox_event WHERE id = ?", id))
        .containsExactly(live.value());
    assertThat(live.headers())
        .isEqualTo(Map.of("id", id, "eventType", "InvoicePaid", "eventTime", TIME_IN_UTC));
    assertThat(BED.worker().log().lines().filter(line -> line.contains("[outbox-event|")))
        .noneMatch(line -> line.contains(" WARN ") && line.contains(OUR_ROUTER));
  }

  @Test
  void droppingAPartitionSendsNothingAndLosesNothing() throws SQLException {
    String insert =
        """
        INSERT INTO outbox_log (aggregatetype, aggregateid, type, payload, occurred_at)
        VALUES ('Parcel', ?, 'ParcelSent', '{"kg": 2.50}', now() + ?::interval)
        RETURNING tableoid::regclass""";
    api.stop("outbox-log");
    shop.execute("CALL rotate_outbox_log(now() - interval '30 days')");
    shop.execute("CALL rotate_outbox_log(now() - interval '30 days')");
    String oldPartition = shop.query(insert, "dropped unread", "-30 days").get(0);
    assertThat(oldPartition).matches("outbox_log_\\d{8}");
    assertThat(shop.query(insert, "overflow", "-15 days")).containsExactly("outbox_log_overflow");
    shop.execute("CALL rotate_outbox_log(now() - interval '15 days')");
    shop.execute("CALL rotate_outbox_log()");
    shop.query(insert, "last", "0 days");
    api.resume("outbox-log");

    assertThat(shop.query("SELECT oid FROM pg_class WHERE relname = ?", oldPartition)).isEmpty();
    assertThat(shop.query("SELECT aggregateid FROM outbox_log ORDER BY occurred_at"))
        .containsExactly("before the connector", "last");
    List<Message> messages = awaitLast("outbox.event.Parcel");
    // A stop may come before an offset is committed, and the event is then repeated.
    assertThat(messages.stream().map(Message::key).distinct())
        .containsExactly("before the connector", "dropped unread", "overflow", "last");
    assertThat(messages.get(messages.size() - 1).value()).isEqualTo("{\"kg\": 2.50}");
  }

  @Test
  void logicalMessagesNeedNoTable() throws SQLException {
    String payload = "{\"z\":  45.50, \"a\": 12345678901234567.89, \"name\": \"Zoë \\\"山田\\\"\"}";
    String emit = "SELECT emit_outbox_event('Customer', ?, 'CustomerJoined', ?)";
    String id = shop.query(emit, "c1", payload).get(0);
    shop.execute(
        """
        BEGIN;
        SELECT emit_outbox_event('Customer', 'rolled back', 'CustomerJoined', '{}');
        ROLLBACK;
        SELECT pg_logical_emit_message(true, 'another-tool', 'not an event')""");
    shop.query(emit, "last", "{}");

    List<Message> messages = awaitLast("outbox.event.Customer");
    assertThat(messages)
        .extracting(Message::key)
        .containsExactly("before the connector", "c1", "last");
    assertThat(messages.get(1).value()).isEqualTo(payload);
    assertThat(messages.get(1).headers())
        .isEqualTo(Map.of("id", id, "eventType", "CustomerJoined"));
    assertThat(topics.names()).noneMatch(name -> name.matches("outbox.*\\.message"));
  }

  @Test
  void besideCdcTablesOneConverterWritesEventsChangesAndHeartbeats() throws SQLException {
    shop.execute(
        """
        BEGIN;
        UPDATE customers SET email = 'new@example.com';
        INSERT INTO shop_outbox (aggregatetype, aggregateid, type, payload)
        VALUES ('Member', 'a1', 'EmailChanged', '{"fee": 1.50}');
        COMMIT;
        DELETE FROM shop_outbox;
        DELETE FROM customers""");

    List<Message> changes = topics.await("shop-cdc.public.customers", 5);
    assertThat(changes).extracting(Message::key).containsOnly("{\"id\":7}");
    assertThat(changes)
        .extracting(
            change -> change.value() == null ? "tombstone" : change.json().get("op").asText())
        .as("the snapshot, then all that the slot holds")
        .containsExactly("r", "c", "u", "d", "tombstone");
    assertThat(changes.get(2).json().at("/after/email").asText()).isEqualTo("new@example.com");
    assertThat(topics.await("outbox.event.Member", 1))
        .extracting(event -> event.key() + " " + event.value())
        .containsExactly("a1 {\"fee\": 1.50}");
    Message heartbeat = topics.await("__debezium-heartbeat.shop-cdc", 1).get(0);
    assertThat(heartbeat.key()).isEqualTo("{\"serverName\":\"shop-cdc\"}");
    assertThat(heartbeat.json().path("ts_ms").asLong()).isPositive();
    assertThat(topics.names()).doesNotContain("shop-cdc.public.shop_outbox");
  }

  /** Order is kept, so once the event with the key "last" is there, no earlier one is still due. */
  private static List<Message> awaitLast(String topic) {
    return Wait.until(
        "the last event in " + topic,
        () -> topics.read(topic),
        messages -> messages.stream().anyMatch(message -> "last".equals(message.key())));
  }
}
