package dev.outboxrouter.contract.mongodb;

import dev.outboxrouter.contract.support.Dice;
import dev.outboxrouter.contract.support.Documents;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.bson.BsonDateTime;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonInt64;
import org.bson.BsonNull;
import org.bson.BsonString;
import org.bson.BsonTimestamp;
import org.bson.BsonValue;
import org.bson.json.JsonMode;

/** Random options that both routers know, and documents to go with them. */
final class Scenario {
  final Map<String, String> options = new TreeMap<>();
  final String key;
  final String payload;
  final boolean expands;
  final boolean hasEnvelope;
  final boolean hasTime;
  final JsonMode mode;

  private final Dice dice;
  private final String id;
  private final BsonGenerator regular;
  private final BsonGenerator any;

  Scenario(Dice dice) {
    this.dice = dice;
    regular = new BsonGenerator(dice, 0);
    any = new BsonGenerator(dice, dice.pick(List.of(0.0, 0.01, 0.03, 0.1)));
    mode =
        dice.pick(List.of(Documents.STRICT, Documents.STRICT, JsonMode.EXTENDED, JsonMode.RELAXED));
    id = maybe(0.2, "collection.field.event.id", "eventId") ? "eventId" : "_id";
    key = maybe(0.2, "collection.field.event.key", "orderId") ? "orderId" : "aggregateid";
    payload = maybe(0.2, "collection.field.event.payload", "body") ? "body" : "payload";
    expands = maybe(0.55, "collection.expand.json.payload", "true");
    hasTime = maybe(0.2, "collection.field.event.timestamp", "at");
    maybe(0.2, "collection.field.event.schema.version", "version");
    maybe(0.2, "collection.field.additional.missing", "ignore");
    maybe(0.2, "route.tombstone.on.empty.payload", "true");
    maybe(0.2, "route.topic.replacement", "${routedByValue}.events");
    maybe(0.2, "table.op.invalid.behavior", dice.pick("warn", "error", "fatal"));
    String placements =
        dice.pick(
            "tenant:header",
            "tenant:header:t,type:header,part:partition",
            "tenant:envelope",
            "type:envelope:eventType,tenant:envelope,tenant:header");
    hasEnvelope =
        maybe(0.4, "collection.fields.additional.placement", placements)
            && placements.contains("envelope");
  }

  private boolean maybe(double chance, String option, String value) {
    boolean isSet = dice.chance(chance);
    if (isSet) {
      options.put(option, value);
    }
    return isSet;
  }

  String operation() {
    return dice.chance(0.95) ? "c" : dice.pick("r", "u", "d");
  }

  BsonDocument document() {
    var fields = new BsonDocument();
    fields.put(id, identifier());
    fields.put(key, dice.chance(0.03) ? BsonNull.VALUE : identifier());
    fields.put("aggregatetype", dice.chance(0.01) ? smallNumber() : text("Order", "Invoice"));
    fields.put("type", text("Placed", "Paid"));
    fields.put(payload, dice.chance(0.85) ? any.document() : any.value());
    fields.put("tenant", dice.chance(0.05) ? BsonNull.VALUE : identifier());
    fields.put("part", smallNumber());
    fields.put("version", smallNumber());
    fields.put("at", time());
    if (dice.chance(0.1)) {
      fields.put("extra", any.value());
    }
    if (dice.chance(0.05)) {
      fields.remove(dice.pick(key, payload, "aggregatetype", "tenant", "at"));
    }
    List<String> names = new ArrayList<>(fields.keySet());
    Collections.shuffle(names, new Random(dice.anyLong()));
    var document = new BsonDocument();
    names.forEach(name -> document.put(name, fields.get(name)));
    return mode == JsonMode.RELAXED ? narrowed(document).asDocument() : document;
  }

  /** Relaxed Extended JSON does not tell a small Int64 from an Int32, so neither router can. */
  private static BsonValue narrowed(BsonValue value) {
    if (value.isDocument()) {
      value.asDocument().replaceAll((name, member) -> narrowed(member));
    } else if (value.isArray()) {
      value.asArray().replaceAll(Scenario::narrowed);
    } else if (value.isJavaScriptWithScope()) {
      narrowed(value.asJavaScriptWithScope().getScope());
    } else if (value.isInt64() && value.asInt64().intValue() == value.asInt64().longValue()) {
      return new BsonInt32(value.asInt64().intValue());
    }
    return value;
  }

  private BsonValue identifier() {
    if (dice.chance(0.1)) {
      return new BsonDocument("tenant", regular.scalar()).append("seq", regular.scalar());
    }
    return regular.scalar();
  }

  private BsonValue text(String... choices) {
    return new BsonString(dice.pick(choices));
  }

  private BsonValue smallNumber() {
    int number = dice.between(1, 9);
    return dice.chance(0.95) ? new BsonInt32(number) : new BsonInt64(number);
  }

  private BsonValue time() {
    long millis = 1_600_000_000_000L + 997L * dice.between(0, 99_999_999);
    return switch (dice.between(0, 11)) {
      case 0 -> new BsonDateTime(millis);
      case 1 -> new BsonString(Instant.ofEpochMilli(millis).toString());
      case 2 -> hasTime ? new BsonTimestamp((int) (millis / 1000), 7) : BsonNull.VALUE;
      case 3 -> BsonNull.VALUE;
      default -> new BsonInt64(millis);
    };
  }
}
