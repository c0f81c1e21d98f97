package dev.outboxrouter.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxrouter.testbed.Artifacts;
import dev.outboxrouter.testbed.Message;
import dev.outboxrouter.testbed.Worker;
import dev.outboxrouter.testbed.WorkerOptions;
import java.io.IOException;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class PanicTest extends OnSharedBed {
  @Test
  void aPanicFailsEvenATolerantTaskAndTheWorkerLives() throws IOException, SQLException {
    WorkerOptions panicking =
        new WorkerOptions().jvmArguments("-Doutbox.router.library=" + Artifacts.PANIC_LIBRARY);
    try (Worker worker = BED.startWorker(panicking);
        var outbox = new Outbox("panic", worker.api())) {
      outbox.setting("errors.tolerance", "all").start();
      outbox.insert("e1", "Order", "{}");

      assertThat(worker.api().awaitFailure(outbox.name))
          .contains("dev.outboxrouter.RouterFault")
          .containsIgnoringCase("panic");
      assertThat(topics.read(outbox.topic("Order"))).isEmpty();

      // The same process delivers the event once the fault is out of the way.
      outbox.option("type", DEBEZIUM_ROUTER).reconfigure();
      assertThat(topics.await(outbox.topic("Order"), 1))
          .extracting(Message::key)
          .containsExactly("key-e1");
    }
  }
}
