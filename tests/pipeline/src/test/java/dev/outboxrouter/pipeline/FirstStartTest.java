package dev.outboxrouter.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxrouter.testbed.DecodingStall;
import dev.outboxrouter.testbed.Deployment;
import dev.outboxrouter.testbed.SetUp;
import dev.outboxrouter.testbed.Wait;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A task without offsets is interrupted before it has reached the events that wait in its log.
 * {@code -Drepeats=10} does it all ten times.
 */
class FirstStartTest extends OnSharedBed {
  private static final String KEY_COLUMN = "transforms.outbox.table.field.event.key";

  /** Little will do, since a {@link DecodingStall} makes it last as long as any amount would. */
  private static final int UNRELATED_MEGABYTES = 2;

  private final List<Deployment> failing = new ArrayList<>();
  private final List<Deployment> stopped = new ArrayList<>();
  private final List<Deployment> killed = new ArrayList<>();
  private final List<Deployment> all = new ArrayList<>();
  private final Map<Deployment, DecodingStall> stalls = new HashMap<>();

  static IntStream repeats() {
    return IntStream.rangeClosed(1, Integer.getInteger("repeats", 1));
  }

  @BeforeEach
  void deployEverySetUpForEachInterruption() throws IOException, SQLException {
    for (List<Deployment> group : List.of(failing, stopped, killed)) {
      for (SetUp setUp : setUps()) {
        group.add(deploy(setUp));
      }
      all.addAll(group);
    }
  }

  @AfterEach
  void removeThem() throws IOException, SQLException {
    release(all);
    for (Deployment deployment : all) {
      deployment.close();
    }
  }

  @ParameterizedTest
  @MethodSource("repeats")
  void losesNothingAtTheFirstStartOrAfterTheOffsetsAreDeleted(int repeat) throws Exception {
    var softly = new SoftAssertions();
    interruptStarts("new", Deployment::submit, softly);
    for (Deployment deployment : all) {
      api.stop(deployment.name);
      api.deleteOffsets(deployment.name);
      if (deployment.setUp.onPostgres()) {
        drainSlot(deployment);
      }
    }
    interruptStarts(
        "reset",
        deployment -> {
          deployment.submit();
          api.resume(deployment.name);
        },
        softly);
    softly.assertAll();
  }

  private void interruptStarts(String round, Consumer<Deployment> launch, SoftAssertions softly)
      throws Exception {
    BED.postgres().writeUnrelatedWal(UNRELATED_MEGABYTES);
    for (Deployment deployment : all) {
      DecodingStall.Backlog backlog =
          () -> {
            deployment.emitAndCleanUp(round + " 1");
            deployment.emitAndCleanUp(round + " 2");
          };
      if (deployment.setUp.onPostgres()) {
        stalls.put(deployment, new DecodingStall(deployment.database, backlog));
      } else {
        backlog.write();
      }
    }

    for (Deployment deployment : failing) {
      deployment.config.put(KEY_COLUMN, "mistyped");
      // A logical message that lacks the member would be a dead letter.
      deployment.config.remove("transforms.outbox.route.dead.letter.topic");
    }
    start(failing, launch);
    release(failing);
    for (Deployment deployment : failing) {
      assertThat(api.awaitFailure(deployment.name)).contains("mistyped");
      deployment.config.remove(KEY_COLUMN);
      deployment.submit();
    }

    start(stopped, launch);
    stopped.forEach(deployment -> api.stop(deployment.name));
    release(stopped);

    start(killed, launch);
    BED.worker().kill();
    release(killed);
    BED.worker().start();
    stopped.forEach(deployment -> api.resume(deployment.name));

    for (Deployment deployment : all) {
      deployment.emit(round + " last");
    }
    for (Deployment deployment : all) {
      softly
          .assertThat(deployment.keysUpTo(round + " last"))
          .as(deployment.name)
          .endsWith(round + " 1", round + " 2", round + " last");
    }
  }

  /**
   * Returns when each PostgreSQL connector has stored an offset, with its events still ahead.
   * MySQL's come last, and are met wherever their start has got to.
   */
  private static void start(List<Deployment> group, Consumer<Deployment> launch) {
    List<Deployment> onPostgres = group.stream().filter(each -> each.setUp.onPostgres()).toList();
    onPostgres.forEach(launch);
    for (Deployment deployment : onPostgres) {
      Wait.until(
          deployment.name + " to store an offset",
          () -> !api.offset(deployment.name).isMissingNode() || api.hasFailed(deployment.name));
    }
    group.stream().filter(each -> !each.setUp.onPostgres()).forEach(launch);
  }

  /** As an idle outbox leaves it. An old event in the slot would give the task a safe offset. */
  private static void drainSlot(Deployment deployment) {
    String advance =
        """
        SELECT pg_replication_slot_advance(slot_name, pg_current_wal_lsn())
        FROM pg_replication_slots WHERE slot_name = ? AND NOT active""";
    Wait.until(
        deployment.name + " to let go of its slot",
        () -> !deployment.database.query(advance, deployment.name).isEmpty());
  }

  private void release(List<Deployment> group) throws SQLException {
    for (Deployment deployment : group) {
      if (stalls.containsKey(deployment)) {
        stalls.remove(deployment).close();
      }
    }
  }
}
