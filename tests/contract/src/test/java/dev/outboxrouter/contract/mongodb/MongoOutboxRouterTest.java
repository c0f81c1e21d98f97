package dev.outboxrouter.contract.mongodb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.outboxrouter.contract.support.Documents;
import dev.outboxrouter.contract.support.Json;
import dev.outboxrouter.contract.support.Routers;
import dev.outboxrouter.contract.support.Wire;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.source.SourceRecord;
import org.bson.BsonDocument;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What our MongoDB router does that Debezium's cannot be asked about. */
class MongoOutboxRouterTest {
  private static final String DEAD_LETTERS = "route.dead.letter.topic=dead";

  @Test
  void definesDebeziumsOptionsWithTheirDefaults() {
    try (var ours = Documents.ours(Map.of());
        var theirs = Documents.debezium(Map.of())) {
      ConfigDef definition = ours.config();
      assertThat(theirs.config().names())
          .map(name -> name.replace("table.op.", "collection.op."))
          .isSubsetOf(definition.names());
      assertThat(definition.names()).doesNotContain("table.field.event.id", "table.input.format");
      assertThat(definition.defaultValues()).containsEntry("collection.field.event.id", "_id");
    }
  }

  @Test
  void validationNamesTheOptionAsTheUserWroteIt() {
    try (var router = Documents.ours(Map.of())) {
      var options = Map.of("collection.fields.additional.placement", "type:headr");
      assertThat(router.config().validate(options))
          .flatMap(value -> value.errorMessages())
          .singleElement()
          .asString()
          .contains("collection.fields.additional.placement", "names no place");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "table.field.event.key=k, collection.field.event.key",
    "table.input.format=row, dev.outboxrouter.OutboxRouter",
    "collection.expand.json.payload=true value.format=json, collection.expand.json.payload=true"
  })
  void refusalsSayWhatToWrite(String options, String advice) {
    assertThatThrownBy(() -> Documents.ours(Routers.options(options.split(" "))))
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining(advice);
  }

  @Test
  void aMissingPlacedFieldIsADeadLetterWithTheDocumentAsItCame() {
    String after = after("payload: {n: NumberLong(5)}");
    SourceRecord letter =
        route(after, DEAD_LETTERS, "collection.fields.additional.placement=tenant:header");

    assertThat(Wire.headers(letter, "outbox.error.reason")).containsExactly("invalid_document");
    assertThat(Wire.headers(letter, "outbox.error.message").get(0))
        .contains("'tenant'", "collection.fields.additional.placement");
    assertThat(List.of(letter.key(), letter.value())).containsExactly("k1", after);
  }

  @Test
  void aDeadLetterIsJsonEvenIfItsDocumentIsNot() {
    for (String after :
        List.of(after("aggregatetype: null, payload: NaN"), "{\"_id\": ", "[]", "")) {
      assertThat(Json.parse((String) route(after, DEAD_LETTERS).value()).get("after").textValue())
          .isEqualTo(after);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ObjectId("65a000000000000000000001")      | "65a000000000000000000001"
          new Date(0)                               | "1970-01-01T00:00:00.000Z"
          [NumberDecimal("1.10"), -Infinity]        | [1.10,"-Infinity"]
          """)
  void anyPayloadIsPlainJson(String payload, String json) {
    assertThat(route(after("payload: " + payload), "value.format=json").value()).isEqualTo(json);
  }

  @Test
  void subDocumentsGiveHeadersAndATraceContext() {
    String parent = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01";
    String after =
        after(
            "meta: {n: NumberLong(5), to: 'x'}, tracingspancontext: {traceparent: '"
                + parent
                + "'}");
    SourceRecord event = route(after, "collection.fields.additional.placement=meta:headers");

    assertThat(List.of("n", "to", "traceparent"))
        .flatMap(name -> Wire.headers(event, name))
        .containsExactly("5", "x", parent);
  }

  @Test
  void namesInAnArrayOfArraysAreDebeziums() {
    String after = after("payload: {v: [[{a: {b: 1}}]]}");
    try (var theirs = Documents.debezium(Map.of("collection.expand.json.payload", "true"))) {
      assertThat(route(after, "collection.expand.json.payload=true").valueSchema())
          .isEqualTo(theirs.apply(Documents.change("c", after)).valueSchema());
    }
  }

  @Test
  void aKeyThatNoSchemaFitsIsJsonText() {
    assertThat(route(after("aggregateid: [1, 'a']")).key()).isEqualTo("[1,\"a\"]");
  }

  @Test
  void bytesNeverStandAmongTheTextsOfCloudEvents() {
    String after = after("payload: BinData(0, 'AP8=')");
    assertThat(
            Wire.headers(
                route(after, DEAD_LETTERS, "cloudevents.mode=binary"), "outbox.error.reason"))
        .containsExactly("binary_data");
    assertThat(route(after, "cloudevents.mode=binary", "value.format=bytes").value())
        .isEqualTo(new byte[] {0, -1});
  }

  @Test
  void redactionKeepsTheTypesOfWhatIsLeft() {
    String after =
        after("payload: {user: {born: new Date(0), id: NumberLong(5)}, n: NumberLong(6)}");
    assertThat(route(after, "payload.redact=*.born:mask, n.*:remove", "value.format=json").value())
        .isEqualTo("{\"user\":{\"born\":\"***\",\"id\":5},\"n\":6}");
  }

  @Test
  void anUnreadableDocumentIsNotTakenForATypeThatIsLeftOut() {
    assertThat(route("{", DEAD_LETTERS, "route.type.include.list=Order.*").topic())
        .isEqualTo("dead");
  }

  /** The default document with these fields, which are in the shell's syntax. */
  private static String after(String fields) {
    BsonDocument document = Documents.order(new BsonDocument());
    document.putAll(BsonDocument.parse("{" + fields + "}"));
    return Documents.written(document, Documents.STRICT);
  }

  private static SourceRecord route(String after, String... options) {
    try (var router = Documents.ours(Routers.options(options))) {
      return router.apply(Documents.change("c", after));
    }
  }
}
