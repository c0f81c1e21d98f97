package dev.outboxrouter.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxrouter.testbed.ConnectApi;
import dev.outboxrouter.testbed.Deployment;
import dev.outboxrouter.testbed.SetUp;
import dev.outboxrouter.testbed.TestBed;
import dev.outboxrouter.testbed.Topics;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;

/** Tests that share the servers and the usual worker, and keep apart by their names. */
abstract class OnSharedBed {
  static final TestBed BED = TestBed.shared();
  static final String DEBEZIUM_ROUTER = "io.debezium.transforms.outbox.EventRouter";
  static final String OUR_ROUTER = "dev.outboxrouter.OutboxRouter";

  static ConnectApi api;
  static Topics topics;

  @BeforeAll
  static void startWorker() throws IOException {
    api = BED.worker().api();
    topics = BED.topics();
  }

  @AfterEach
  void jniChecksFoundNothing() throws IOException {
    assertThat(BED.worker().log().lines())
        .noneMatch(line -> line.contains("in native method") || line.contains("JNI local refs"));
  }

  static List<SetUp> postgresSetUps() {
    return chosen().filter(SetUp::onPostgres).toList();
  }

  /** All set-ups that this machine can run. {@link MySqlSetUpsTest} reports a missing MySQL. */
  static List<SetUp> setUps() throws IOException, SQLException {
    return BED.mySql().isPresent() ? chosen().toList() : postgresSetUps();
  }

  /**
   * {@code -Dsetups=REGEX} narrows a run, as to {@code MYSQL.*}. {@link ContractsTest} has those
   * with contracts.
   */
  private static Stream<SetUp> chosen() {
    return Stream.of(SetUp.values())
        .filter(setUp -> !setUp.hasContracts())
        .filter(setUp -> setUp.name().matches(System.getProperty("setups", ".*")));
  }

  static Deployment deploy(SetUp setUp) throws IOException, SQLException {
    return new Deployment(BED, api, setUp);
  }

  /** Posts a file of {@code connector-config} as it is, and returns the connector's name. */
  static String register(String file) throws IOException {
    String connector = api.create(TestBed.connectorConfigFile(file));
    api.awaitRunning(connector);
    return connector;
  }
}
