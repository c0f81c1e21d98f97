package dev.outboxrouter.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxrouter.testbed.Deployment;
import dev.outboxrouter.testbed.SetUp;
import dev.outboxrouter.testbed.Wait;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/** A slot must not move past an event that Kafka has not acknowledged. */
class UnacknowledgedTest extends OnSharedBed {
  private static final String LINGER = "producer.override.linger.ms";
  private static final int REPORTS = 25;

  @Test
  void eventsThatDieWithTheWorkersProducerAreReadAgain() throws IOException, SQLException {
    var deployments = new ArrayList<Deployment>();
    for (SetUp setUp : postgresSetUps()) {
      Deployment deployment = deploy(setUp);
      deployments.add(deployment);
      // The producer holds on to everything, as it does while no broker answers.
      deployment.config.put(LINGER, "3600000");
      deployment.config.put("producer.override.batch.size", "1000000");
      deployment.submit();
    }
    for (Deployment deployment : deployments) {
      BED.postgres().awaitStreaming(deployment.name);
      for (String key : List.of("a", "b", "c")) {
        deployment.emitAndCleanUp(key);
      }
    }
    awaitReports(deployments);
    BED.worker().kill();
    BED.worker().start();

    for (Deployment deployment : deployments) {
      assertThat(topics.read(deployment.topic())).isEmpty();
      deployment.config.remove(LINGER);
      deployment.submit();
      deployment.emit("last");
    }
    var softly = new SoftAssertions();
    for (Deployment deployment : deployments) {
      try (deployment) {
        softly
            .assertThat(deployment.keysUpTo("last"))
            .as(deployment.name)
            .containsExactly("a", "b", "c", "last");
      }
    }
    softly.assertAll();
  }

  /** Keeps the WAL moving until each connector has reported its position over several commits. */
  private static void awaitReports(List<Deployment> deployments) {
    String lastReport =
        """
        SELECT reply_time FROM pg_stat_replication JOIN pg_replication_slots ON pid = active_pid
        WHERE slot_name = ?""";
    Map<String, Set<String>> reports = new HashMap<>();
    Wait.until(
        "the connectors to report",
        () -> {
          BED.postgres().writeUnrelatedWal(1);
          for (Deployment deployment : deployments) {
            reports
                .computeIfAbsent(deployment.name, name -> new HashSet<>())
                .addAll(deployment.database.query(lastReport, deployment.name));
          }
          return reports.values().stream().allMatch(seen -> seen.size() > REPORTS);
        });
  }
}
