package dev.outboxrouter.contract.mongodb;

import static java.util.stream.Collectors.toMap;

import dev.outboxrouter.contract.support.Description;
import dev.outboxrouter.contract.support.Dice;
import dev.outboxrouter.contract.support.Documents;
import dev.outboxrouter.contract.support.Row;
import java.time.Instant;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.source.SourceRecord;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonInt64;
import org.bson.BsonNull;
import org.bson.BsonString;
import org.bson.BsonSymbol;
import org.bson.BsonUndefined;
import org.bson.BsonValue;
import org.bson.json.JsonMode;
import org.bson.json.JsonWriterSettings;

/**
 * Runs generated documents through both routers. Where they differ, the document is tamed: each
 * listed cause is replaced by what it should mean. Our message must then be the one that Debezium's
 * router makes of the tamed document.
 */
final class Comparison {
  private static final int RECORDS_PER_SCENARIO = 50;
  private static final JsonWriterSettings CANONICAL =
      JsonWriterSettings.builder()
          .outputMode(JsonMode.EXTENDED)
          .indent(true)
          .newLineCharacters("\n")
          .build();

  static final class UnlistedDifference extends AssertionError {
    private static final long serialVersionUID = 1;

    UnlistedDifference(String message) {
      super(message);
    }
  }

  private record Outcome(SourceRecord message, RuntimeException failure) {
    static Outcome of(UnaryOperator<SourceRecord> router, SourceRecord record) {
      try {
        return new Outcome(router.apply(record), null);
      } catch (RuntimeException e) {
        return new Outcome(null, e);
      }
    }

    String describe() {
      if (message == null) {
        return failure == null ? "dropped" : "failed";
      }
      return Description.EXACT.of(message);
    }
  }

  final Map<Difference, Integer> counts = new EnumMap<>(Difference.class);
  int equalMessages;

  private final UnaryOperator<SourceRecord> tampering;

  /** {@code tampering} changes our messages, to show that the comparison can fail. */
  Comparison(UnaryOperator<SourceRecord> tampering) {
    this.tampering = tampering;
  }

  void run(long seed, int records) {
    Dice dice = new Dice(seed);
    for (int done = 0; done < records; done += RECORDS_PER_SCENARIO) {
      var scenario = new Scenario(dice);
      try (var router = Documents.ours(scenario.options)) {
        for (int i = 0; i < RECORDS_PER_SCENARIO; i++) {
          compare(scenario, scenario.operation(), scenario.document(), router::apply);
        }
      }
    }
  }

  private void compare(
      Scenario scenario, String op, BsonDocument document, UnaryOperator<SourceRecord> router) {
    String after = Documents.written(document, scenario.mode);
    Outcome ours = Outcome.of(router, Documents.change(op, after));
    if (ours.message != null) {
      ours = new Outcome(tampering.apply(ours.message), null);
    }
    Outcome theirs = debezium(scenario, op, document);
    // That Debezium's router fails too is no excuse for ours.
    if (ours.failure == null && ours.describe().equals(theirs.describe())) {
      equalMessages += ours.message == null ? 0 : 1;
      return;
    }
    Set<Difference> causes = EnumSet.noneOf(Difference.class);
    BsonDocument tamed = tamed(scenario, document, causes);
    if (!isExplained(scenario, op, tamed, ours, theirs, causes)) {
      throw new UnlistedDifference(
          "%s%n%s%nOurs: %s %s%nDebezium's: %s %s"
              .formatted(
                  scenario.options,
                  after,
                  ours.describe(),
                  ours.failure,
                  theirs.describe(),
                  theirs.failure));
    }
    causes.forEach(cause -> counts.merge(cause, 1, Integer::sum));
  }

  private static boolean isExplained(
      Scenario scenario,
      String op,
      BsonDocument tamed,
      Outcome ours,
      Outcome theirs,
      Set<Difference> causes) {
    BsonValue payload = tamed.get(scenario.payload);
    Set<Difference> hazards = Hazards.in(payload);
    if (ours.describe().equals(debezium(scenario, op, tamed).describe())
        && (ours.failure == null || hazards.isEmpty())) {
      return true;
    }
    causes.addAll(hazards);
    if (hazards.isEmpty()) {
      return false;
    }
    if ((payload.isDocument() || payload.isJavaScriptWithScope()) && !scenario.expands) {
      tamed.put(scenario.payload, new BsonString(Expanded.asDocument(payload).toJson(CANONICAL)));
      return ours.describe().equals(debezium(scenario, op, tamed).describe());
    }
    tamed.put(scenario.payload, new BsonString("stand-in"));
    Outcome around = debezium(scenario, op, tamed);
    if (ours.message == null || around.message == null) {
      return ours.describe().equals(around.describe());
    }
    if (theirs.message != null && Expanded.holds(payloadOf(scenario, theirs.message), payload)) {
      causes.clear();
      causes.add(Difference.FIELD_ORDER);
      if (!inAnyOrder(ours.message.valueSchema())
          .equals(inAnyOrder(theirs.message.valueSchema()))) {
        return false;
      }
    }
    return Expanded.holds(payloadOf(scenario, ours.message), payload)
        && withoutValue(ours.message).equals(withoutValue(around.message));
  }

  /** All but the payload's parts. */
  private static BsonDocument tamed(
      Scenario scenario, BsonDocument original, Set<Difference> causes) {
    BsonDocument document = original.clone();
    causes.addAll(Hazards.in(document.get("extra", BsonNull.VALUE)));
    document.remove("extra");
    for (String field : new String[] {scenario.key, scenario.payload}) {
      if (document.putIfAbsent(field, BsonNull.VALUE) == null) {
        causes.add(Difference.MISSING_FIELD);
      }
    }
    if (document.get(scenario.payload) instanceof BsonSymbol symbol) {
      document.put(scenario.payload, new BsonString(symbol.getSymbol()));
      causes.add(Difference.RARE_TYPE);
    } else if (document.get(scenario.payload) instanceof BsonUndefined) {
      document.put(scenario.payload, BsonNull.VALUE);
      causes.add(Difference.RARE_TYPE);
    }
    if (scenario.hasTime && !document.isInt64("at")) {
      document.put("at", new BsonInt64(millis(document.get("at", BsonNull.VALUE))));
      causes.add(Difference.TIME_TYPE);
    }
    if (document.isNumber("aggregatetype")) {
      int route = document.getNumber("aggregatetype").intValue();
      document.put("aggregatetype", new BsonString(String.valueOf(route)));
      causes.add(Difference.NUMBER_TYPE);
    }
    for (String field : new String[] {"part", "version"}) {
      if (document.isInt64(field) && scenario.options.values().toString().contains(field)) {
        document.put(field, new BsonInt32(document.getInt64(field).intValue()));
        causes.add(Difference.NUMBER_TYPE);
      }
    }
    return document;
  }

  private static long millis(BsonValue time) {
    return switch (time.getBsonType()) {
      case DATE_TIME -> time.asDateTime().getValue();
      case TIMESTAMP -> time.asTimestamp().getTime() * 1000L;
      case STRING -> Instant.parse(time.asString().getValue()).toEpochMilli();
      default -> Row.ENVELOPE_TIME;
    };
  }

  /** A new router each time, since one keeps the first envelope schema that it has made. */
  private static Outcome debezium(Scenario scenario, String op, BsonDocument document) {
    try (var router = Documents.debezium(scenario.options)) {
      return Outcome.of(
          router::apply, Documents.change(op, Documents.written(document, scenario.mode)));
    }
  }

  private static Object payloadOf(Scenario scenario, SourceRecord message) {
    return scenario.hasEnvelope && message.value() != null
        ? Expanded.members(message.value()).get("payload")
        : message.value();
  }

  private static List<?> inAnyOrder(Schema schema) {
    if (schema == null) {
      return List.of();
    }
    Object content =
        switch (schema.type()) {
          case STRUCT ->
              schema.fields().stream()
                  .collect(toMap(Field::name, field -> inAnyOrder(field.schema())));
          case ARRAY -> inAnyOrder(schema.valueSchema());
          default -> schema;
        };
    return Arrays.asList(schema.name(), schema.version(), schema.isOptional(), content);
  }

  private static String withoutValue(SourceRecord m) {
    return Description.EXACT.of(
        m.newRecord(
            m.topic(), m.kafkaPartition(), m.keySchema(), m.key(), null, null, m.timestamp()));
  }
}
