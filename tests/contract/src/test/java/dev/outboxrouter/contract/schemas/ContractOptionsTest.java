package dev.outboxrouter.contract.schemas;

import static dev.outboxrouter.contract.support.Routers.CONTRACTS;
import static dev.outboxrouter.contract.support.Routers.route;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.outboxrouter.contract.support.Routers;
import dev.outboxrouter.contract.support.Row;
import dev.outboxrouter.contract.support.StandInRegistry;
import dev.outboxrouter.contract.support.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Contracts together with the router's other options. */
class ContractOptionsTest {
  private static final String AVRO = "value.format=avro";
  private static final String JSON = "value.format=json";
  private static final String EVENT =
      "{\"specversion\":\"1.0\",\"id\":\"1\",\"source\":\"/s\",\"type\":\"t\",%s}";

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "value.format=avro cloudevents.mode=structured, cloudevents.mode",
    "value.format=avro table.expand.json.payload=true, value.format",
    "value.format=avro table.fields.additional.placement=type:envelope, value.format",
    "value.format=avro contract.missing=ignore, contract.missing",
    "value.format=avro contract.framing=confluent, contract.framing",
    "value.format=avro contract.name=${type}, contract.name",
    "value.format=avro contract.registry.url=http://127.0.0.1, contract.registry.url",
    "value.format=json contract.unknown.fields=ignore, contract.unknown.fields",
    "value.format=protobuf, contract.directory",
    "value.format=bytes, contract.directory",
    "value.format=json contract.directory= contract.name=x, contract.name"
  })
  void optionsThatDoNotFitAreRefused(String options, String refused) {
    var all = Routers.options(CONTRACTS);
    all.putAll(Routers.options(options.split(" ")));
    assertThatThrownBy(() -> Routers.ours(all))
        .isInstanceOf(ConfigException.class)
        .hasMessageStartingWith("Invalid option " + refused + ":");
  }

  @Test
  void validationNamesABrokenFileAndReadsPasswords(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("Broken.avsc"), "{");
    assertThat(errors(AVRO, "contract.directory=" + folder))
        .singleElement()
        .asString()
        .contains("Broken.avsc");

    String userInfo = "contract.registry.basic.auth.user.info";
    assertThat(errors(AVRO, "contract.registry.url=http://127.0.0.1", userInfo + "=user:secret"))
        .isEmpty();
    assertThat(Routers.PLUGIN.newRouter().config().configKeys().get(userInfo).type)
        .isEqualTo(ConfigDef.Type.PASSWORD);
  }

  @Test
  void aNullPayloadHasNoContractAndDeadLettersAreBytes() {
    SourceRecord empty =
        route(Row.order().with("type", "Other").with("payload", null).insert(), AVRO, CONTRACTS);
    assertThat(empty.value()).isNull();
    assertThat(empty.valueSchema()).isEqualTo(Schema.OPTIONAL_BYTES_SCHEMA);

    SourceRecord letter =
        route(
            Row.order().with("type", null).insert(),
            AVRO,
            CONTRACTS,
            "route.dead.letter.topic=dead");
    assertThat(Wire.headers(letter, "outbox.error.reason")).containsExactly("no_contract");
    assertThat(letter.value()).isInstanceOf(byte[].class);
  }

  @Test
  void aBinaryColumnMayHoldTheJson() {
    assertThat(hex(route(Row.withPayload("\ufeff{\"a\":2}".getBytes(UTF_8)), AVRO, CONTRACTS)))
        .endsWith("04");
  }

  @Test
  void theDataOfAFinishedCloudEventIsEncoded() {
    String binary = "cloudevents.mode=binary";
    SourceRecord event =
        route(
            Row.withPayload(
                EVENT.formatted("\"datacontenttype\":\"application/json\",\"data\":{\"a\":2}")),
            AVRO,
            CONTRACTS,
            binary);
    assertThat(hex(event)).startsWith("c301").endsWith("04");
    assertThat(Wire.headers(event, "content-type")).containsExactly("application/avro");

    SourceRecord opaque = Row.withPayload(EVENT.formatted("\"data_base64\":\"AP8=\""));
    assertThatThrownBy(() -> route(opaque, AVRO, CONTRACTS, binary))
        .hasMessageContaining("not_json");
    assertThatThrownBy(() -> route(opaque, JSON, CONTRACTS, "cloudevents.mode=structured"))
        .hasMessageContaining("not_json");
  }

  @Test
  void aPayloadIsCheckedInsideAnEnvelopeOrAnEvent() {
    for (String around :
        List.of("table.fields.additional.placement=type:envelope", "cloudevents.mode=structured")) {
      assertThat((String) route(Row.order().insert(), JSON, CONTRACTS, around).value())
          .contains("{\"a\":1}");
      assertThatThrownBy(() -> route(Row.withPayload("{\"a\":true}"), JSON, CONTRACTS, around))
          .hasMessageContaining("contract_violation");
    }
  }

  @Test
  void noHeaderOverridesTheFramedId() throws IOException {
    try (var registry = new StandInRegistry()) {
      registry.register("OrderPlaced", 7, "{\"type\":\"map\",\"values\":\"int\"}");
      SourceRecord row =
          Row.order().with("meta", "{\"__value_schema_id\":\"1\",\"kept\":\"1\"}").insert();
      row.headers().addString("__value_schema_id", "2");
      SourceRecord event =
          route(
              row,
              AVRO,
              "contract.registry.url=" + registry.url(),
              "table.fields.additional.placement=meta:headers");
      assertThat(Wire.headers(event, "__value_schema_id")).isEmpty();
      assertThat(Wire.headers(event, "kept")).containsExactly("1");
    }
  }

  @Test
  void aTemplatePicksTheMessageOfASubject() throws IOException {
    try (var registry = new StandInRegistry()) {
      registry
          .register(
              "OrderPlaced", 7, "syntax = \"proto3\"; message A {} message Order { int32 a = 1; }")
          .put("schemaType", "PROTOBUF");
      assertThat(
              hex(
                  route(
                      Row.order().insert(),
                      "value.format=protobuf",
                      "contract.registry.url=" + registry.url(),
                      "contract.protobuf.message=${column:aggregatetype}")))
          .isEqualTo("000000000702020801");
    }
  }

  private static List<String> errors(String... options) {
    return Routers.PLUGIN.newRouter().config().validate(Routers.options(options)).stream()
        .flatMap(value -> value.errorMessages().stream())
        .toList();
  }

  private static String hex(SourceRecord event) {
    return HexFormat.of().formatHex(Wire.bytes(event.value()));
  }
}
