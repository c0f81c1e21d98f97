package dev.outboxrouter.demo;

import dev.outboxrouter.testbed.ConnectApi;
import dev.outboxrouter.testbed.Database;
import dev.outboxrouter.testbed.Message;
import dev.outboxrouter.testbed.TestBed;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;

/** {@code make demo}: orders committed in PostgreSQL arrive in Kafka as routed events. */
public final class Demo {
  private static final String SET_UP = "postgres/default-columns";
  private static final String PLACE_ORDER =
      """
      INSERT INTO orders VALUES (%1$d, %2$s);
      INSERT INTO outbox (aggregatetype, aggregateid, type, payload)
      VALUES ('Order', '%1$d', 'OrderPlaced',
              '{"orderId": %1$d, "total": %2$s, "coupon": null, "notes": []}');
      """;

  private Demo() {}

  public static void main(String[] arguments) throws IOException, SQLException {
    try (TestBed bed = TestBed.create()) {
      Consumer<String> progress = step -> System.out.println("* " + step);
      List<Message> messages = run(bed, progress);
      messages.forEach(message -> System.out.print("\n" + message));
      System.out.println("\nThe rollback and the deletes sent nothing. Now with a contract.\n");

      ContractAct.Result result = ContractAct.run(bed, progress);
      System.out.printf(
          "%nOrder 1004 is %d bytes of Avro, which read back as%n%s%n",
          result.bytes(), result.readBack());
      System.out.print(
          "\nOrder 1005 broke the contract, and is a dead letter:\n" + result.deadLetter());
      System.out.println("\nStopping the servers.");
    }
  }

  /** Tells each step as it begins, and returns the messages that Kafka holds at the end. */
  public static List<Message> run(TestBed bed, Consumer<String> progress)
      throws IOException, SQLException {
    progress.accept("Starting PostgreSQL");
    Database shop = bed.postgresShop();
    shop.execute("CREATE TABLE orders (id integer PRIMARY KEY, total numeric NOT NULL)");
    shop.execute(TestBed.connectorConfigFile(SET_UP + ".sql"));
    progress.accept("Starting a Kafka broker");
    bed.broker();
    progress.accept("Starting a Connect worker with Debezium and outbox-router.jar");
    ConnectApi api = bed.worker().api();
    progress.accept("Registering connector-config/" + SET_UP + ".json");
    api.awaitRunning(api.create(TestBed.connectorConfigFile(SET_UP + ".json")));

    progress.accept("Committing order 1001 with its outbox row");
    shop.execute("BEGIN;" + PLACE_ORDER.formatted(1001, "49.90") + "COMMIT");
    progress.accept("Rolling back order 1002");
    shop.execute("BEGIN;" + PLACE_ORDER.formatted(1002, "15.00") + "ROLLBACK");
    progress.accept("Deleting the outbox row of order 1001");
    shop.execute("DELETE FROM outbox");
    progress.accept("Committing order 1003, with its outbox row deleted in the same transaction");
    shop.execute("BEGIN;" + PLACE_ORDER.formatted(1003, "7.25") + "DELETE FROM outbox; COMMIT");

    progress.accept("Reading from Kafka");
    return bed.topics().await("outbox.event.Order", 2);
  }
}
