package dev.outboxrouter.installation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxrouter.pipeline.Outbox;
import dev.outboxrouter.testbed.Artifacts;
import dev.outboxrouter.testbed.Message;
import dev.outboxrouter.testbed.TestBed;
import dev.outboxrouter.testbed.Worker;
import dev.outboxrouter.testbed.WorkerOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The places where people put the jar, each on a real worker. */
class InstallationTest {
  private static final TestBed BED = TestBed.shared();

  @Test
  void twoPluginFoldersMayBothHoldTheJar() throws IOException, SQLException {
    var options = new WorkerOptions().plugin("outbox-router-copy", Artifacts.ROUTER_JAR);
    try (Worker worker = BED.startWorker(options)) {
      assertRoutes("two_folders", worker);
    }
  }

  /** What the Dockerfile copies, under the image's way of finding plugins. */
  @Test
  void theImagesLayoutServesAWorkerThatIsNotRoot(@TempDir Path copied)
      throws IOException, SQLException {
    Files.copy(Artifacts.ROUTER_JAR, copied.resolve("outbox-router.jar"));
    Files.createFile(copied.resolve("outbox-router.jar.sha256"));
    var options =
        new WorkerOptions()
            .plugin("outbox-router", copied)
            .setting("plugin.discovery", "hybrid_warn")
            .unprivileged();
    try (Worker worker = BED.startWorker(options)) {
      assertThat(ProcessHandle.of(worker.pid()).flatMap(process -> process.info().user()))
          .get()
          .isNotEqualTo("root");
      assertRoutes("image_layout", worker);
    }
  }

  private static void assertRoutes(String name, Worker worker) throws IOException, SQLException {
    try (var outbox = new Outbox(name, worker.api())) {
      outbox.start();
      outbox.insert("e1", "Order", "{}");

      assertThat(BED.topics().await(outbox.topic("Order"), 1))
          .extracting(Message::key)
          .containsExactly("key-e1");
    }
    try (Stream<Path> leftovers = Files.list(worker.folder().resolve("tmp"))) {
      assertThat(leftovers.map(file -> file.getFileName().toString()))
          .noneMatch(file -> file.contains("outbox"));
    }
  }
}
