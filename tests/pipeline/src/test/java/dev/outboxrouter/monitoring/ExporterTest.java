package dev.outboxrouter.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxrouter.monitoring.Scrape.Sample;
import dev.outboxrouter.testbed.Database;
import dev.outboxrouter.testbed.Json;
import dev.outboxrouter.testbed.Ports;
import dev.outboxrouter.testbed.TestBed;
import dev.outboxrouter.testbed.Wait;
import dev.outboxrouter.testbed.Worker;
import dev.outboxrouter.testbed.WorkerOptions;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Scrapes a real worker through the Prometheus JMX exporter and the shipped rules. */
class ExporterTest {
  /** JMX has to quote this name. */
  private static final String CONNECTOR = "shop: eu, 1";

  private static final Map<String, String> TASK = Map.of("connector", CONNECTOR, "task", "0");
  private static final List<String> EVENT_TYPES =
      List.of(
          "Placed",
          "a, eventType=b, task=9, topic=c",
          "say \"hi\" \\ $1 'Zoë'",
          "two\nlines",
          "List<T>><Events>count: 7",
          "kafka.connect<type=task-error-metrics, connector=x, task=0><>total-records-skipped: 1");

  private static Instant start;
  private static Scrape scrape;

  @BeforeAll
  static void routeAndScrape() throws IOException, SQLException {
    start = Instant.now();
    TestBed bed = TestBed.shared();
    String address = Ports.LOOPBACK + ":" + Ports.free();
    Database database = bed.postgres().createDatabase("monitored");
    database.execute(
        """
        CREATE TABLE outbox (
          id serial PRIMARY KEY, aggregatetype text, aggregateid text, type text, payload text,
          at timestamptz)""");
    Map<String, String> config = bed.postgres().connectorConfig(database);
    config.put("heartbeat.interval.ms", "500");
    config.put("errors.tolerance", "all");
    config.put("transforms", "outbox");
    config.put("transforms.outbox.type", "dev.outboxrouter.OutboxRouter");
    config.put("transforms.outbox.table.expand.json.payload", "true");
    config.put("transforms.outbox.table.field.event.timestamp", "at");
    config.put("transforms.outbox.table.op.invalid.behavior", "fatal");
    config.put("transforms.outbox.route.topic.replacement", "monitored.${routedByValue}");
    config.put("transforms.outbox.route.dead.letter.topic", "monitored.dead");

    try (Worker worker = bed.startWorker(new WorkerOptions().exporter(address))) {
      worker.api().create(Json.of(Map.of("name", CONNECTOR, "config", config)).toString());
      bed.postgres().awaitStreaming(database.name());
      for (String type : EVENT_TYPES) {
        insert(database, "Order", type, "{}");
      }
      insert(database, "Note", "NotJson", "plain text");
      insert(database, "Note", "Schemaless", "[1,\"a\"]");
      insert(database, "Note", "NumberAsText", "[123456789012345678901234567890]");
      database.execute(
          "INSERT INTO outbox VALUES (DEFAULT, 'Note', 'k', 'Ahead', '{}', now() + '1 day')");
      insert(database, null, "DeadLetter", "{}");
      database.execute("DELETE FROM outbox WHERE type = 'NotJson'");
      database.execute("UPDATE outbox SET payload = '[]' WHERE type = 'Placed'");
      insert(database, "Note", "TooLargeForKafka", "{\"a\":\"%s\"}".formatted("x".repeat(2 << 20)));
      insert(database, "Last", "Last", "{}");
      bed.topics().await("monitored.Last", 1);
      bed.topics().await("__debezium-heartbeat.monitored", 1);
      scrape =
          Wait.until(
              "Connect to finish its records",
              () -> Scrape.of(address),
              answer -> answer.sum("kafka_connect_source_records_active", TASK) == 0);
    }
  }

  private static void insert(Database database, String route, String type, String payload)
      throws SQLException {
    database.query("INSERT INTO outbox VALUES (DEFAULT, ?, 'k', ?, ?)", route, type, payload);
  }

  @Test
  void hasEveryWorkerMetricThatTheAlertsAndTheDashboardUse() throws IOException {
    List<String> used =
        Stream.concat(Queries.ofAlerts().stream(), Queries.ofDashboard().stream())
            .peek(query -> assertThat(Queries.metricNames(query)).as(query).isNotEmpty())
            .flatMap(Queries::metricNames)
            .filter(name -> !name.startsWith("pg_"))
            .toList();

    assertThat(scrape.samples()).extracting(Sample::name).containsAll(used);
  }

  @Test
  void eventTypesStayLabelText() {
    assertThat(scrape.named("outbox_router_events_total"))
        .filteredOn(sample -> sample.labels().get("topic").equals("monitored.Order"))
        .allSatisfy(sample -> assertThat(sample.labels()).containsAllEntriesOf(TASK))
        .allSatisfy(sample -> assertThat(sample.value()).isOne())
        .extracting(sample -> sample.labels().get("event_type"))
        .containsExactlyInAnyOrderElementsOf(EVENT_TYPES);
  }

  @Test
  void countsWhatWasNoOrdinaryEvent() {
    assertThat(scrape.sum("outbox_router_bad_rows_total", Map.of("reason", "null_route"))).isOne();
    assertThat(scrape.sum("outbox_router_dead_letters_total", TASK)).isOne();
    assertThat(scrape.sum("outbox_router_dropped_total", Map.of("reason", "delete"))).isOne();
    assertThat(scrape.sum("outbox_router_payloads_not_json_total", TASK)).isOne();
    assertThat(scrape.sum("outbox_router_payloads_schemaless_total", TASK)).isOne();
    assertThat(scrape.sum("outbox_router_payloads_with_numbers_as_text_total", TASK)).isOne();
    assertThat(scrape.sum("outbox_router_times_ahead_total", TASK)).isOne();
    assertThat(scrape.sum("kafka_connect_records_skipped_total", TASK)).isOne();
    assertThat(scrape.sum("kafka_producer_record_error_total", TASK)).isOne();
  }

  @Test
  void showsARunningTask() {
    assertThat(scrape.sum("kafka_connect_task_status", Map.of("status", "running"))).isOne();
    assertThat(scrape.sum("debezium_connected", Map.of("server", "monitored"))).isOne();
    assertThat(scrape.sum("outbox_router_last_event_timestamp_seconds", TASK))
        .isBetween((double) start.getEpochSecond(), Instant.now().getEpochSecond() + 1.0);
  }

  @Test
  void histogramsHoldEveryEvent() {
    double events = scrape.sum("outbox_router_events_total", TASK);
    for (String name : List.of("outbox_router_lag_milliseconds", "outbox_router_payload_size")) {
      assertThat(scrape.sum(name + "_buckets", Map.of("le", "+Inf"))).as(name).isEqualTo(events);
      assertThat(scrape.sum(name + "_count", TASK)).as(name).isEqualTo(events);
    }
  }

  /** The limit is exact only at a bound, and no quantile lies above the last finite bound. */
  @Test
  void lagBucketsReachPastTheAlertsLimit() throws IOException {
    String alert =
        Queries.ofAlerts().stream()
            .filter(query -> query.contains("_lag_"))
            .findFirst()
            .orElseThrow();
    String limit = alert.substring(alert.lastIndexOf('>') + 1).strip();

    assertThat(scrape.named("outbox_router_lag_milliseconds_buckets"))
        .extracting(sample -> sample.labels().get("le"))
        .contains(limit)
        .anyMatch(bound -> bound.matches("\\d+") && Long.parseLong(bound) > Long.parseLong(limit));
  }
}
