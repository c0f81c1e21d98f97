package dev.outboxrouter.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The chain that docs/configuration.md gives for rows that were flattened before the router. */
class FlatRowsTest extends OnSharedBed {
  @ParameterizedTest
  @CsvSource({"flat_with_op, op, e1 e2", "flat_without_op, '', e1 e1 e2"})
  void anUpdateIsPublishedAgainUnlessTheRowCarriesItsOperation(
      String name, String addedFields, String published) throws IOException, SQLException {
    try (var outbox = new Outbox(name, api)) {
      outbox
          .setting("transforms", "flatten,outbox")
          .setting("transforms.flatten.type", "io.debezium.transforms.ExtractNewRecordState")
          .setting("transforms.flatten.add.fields", addedFields)
          .option("table.input.format", "row")
          .start();
      outbox.insert("e1", "Order", "{}");
      outbox.database.execute("UPDATE outbox SET type = 'Changed'");
      outbox.insert("e2", "Order", "{}");

      String[] ids = published.split(" ");
      assertThat(topics.await(outbox.topic("Order"), ids.length))
          .extracting(event -> event.headers().get("id"))
          .containsExactly(ids);
    }
  }
}
