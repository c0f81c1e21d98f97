package dev.outboxrouter.pipeline;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoCollection;
import dev.outboxrouter.testbed.Installed;
import dev.outboxrouter.testbed.Json;
import dev.outboxrouter.testbed.Message;
import dev.outboxrouter.testbed.MongoDb;
import dev.outboxrouter.testbed.TestBed;
import dev.outboxrouter.testbed.Topics;
import dev.outboxrouter.testbed.Wait;
import dev.outboxrouter.testbed.Worker;
import dev.outboxrouter.testbed.WorkerOptions;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.bson.BsonDocument;
import org.bson.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** {@code connector-config/mongodb} on a replica set, with a worker of its own to kill. */
class MongoDbSetUpTest {
  private static final String NO_MONGODB =
      "The MongoDB set-up was NOT TESTED: put MongoDB 8's mongod, or micromamba to install it, on the PATH.";
  private static final TestBed BED = TestBed.shared();

  private static MongoClient client;
  private static MongoCollection<Document> outbox;
  private static Worker worker;
  private static Topics topics;
  private static String connector;

  @BeforeAll
  static void start() throws IOException {
    MongoDb server = Installed.orSkip(BED.mongoDb(), NO_MONGODB);
    client = server.connect();
    outbox = client.getDatabase("shop").getCollection("outbox");
    outbox.insertOne(event("before-the-start", "MongoEarly"));
    topics = BED.topics();
    worker = BED.startWorker(new WorkerOptions().mongoDbConnector());
    connector = worker.api().create(TestBed.connectorConfigFile("mongodb/outbox.json"));
    worker.api().awaitRunning(connector);
    topics.await("outbox.event.MongoEarly", 1);
  }

  @AfterAll
  static void stop() {
    if (worker != null) {
      worker.close();
    }
    if (client != null) {
      client.close();
    }
  }

  @Test
  void theSnapshotSendsWhatWasThere() {
    assertThat(ids("MongoEarly")).containsExactly("before-the-start");
  }

  @Test
  void aDocumentBecomesPlainJson() {
    outbox
        .withDocumentClass(BsonDocument.class)
        .insertOne(
            BsonDocument.parse(
                """
            {"_id": {"$oid": "65a000000000000000000001"}, "aggregatetype": "MongoOrder",
             "aggregateid": {"$uuid": "00000000-0000-4000-8000-0000000000a2"}, "type": "Placed",
             "payload": {"total": {"$numberDecimal": "19.90"}, "at": {"$date": 1785401135263},
                         "items": [{"p": 10}, {"p": 10.5}], "name": "Zoë 山田"}}"""));

    Message message = topics.await("outbox.event.MongoOrder", 1).get(0);
    assertThat(message.key()).isEqualTo("00000000-0000-4000-8000-0000000000a2");
    assertThat(message.headers())
        .containsExactly(entry("id", "65a000000000000000000001"), entry("eventType", "Placed"));
    assertThat(message.value())
        .isEqualTo(
            """
            {"total":19.90,"at":"2026-07-30T08:45:35.263Z","items":[{"p":10},{"p":10.5}],\
            "name":"Zoë 山田"}""");
  }

  @Test
  void onlyCommittedInsertsAreEventsEvenIfDeletedAtOnce() {
    try (ClientSession session = client.startSession()) {
      session.startTransaction();
      outbox.insertOne(session, event("aborted", "MongoPayment"));
      session.abortTransaction();

      session.startTransaction();
      client.getDatabase("shop").getCollection("orders").insertOne(session, new Document());
      outbox.insertOne(session, event("kept", "MongoPayment"));
      outbox.insertOne(session, event("deleted", "MongoPayment"));
      outbox.deleteOne(session, new Document("_id", "deleted"));
      session.commitTransaction();
    }
    outbox.insertOne(event("last", "MongoPayment"));

    awaitId("MongoPayment", "last");
    assertThat(ids("MongoPayment")).containsExactly("kept", "deleted", "last");
  }

  @Test
  void aBadDocumentIsADeadLetterAndTheStreamGoesOn() {
    Document bad = event("no-route", null);
    outbox.insertMany(List.of(bad, event("after-the-bad-one", "MongoInvoice")));

    awaitId("MongoInvoice", "after-the-bad-one");
    Message letter =
        Wait.until(
                "the dead letter",
                () ->
                    topics.read("outbox.dead-letters").stream()
                        .filter(message -> "no-route".equals(message.headers().get("id")))
                        .toList(),
                letters -> !letters.isEmpty())
            .get(0);
    assertThat(letter.headers()).containsEntry("outbox.error.reason", "null_route");
    assertThat(letter.json()).isEqualTo(Json.parse(bad.toJson()));
  }

  @Test
  void aKilledWorkerLosesNothing() throws IOException {
    List<String> written = IntStream.range(0, 90).mapToObj(i -> "shipment-" + i).toList();
    // With no offset past the snapshot, a restart would take a new one and miss what is deleted.
    insertAndDelete(written.subList(0, 1));
    Wait.until(
        "a streaming offset", () -> worker.api().offset(connector), MongoDbSetUpTest::isStreaming);

    insertAndDelete(written.subList(1, 40));
    worker.kill();
    insertAndDelete(written.subList(40, 70));
    worker.start();
    insertAndDelete(written.subList(70, 90));

    awaitId("MongoShipment", "shipment-89");
    assertThat(ids("MongoShipment").stream().distinct()).containsExactlyElementsOf(written);
  }

  private static boolean isStreaming(JsonNode offset) {
    return offset.has("resume_token") && !offset.path("initsync").asBoolean();
  }

  private static void insertAndDelete(List<String> ids) {
    for (String id : ids) {
      outbox.insertOne(event(id, "MongoShipment"));
      outbox.deleteOne(new Document("_id", id));
    }
  }

  private static Document event(String id, String aggregateType) {
    return new Document("_id", id)
        .append("aggregatetype", aggregateType)
        .append("aggregateid", "k1")
        .append("type", "Changed")
        .append("payload", new Document("n", 1));
  }

  private static void awaitId(String aggregateType, String id) {
    Wait.until("the event " + id, () -> ids(aggregateType).contains(id));
  }

  private static List<String> ids(String aggregateType) {
    return topics.read("outbox.event." + aggregateType).stream()
        .map(message -> message.headers().get("id"))
        .toList();
  }
}
