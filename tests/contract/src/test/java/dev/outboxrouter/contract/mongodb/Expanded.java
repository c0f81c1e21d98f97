package dev.outboxrouter.contract.mongodb;

import java.util.Arrays;
import java.util.Base64;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.connect.data.Struct;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonInt64;
import org.bson.BsonString;
import org.bson.BsonValue;

/** Says whether a Connect value, with or without a schema, holds all of a BSON value. */
final class Expanded {
  private Expanded() {}

  static boolean holds(Object actual, BsonValue expected) {
    return switch (expected.getBsonType()) {
      case NULL, UNDEFINED -> actual == null;
      case BOOLEAN -> Boolean.valueOf(expected.asBoolean().getValue()).equals(actual);
      case INT32, INT64 -> isInteger(actual, expected.asNumber().longValue());
      case DOUBLE -> Double.valueOf(expected.asDouble().getValue()).equals(actual);
      case STRING -> expected.asString().getValue().equals(actual);
      case DECIMAL128 -> expected.asDecimal128().getValue().toString().equals(actual);
      case OBJECT_ID -> expected.asObjectId().getValue().toHexString().equals(actual);
      case JAVASCRIPT -> expected.asJavaScript().getCode().equals(actual);
      case SYMBOL -> expected.asSymbol().getSymbol().equals(actual);
      case DATE_TIME ->
          isInteger(
              actual instanceof Date date ? date.toInstant().toEpochMilli() : actual,
              expected.asDateTime().getValue());
      case BINARY ->
          actual instanceof byte[] bytes
              ? Arrays.equals(bytes, expected.asBinary().getData())
              : Base64.getEncoder().encodeToString(expected.asBinary().getData()).equals(actual);
      case ARRAY ->
          actual instanceof List<?> list
              && list.size() == expected.asArray().size()
              && IntStream.range(0, list.size())
                  .allMatch(i -> holds(list.get(i), expected.asArray().get(i)));
      default -> holdsMembers(members(actual), asDocument(expected));
    };
  }

  /** The members of a struct or a map, or null for another value. */
  static Map<?, ?> members(Object value) {
    if (value instanceof Struct struct) {
      Map<String, Object> members = new HashMap<>();
      struct.schema().fields().forEach(field -> members.put(field.name(), struct.get(field)));
      return members;
    }
    return value instanceof Map<?, ?> map ? map : null;
  }

  /** Elements of one array share a schema, which may add nulls. */
  private static boolean holdsMembers(Map<?, ?> actual, BsonDocument expected) {
    return actual != null
        && expected.entrySet().stream()
            .allMatch(
                e -> actual.containsKey(e.getKey()) && holds(actual.get(e.getKey()), e.getValue()))
        && actual.entrySet().stream()
            .allMatch(e -> e.getValue() == null || expected.containsKey(e.getKey()));
  }

  private static boolean isInteger(Object actual, long expected) {
    if (actual instanceof Double widened) {
      return Math.abs(widened) <= 0x1p53 && widened % 1 == 0 && widened.longValue() == expected;
    }
    return actual instanceof Number number && number.longValue() == expected;
  }

  static BsonDocument asDocument(BsonValue value) {
    return switch (value.getBsonType()) {
      case TIMESTAMP ->
          new BsonDocument("t", new BsonInt64(value.asTimestamp().getTime()))
              .append("i", new BsonInt64(value.asTimestamp().getInc()));
      case REGULAR_EXPRESSION ->
          new BsonDocument("regex", new BsonString(value.asRegularExpression().getPattern()))
              .append("options", new BsonString(value.asRegularExpression().getOptions()));
      case JAVASCRIPT_WITH_SCOPE ->
          new BsonDocument("$code", new BsonString(value.asJavaScriptWithScope().getCode()))
              .append("$scope", value.asJavaScriptWithScope().getScope());
      case MIN_KEY -> new BsonDocument("$minKey", new BsonInt32(1));
      case MAX_KEY -> new BsonDocument("$maxKey", new BsonInt32(1));
      default -> value.asDocument();
    };
  }
}
