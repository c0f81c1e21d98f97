package dev.outboxrouter.demo;

import dev.outboxrouter.testbed.ConnectApi;
import dev.outboxrouter.testbed.Message;
import dev.outboxrouter.testbed.Registry;
import dev.outboxrouter.testbed.TestBed;
import dev.outboxrouter.testbed.Wait;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.function.Consumer;
import org.apache.avro.Conversions;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.message.RawMessageDecoder;

/** The demo's second act: the same outbox gets an Avro contract in a registry. */
public final class ContractAct {
  private static final String SET_UP = "postgres/contract-avro.json";
  private static final String INSERT =
      "INSERT INTO outbox (aggregatetype, aggregateid, type, payload) VALUES ('Purchase', ?, 'OrderPlaced', ?)";

  /** The event's size, what a consumer reads from it, and the row that broke the contract. */
  public record Result(int bytes, String readBack, Message deadLetter) {}

  private ContractAct() {}

  /** Follows {@link Demo#run}, and replaces its connector. */
  public static Result run(TestBed bed, Consumer<String> progress)
      throws IOException, SQLException {
    progress.accept("Starting a schema registry");
    Registry registry = bed.registry();
    progress.accept("Registering connector-config/contracts/OrderPlaced.avsc");
    registry.register(
        "OrderPlaced", "AVRO", TestBed.connectorConfigFile("contracts/OrderPlaced.avsc"));
    progress.accept("Replacing the connector with connector-config/" + SET_UP);
    ConnectApi api = bed.worker().api();
    api.stop("outbox");
    api.delete("outbox");
    api.awaitRunning(api.create(TestBed.connectorConfigFile(SET_UP)));

    progress.accept("Committing order 1004, and order 1005 with a total of 0.125");
    bed.postgresShop()
        .query(INSERT, "1004", "{\"orderId\": 1004, \"total\": 20, \"notes\": [\"gift\"]}");
    bed.postgresShop().query(INSERT, "1005", "{\"orderId\": 1005, \"total\": 0.125}");

    progress.accept("Reading from Kafka, with the schema that the event names");
    byte[] value = bed.topics().await("outbox.event.Purchase", 1).get(0).raw().value();
    Message deadLetter =
        Wait.until(
                "a dead letter",
                () ->
                    bed.topics().read("outbox.dead-letters").stream()
                        .filter(it -> "1005".equals(it.key()))
                        .toList(),
                found -> !found.isEmpty())
            .get(0);
    return new Result(value.length, read(registry, ByteBuffer.wrap(value).position(1)), deadLetter);
  }

  private static String read(Registry registry, ByteBuffer idAndBody) throws IOException {
    Schema schema = new Schema.Parser().parse(registry.schema(idAndBody.getInt()));
    var data = new GenericData();
    data.addLogicalTypeConversion(new Conversions.DecimalConversion());
    return new RawMessageDecoder<>(data, schema).decode(idAndBody).toString();
  }
}
