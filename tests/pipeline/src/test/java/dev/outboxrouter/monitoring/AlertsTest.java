package dev.outboxrouter.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxrouter.testbed.ConnectApi;
import dev.outboxrouter.testbed.Deployment;
import dev.outboxrouter.testbed.Installed;
import dev.outboxrouter.testbed.Ports;
import dev.outboxrouter.testbed.Prometheus;
import dev.outboxrouter.testbed.SetUp;
import dev.outboxrouter.testbed.TestBed;
import dev.outboxrouter.testbed.Wait;
import dev.outboxrouter.testbed.Worker;
import dev.outboxrouter.testbed.WorkerOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/**
 * Brings about each alert's cause, under a real Prometheus with the shipped rules and shorter
 * times. The servers are its own, since it ends them one by one.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class AlertsTest {
  private static final String DEAD_LETTER_TOPIC = "transforms.outbox.route.dead.letter.topic";
  private static final Pattern MINUTES = Pattern.compile("\\b(\\d+)m\\b");

  private static TestBed bed;
  private static Worker worker;
  private static ConnectApi api;
  private static Prometheus prometheus;
  private static Deployment healthy;

  @BeforeAll
  static void startServers() throws IOException, SQLException {
    Installed.prometheus("prometheus");
    Installed.prometheus("prometheus-postgres-exporter");
    bed = TestBed.create();
    String address = Ports.LOOPBACK + ":" + Ports.free();
    worker = bed.startWorker(new WorkerOptions().exporter(address));
    api = worker.api();
    healthy = deploy();
    // The rules must not rely on a connector having the name of its topic prefix.
    healthy.config.put("topic.prefix", "shop.eu");
    insert(healthy, "no legal topic", "{}");
    healthy.start();
    bed.topics().await(healthy.config.get(DEAD_LETTER_TOPIC), 1);
    prometheus =
        bed.startPrometheus(
            address, shortened(Files.readString(Queries.FOLDER.resolve("alerts.yml"))));
    prometheus.await("debezium_connected{server='shop.eu'} == 1");
  }

  /** A minute becomes two seconds, and the limits shrink. Memories of hours stay as they are. */
  private static String shortened(String rules) {
    return MINUTES
        .matcher(rules.replaceAll("for: \\d+m", "for: 3s").replace(":15s]", ":1s]"))
        .replaceAll(minutes -> 2 * Integer.parseInt(minutes.group(1)) + "s")
        .replace("> 600", "> 20")
        .replace("< 60)", "< 10)")
        .replace("> 16384", "> 1024")
        .replace("1024 ^ 3", "1024 ^ 2");
  }

  @AfterAll
  static void stopServers() {
    if (bed != null) {
      bed.close();
    }
  }

  private static Deployment deploy() throws IOException, SQLException {
    return new Deployment(bed, api, SetUp.DEFAULT_COLUMNS);
  }

  private static String firing(String alert, String label, String value) {
    return "ALERTS{alertstate='firing', alertname='%s', %s='%s'}".formatted(alert, label, value);
  }

  private static void awaitAlert(String alert, Deployment deployment) {
    prometheus.await(
        "last_over_time(%s[1h])".formatted(firing(alert, "connector", deployment.name)));
  }

  /** Waits for a stretch in which the worker is scraped and no such alert is even pending. */
  private static void awaitSilence(String labels) {
    prometheus.await(
        "absent_over_time(ALERTS{%s}[8s]) and on () min_over_time(up{job='connect'}[8s]) == 1"
            .formatted(labels));
  }

  private static void insert(Deployment deployment, String route, String payload)
      throws SQLException {
    deployment.database.query(
        "INSERT INTO outbox (aggregatetype, aggregateid, type, payload) VALUES (?, 'k', 'T', ?)",
        route,
        payload);
  }

  /** That of the healthy connector, whose counter was never scraped at zero. */
  @Test
  @Order(0)
  void theDashboardShowsADeadLetterFromBeforeTheFirstScrape() throws IOException {
    List<String> panel =
        Queries.ofDashboard().stream().filter(query -> query.contains("dead_letters")).toList();
    assertThat(panel).hasSize(1);
    assertThat(prometheus.finds(panel.get(0).replace("$connector", healthy.name))).isTrue();
  }

  @Test
  @Order(1)
  void aFailedTaskAlertsAndSoDoesTheDeadLetterAtItsRestart() throws IOException, SQLException {
    try (Deployment ours = deploy()) {
      String topic = ours.config.remove(DEAD_LETTER_TOPIC);
      ours.config.put("transforms.outbox.table.field.event.key", "mistyped");
      insert(ours, "no legal topic", "{}");
      ours.submit();
      awaitAlert("OutboxTaskNotRunning", ours);

      ours.config.remove("transforms.outbox.table.field.event.key");
      ours.config.put(DEAD_LETTER_TOPIC, topic);
      ours.submit();
      awaitAlert("OutboxDeadLetters", ours);
    }
  }

  @Test
  @Order(1)
  void aViolationIsCountedByItsContract() throws IOException, SQLException {
    try (Deployment checked = new Deployment(bed, api, SetUp.CONTRACT_JSON_SCHEMA)) {
      checked.config.put("transforms.outbox.contract.name", "OrderPlaced");
      checked.emit("k");
      checked.submit();
      prometheus.await("outbox_router_violations_total{contract='OrderPlaced'} == 1");
    }
  }

  @Test
  @Order(2)
  void aDeletedConnectorPagesNobodyButAStoppedOneDoes() throws IOException, SQLException {
    try (Deployment stopped = deploy()) {
      Deployment deleted = deploy();
      String task = "kafka_connect_task_status{connector='" + deleted.name + "'}";
      try (deleted) {
        stopped.start();
        deleted.start();
        prometheus.await(task + " and on () debezium_connected{server='" + deleted.name + "'}");
        api.stop(stopped.name);
      }
      prometheus.await("absent_over_time(" + task + "[8s])");
      awaitSilence("connector='" + deleted.name + "'");
      awaitSilence("server='" + deleted.name + "'");
      awaitAlert("OutboxTaskNotRunning", stopped);

      bed.postgres().writeUnrelatedWal(6);
      prometheus.await(firing("OutboxSlotRetainsWal", "slot_name", stopped.name));
    }
  }

  @Test
  @Order(3)
  void discardedRefusedStuckAndLateEventsAlert() throws IOException, SQLException {
    try (Deployment tolerant = deploy();
        Deployment stuck = deploy();
        Deployment slow = deploy();
        Deployment unregistered = new Deployment(bed, api, SetUp.CONTRACT_AVRO)) {
      // This bed's registry is never started.
      unregistered.emit("k");
      unregistered.submit();

      tolerant.config.put("errors.tolerance", "all");
      tolerant.config.remove(DEAD_LETTER_TOPIC);
      tolerant.config.remove("transforms.outbox.route.max.message.bytes");
      tolerant.config.remove("producer.override.max.request.size");
      tolerant.database.execute("ALTER TABLE outbox ALTER aggregatetype DROP NOT NULL");
      insert(tolerant, null, "{}");
      insert(tolerant, "Large", "\"" + "x".repeat(2 << 20) + "\"");
      tolerant.submit();

      // The producer waits without limit for a partition that the topic lacks.
      stuck.database.execute("ALTER TABLE outbox ADD shard integer DEFAULT 7");
      stuck.config.put("transforms.outbox.table.fields.additional.placement", "shard:partition");
      stuck.emit("k");
      stuck.submit();

      slow.config.put("poll.interval.ms", "3000");
      slow.submit();
      Wait.until(
          "lag",
          () -> {
            slow.emit("k");
            return prometheus.finds(firing("OutboxLagHigh", "connector", slow.name));
          });
      awaitAlert("OutboxRecordsSkipped", tolerant);
      awaitAlert("OutboxPublishFailures", tolerant);
      awaitAlert("OutboxOldestPendingEvent", stuck);
      awaitAlert("OutboxRegistryUnreachable", unregistered);
      bed.topics().addPartitions(stuck.topic(), 8);
      stuck.keysUpTo("k");
    }
  }

  @Test
  @Order(4)
  void aDatabaseOutageAlertsUntilItEnds() throws IOException {
    String disconnected = "alertname='OutboxDatabaseDisconnected'";
    awaitSilence(disconnected);
    bed.postgres().crash();
    try {
      prometheus.await(
          "absent_over_time(debezium_connected[6s]) and on () "
              + firing("OutboxDatabaseDisconnected", "server", "shop.eu"));
      assertThat(api.task(healthy.name).get("state").asText()).isEqualTo("RUNNING");
    } finally {
      bed.postgres().restart();
    }
    prometheus.await("debezium_connected == 1 and on () absent(ALERTS{" + disconnected + "})");
  }

  @Test
  @Order(5)
  void aWorkerThatLosesKafkaOrDiesAlerts() throws IOException {
    String notRunning = firing("OutboxTaskNotRunning", "connector", healthy.name);
    String running =
        "kafka_connect_task_status{status='running'} and on () absent(" + notRunning + ")";
    prometheus.await(running);
    bed.broker().stop();
    prometheus.await(notRunning + " and on () up{job='connect'} == 1");
    bed.broker().start();
    prometheus.await(running);
    worker.kill();
    prometheus.await(notRunning + " and on () up{job='connect'} == 0");
  }

  /** A new alert needs its cause above. */
  @Test
  @Order(6)
  void everyAlertHasFired() throws IOException {
    String fired = "count(group by (alertname) (last_over_time(ALERTS{alertstate='firing'}[1h])))";
    assertThat(prometheus.finds(fired + " == " + Queries.ofAlerts().size())).isTrue();
  }
}
