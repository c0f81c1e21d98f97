package dev.outboxrouter.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxrouter.testbed.Deployment;
import dev.outboxrouter.testbed.Message;
import dev.outboxrouter.testbed.Registry;
import dev.outboxrouter.testbed.SetUp;
import dev.outboxrouter.testbed.TestBed;
import dev.outboxrouter.testbed.Wait;
import io.apicurio.registry.serde.avro.AvroKafkaDeserializer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The set-ups with contracts, on a real registry. */
class ContractsTest extends OnSharedBed {
  private static final String SCHEMA =
      """
      {"type": "record", "name": "Mixed", "fields": [
        {"name": "n", "type": "int"}, {"name": "total", "type": "double"},
        {"name": "a", "type": ["null", "string"], "default": null},
        {"name": "b", "type": ["null", "long"], "default": null},
        {"name": "c", "type": ["null", "boolean"], "default": null}%s]}""";
  private static final String NEW_FIELD =
      ", {\"name\": \"coupon\", \"type\": [\"null\", \"string\"], \"default\": null}";
  private static final String INSERT =
      "INSERT INTO outbox (aggregatetype, aggregateid, type, payload) ";

  private static Registry registry;

  @BeforeAll
  static void startRegistry() throws IOException {
    registry = BED.registry();
  }

  @Test
  void eventsOfManyShapesUseOneVersionThatApicurioReads() throws IOException, SQLException {
    registry.register("Mixed", "AVRO", SCHEMA.formatted(""));
    try (Deployment outbox = started(SetUp.CONTRACT_AVRO);
        var reader = new AvroKafkaDeserializer<GenericRecord>()) {
      outbox.database.query(
          INSERT
              + """
          SELECT ?, n, 'Mixed', jsonb_build_object('n', n, 'total', CASE WHEN n % 2 = 0 THEN 20 ELSE 19.90 END,
            'a', CASE WHEN n % 3 = 0 THEN 'é' END, 'b', CASE WHEN n % 5 = 0 THEN 3000000000 END,
            'c', CASE WHEN n % 7 = 0 THEN true END)
          FROM generate_series(0, 199) n""",
          outbox.name);
      reader.configure(
          Map.of(
              "apicurio.registry.url",
              registry.nativeUrl(),
              "apicurio.registry.as-confluent",
              "true",
              "apicurio.registry.use-id",
              "contentId"),
          false);

      List<Message> events = topics.await(outbox.topic(), 200);
      for (int n = 0; n < 200; n++) {
        GenericRecord read = reader.deserialize(outbox.topic(), events.get(n).raw().value());
        assertThat(
                new Object[] {
                  read.get("n"),
                  read.get("total"),
                  Objects.toString(read.get("a"), null),
                  read.get("b"),
                  read.get("c")
                })
            .containsExactly(
                n,
                n % 2 == 0 ? 20.0 : 19.9,
                n % 3 == 0 ? "é" : null,
                n % 5 == 0 ? 3_000_000_000L : null,
                n % 7 == 0 ? true : null);
      }
      assertThat(registry.versions("Mixed")).hasSize(1);
    }
  }

  @Test
  void aVersionRegisteredUnderLoadMakesNoDeadLetter() throws IOException, SQLException {
    int first = registry.register("Growing", "AVRO", SCHEMA.formatted(""));
    try (Deployment outbox = started(SetUp.CONTRACT_AVRO)) {
      var payload = new AtomicReference<>("{\"n\": 1, \"total\": 1}");
      CompletableFuture<Integer> written =
          CompletableFuture.supplyAsync(() -> writeUntilNull(outbox, payload));
      topics.await(outbox.topic(), 100);
      int second = registry.register("Growing", "AVRO", SCHEMA.formatted(NEW_FIELD));
      payload.set("{\"n\": 1, \"total\": 1, \"coupon\": \"c\"}");
      Wait.until(
          "the new version", () -> schemaId(topics.tail(outbox.topic(), 1).get(0)) == second);
      payload.set(null);

      assertThat(
              topics.await(outbox.topic(), written.join()).stream()
                  .map(ContractsTest::schemaId)
                  .distinct())
          .containsExactly(first, second);
      assertThat(topics.names()).doesNotContain(deadLetters(outbox));
    }
  }

  @Test
  void anOutageLosesNothingAndAStopEndsTheWait() throws IOException, SQLException {
    registry.register("Known", "AVRO", SCHEMA.formatted(""));
    registry.register("Unheard", "AVRO", SCHEMA.formatted(NEW_FIELD));
    try (Deployment outbox = started(SetUp.CONTRACT_AVRO)) {
      String payload = "{\"n\": 1, \"total\": 1}";
      insert(outbox, "before", "Known", payload);
      outbox.keysUpTo("before");
      registry.stop();
      try {
        insert(outbox, "spared", "Known", payload);
        outbox.keysUpTo("spared");
        insert(outbox, "waiting", "Unheard", payload);
        insert(outbox, "behind", "Known", payload);
        awaitLog("when asked for the subject 'Unheard', it gave no answer");
        api.stop(outbox.name);
        awaitLog("was stopped while an event waited for the registry");
        api.resume(outbox.name);
      } finally {
        registry.start();
      }

      assertThat(outbox.keysUpTo("behind"))
          .containsExactly("before", "spared", "waiting", "behind");
      assertThat(topics.names()).doesNotContain(deadLetters(outbox));
    }
  }

  @Test
  void protobufIsFramedAndAnUnknownTypeIsADeadLetter() throws IOException, SQLException {
    int id =
        registry.register(
            "OrderSent", "PROTOBUF", TestBed.connectorConfigFile("contracts/OrderPlaced.proto"));
    try (Deployment outbox = started(SetUp.CONTRACT_PROTOBUF)) {
      insert(outbox, "unknown", "No such/type", "{}");
      insert(outbox, "known", "OrderSent", "{\"orderId\": 7, \"coupon\": \"A\"}");

      assertThat(HexFormat.of().formatHex(topics.await(outbox.topic(), 1).get(0).raw().value()))
          .isEqualTo("00%08x00".formatted(id) + "08071a0141");
      assertThat(topics.await(deadLetters(outbox), 1).get(0).headers())
          .containsEntry("outbox.error.reason", "no_contract");
    }
  }

  @Test
  void jsonIsCheckedAgainstAFolderAndStaysAsWritten() throws IOException, SQLException {
    try (Deployment outbox = started(SetUp.CONTRACT_JSON_SCHEMA)) {
      insert(outbox, "bad", "OrderPlaced", "{\"total\": -1, \"orderId\": 1}");
      insert(outbox, "good", "OrderPlaced", "{\"total\": 19.90, \"orderId\": 2}");

      assertThat(topics.await(outbox.topic(), 1))
          .extracting(Message::value)
          .containsExactly("{\"total\": 19.90, \"orderId\": 2}");
      assertThat(topics.await(deadLetters(outbox), 1).get(0).headers().get("outbox.error.message"))
          .contains("$.total must be at least 0");
    }
  }

  private static Deployment started(SetUp setUp) throws IOException, SQLException {
    Deployment outbox = deploy(setUp);
    outbox.config.put("transforms.outbox.route.dead.letter.topic", deadLetters(outbox));
    outbox.start();
    return outbox;
  }

  private static String deadLetters(Deployment outbox) {
    return outbox.name + ".dead";
  }

  private static void insert(Deployment outbox, String key, String type, String payload)
      throws SQLException {
    outbox.database.query(INSERT + "VALUES (?, ?, ?, ?)", outbox.name, key, type, payload);
  }

  /** Returns how many rows it wrote. */
  private static int writeUntilNull(Deployment outbox, AtomicReference<String> payload) {
    int rows = 0;
    try {
      for (String next = payload.get(); next != null; next = payload.get(), rows += 20) {
        outbox.database.query(
            INSERT + "SELECT ?, n, 'Growing', ?::jsonb FROM generate_series(1, 20) n",
            outbox.name,
            next);
      }
    } catch (SQLException e) {
      throw new CompletionException(e);
    }
    return rows;
  }

  private static int schemaId(Message event) {
    return ByteBuffer.wrap(event.raw().value()).getInt(1);
  }

  private static void awaitLog(String words) {
    Wait.until(words, () -> BED.worker().log().contains(words));
  }
}
