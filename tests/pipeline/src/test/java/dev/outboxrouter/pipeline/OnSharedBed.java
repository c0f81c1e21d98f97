package dev.outboxrouter.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxrouter.testbed.ConnectApi;
import dev.outboxrouter.testbed.TestBed;
import dev.outboxrouter.testbed.Topics;
import java.io.IOException;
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

  /** Posts a file of {@code connector-config} as it is, and returns the connector's name. */
  static String register(String file) throws IOException {
    String connector = api.create(TestBed.connectorConfigFile(file));
    api.awaitRunning(connector);
    return connector;
  }
}
