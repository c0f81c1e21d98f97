package dev.outboxrouter.contract.shaping;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.outboxrouter.contract.support.Captured;
import dev.outboxrouter.contract.support.Description;
import dev.outboxrouter.contract.support.Dice;
import dev.outboxrouter.contract.support.Documents;
import dev.outboxrouter.contract.support.Logs;
import dev.outboxrouter.contract.support.Routers;
import dev.outboxrouter.contract.support.Row;
import dev.outboxrouter.contract.support.Wire;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.transforms.Transformation;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Plants a secret under redacted paths, and looks for it in all that leaves the router. */
class SecretPropertyTest {
  private static final String SECRET = "078-05-1120-hush";
  private static final String RULES = "customer.ssn:remove, cards.*.número:mask";
  private static final int RECORDS = 32;

  /** The options of each value format, and of the other ways in which a payload leaves. */
  private static final List<String> FORMATS =
      List.of(
          "value.format=connect",
          "value.format=json",
          "value.format=bytes",
          "table.expand.json.payload=true",
          "table.expand.json.payload=true table.fields.additional.placement=type:envelope",
          "value.format=json table.fields.additional.placement=payload:envelope:copy",
          "table.fields.additional.placement=payload:header:copy,payload:headers",
          "route.key=${column:payload}",
          "cloudevents.mode=structured",
          "cloudevents.mode=binary",
          "value.format=json contract.directory=",
          "value.format=avro contract.directory= contract.unknown.fields=ignore",
          "value.format=protobuf contract.directory= contract.unknown.fields=ignore");

  @TempDir private static Path contracts;

  @BeforeAll
  static void writeContracts() throws IOException {
    Files.writeString(contracts.resolve("OrderPlaced.json"), "{}");
    Files.writeString(
        contracts.resolve("OrderPlaced.avsc"),
        """
        {"type": "record", "name": "OrderPlaced", "fields": [{"name": "total", "type": "double"}]}""");
    Files.writeString(
        contracts.resolve("shop.proto"),
        "syntax = \"proto3\"; message OrderPlaced { double total = 1; }");
  }

  enum Input {
    TEXT_COLUMN,
    BINARY_COLUMN,
    FLAT_ROW,
    MESSAGE_MEMBER,
    MESSAGE_STRING,
    SUB_DOCUMENT,
    DOCUMENT_STRING,
    DOCUMENT_BINARY;

    boolean isDocument() {
      return compareTo(SUB_DOCUMENT) >= 0;
    }
  }

  enum Trouble {
    NONE,
    NO_ROUTE,
    CUT_PAYLOAD,
    UPDATE_OR_ROLLBACK
  }

  static Stream<Arguments> inputsAndFormats() {
    return Stream.of(Input.values())
        .flatMap(input -> FORMATS.stream().map(format -> Arguments.of(input, format)));
  }

  @ParameterizedTest
  @MethodSource("inputsAndFormats")
  void theSecretGoesNowhere(Input input, String format) {
    Map<String, String> options = Routers.options(format.split(" "));
    options.replace("contract.directory", contracts.toString());
    if (input == Input.FLAT_ROW) {
      options.put("table.input.format", "row");
    } else if (input == Input.MESSAGE_MEMBER || input == Input.MESSAGE_STRING) {
      options.put("route.message.prefix", "outbox");
    } else if (input == Input.DOCUMENT_BINARY && format.equals("cloudevents.mode=binary")) {
      options.put("value.format", "bytes");
    }
    options.put("route.dead.letter.topic", "dead");
    assertThat(everythingSaid(input, options))
        .as("without redaction")
        .anyMatch(SecretPropertyTest::leaks);

    options.put("payload.redact", RULES);
    List<String> said = everythingSaid(input, options);
    assertThat(said).noneMatch(SecretPropertyTest::leaks);
    assertThat(said).anyMatch(text -> text.contains("topic outbox.event.Order"));
    assertThat(said).anyMatch(text -> text.contains("topic dead"));

    options.remove("route.dead.letter.topic");
    options.put("table.op.invalid.behavior", "fatal");
    options.remove("contract.unknown.fields");
    assertThat(everythingSaid(input, options)).noneMatch(SecretPropertyTest::leaks);
  }

  private static List<String> everythingSaid(Input input, Map<String, String> options) {
    Dice dice = new Dice(Dice.SEED + input.name().hashCode());
    List<String> said = new ArrayList<>();
    try (var logs = new Logs();
        var router = router(input, options)) {
      for (int i = 0; i < RECORDS; i++) {
        Trouble trouble = Trouble.values()[i % Trouble.values().length];
        try {
          SourceRecord message = router.apply(record(input, payload(dice), trouble));
          if (message != null) {
            said.add(Description.EXACT.of(message));
          }
          if (message != null
              && (message.value() instanceof byte[] || message.value() instanceof ByteBuffer)) {
            said.add(new String(Wire.bytes(message.value()), ISO_8859_1));
          }
        } catch (DataException e) {
          said.add(e + " " + e.getCause());
        }
      }
      said.addAll(logs.all());
    }
    return said;
  }

  private static Transformation<SourceRecord> router(Input input, Map<String, String> options) {
    if (!input.isDocument()) {
      return Routers.ours(options);
    }
    return Documents.ours(
        options.entrySet().stream()
            .collect(
                Collectors.toMap(
                    o -> o.getKey().replace("table.", "collection."), Map.Entry::getValue)));
  }

  /** As text, as hex, or at any of the three places at which it can start in base64. */
  private static boolean leaks(String text) {
    byte[] secret = SECRET.getBytes(UTF_8);
    return text.contains(SECRET)
        || text.contains(HexFormat.of().formatHex(secret))
        || Stream.of(0, 1, 2)
            .map(skip -> base64(SECRET.substring(skip, skip + 12)))
            .anyMatch(text::contains);
  }

  private static String base64(String text) {
    return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
  }

  private static String payload(Dice dice) {
    return "{\"total\":19.90"
        + dice.repeat(
            1,
            3,
            () -> "," + planted(dice, dice.pick("customer ssn", "cards visa número").split(" "), 0))
        + "}";
  }

  /** A member that leads to the secret, through arrays and between harmless members. */
  private static String planted(Dice dice, String[] path, int step) {
    String value;
    if (step == path.length - 1) {
      value = dice.pick("\"@\"", "[\"@\"]", "{\"a\":\"@\"}", "{\"@\":1}").replace("@", SECRET);
    } else {
      value =
          "{"
              + dice.pick("", "\"id\":7,")
              + planted(dice, path, step + 1)
              + dice.repeat(0, 1, () -> " , " + planted(dice, path, step + 1))
              + dice.pick("", ",\"note\":null")
              + "}";
      for (int arrays = dice.between(-2, 2); arrays > 0; arrays--) {
        value = "[" + dice.pick("", "null,") + value + "]";
      }
    }
    return spelled(dice, path[step]) + dice.pick(":", " :\n") + value;
  }

  private static String spelled(Dice dice, String key) {
    return key.chars()
        .mapToObj(c -> String.format(dice.pick("%c", "%c", "%c", "\\u%04x", "\\u%04X"), c))
        .collect(Collectors.joining("", "\"", "\""));
  }

  private static SourceRecord record(Input input, String whole, Trouble trouble) {
    String payload =
        trouble == Trouble.CUT_PAYLOAD ? whole.substring(0, whole.length() - 1) : whole;
    String route = trouble == Trouble.NO_ROUTE ? null : "Order";
    String operation = trouble == Trouble.UPDATE_OR_ROLLBACK ? "u" : "c";
    Row row = Row.order().with("aggregatetype", route);
    String quoted = TextNode.valueOf(payload).toString();
    return switch (input) {
      case TEXT_COLUMN -> row.with("payload", payload).change(operation);
      case BINARY_COLUMN -> row.with("payload", payload.getBytes(UTF_8)).change(operation);
      case FLAT_ROW -> row.with("payload", payload).with("__op", operation).flat();
      case MESSAGE_MEMBER -> message(object("id", route, payload), trouble);
      case MESSAGE_STRING -> message(object("id", route, quoted), trouble);
      case SUB_DOCUMENT -> Documents.change(operation, object("_id", route, payload));
      case DOCUMENT_STRING -> Documents.change(operation, object("_id", route, quoted));
      case DOCUMENT_BINARY -> {
        String binary = "{\"$binary\": \"" + base64(payload) + "\",\"$type\": \"00\"}";
        yield Documents.change(operation, object("_id", route, binary));
      }
    };
  }

  private static String object(String idName, String route, String payload) {
    return "{\"%s\":\"e1\",\"aggregatetype\":%s,\"aggregateid\":\"k1\",\"type\":\"OrderPlaced\",\"payload\":%s}"
        .formatted(idName, route == null ? null : '"' + route + '"', payload);
  }

  private static SourceRecord message(String content, Trouble trouble) {
    SourceRecord record = Captured.message(content);
    if (trouble == Trouble.UPDATE_OR_ROLLBACK) {
      ((Struct) record.value()).getStruct("source").put("txId", null);
    }
    return record;
  }
}
