package dev.outboxrouter.contract.mongodb;

import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Collectors;
import org.bson.BsonArray;
import org.bson.BsonValue;

/** Finds what in a BSON value Debezium's router may crash on or lose. */
final class Hazards {
  private static final Set<String> WRAPPER_KEYS = Set.of("$date", "$oid", "$numberLong");

  private Hazards() {}

  static Set<Difference> in(BsonValue value) {
    Set<Difference> found = EnumSet.noneOf(Difference.class);
    collect(value, false, found);
    return found;
  }

  private static void collect(BsonValue value, boolean inArray, Set<Difference> found) {
    switch (value.getBsonType()) {
      case TIMESTAMP -> found.add(Difference.BSON_TIMESTAMP);
      case SYMBOL, UNDEFINED, MIN_KEY, MAX_KEY, JAVASCRIPT_WITH_SCOPE ->
          found.add(Difference.RARE_TYPE);
      case REGULAR_EXPRESSION -> addIf(inArray, Difference.RARE_TYPE, found);
      case ARRAY -> {
        addIf(isIrregular(value.asArray()), Difference.IRREGULAR_ARRAY, found);
        value.asArray().forEach(element -> collect(element, true, found));
      }
      case DOCUMENT -> {
        Set<String> keys = value.asDocument().keySet();
        addIf(keys.contains(""), Difference.EMPTY_KEY, found);
        addIf(keys.stream().anyMatch(WRAPPER_KEYS::contains), Difference.LOOKALIKE, found);
        addIf(inArray && keys.isEmpty(), Difference.IRREGULAR_ARRAY, found);
        value.asDocument().values().forEach(member -> collect(member, inArray, found));
      }
      default -> {}
    }
  }

  private static void addIf(boolean applies, Difference difference, Set<Difference> found) {
    if (applies) {
      found.add(difference);
    }
  }

  /** Its elements differ, or are arrays themselves. */
  private static boolean isIrregular(BsonArray array) {
    return array.stream().anyMatch(BsonValue::isArray)
        || array.stream().map(Hazards::shape).distinct().count() > 1;
  }

  private static String shape(BsonValue value) {
    if (value.isArray()) {
      return value.asArray().stream().map(Hazards::shape).distinct().toList().toString();
    }
    if (value.isDocument()) {
      return value.asDocument().entrySet().stream()
          .map(member -> member.getKey() + ":" + shape(member.getValue()))
          .collect(Collectors.joining(",", "{", "}"));
    }
    return value.getBsonType().name();
  }
}
