package dev.outboxrouter.contract.mongodb;

import dev.outboxrouter.contract.support.Dice;
import java.math.BigDecimal;
import java.util.List;
import org.bson.BsonArray;
import org.bson.BsonBinary;
import org.bson.BsonBoolean;
import org.bson.BsonDateTime;
import org.bson.BsonDecimal128;
import org.bson.BsonDocument;
import org.bson.BsonDouble;
import org.bson.BsonInt32;
import org.bson.BsonInt64;
import org.bson.BsonJavaScript;
import org.bson.BsonJavaScriptWithScope;
import org.bson.BsonMaxKey;
import org.bson.BsonMinKey;
import org.bson.BsonNull;
import org.bson.BsonObjectId;
import org.bson.BsonRegularExpression;
import org.bson.BsonString;
import org.bson.BsonSymbol;
import org.bson.BsonTimestamp;
import org.bson.BsonUndefined;
import org.bson.BsonValue;
import org.bson.types.Decimal128;
import org.bson.types.ObjectId;

/**
 * Makes random BSON. The elements of an array grow from one shape seed, so they are alike except
 * where an oddity strikes.
 */
final class BsonGenerator {
  private static final List<String> KEYS =
      List.of("a", "b", "c", "id", "name", "total", "items", "tags", "Qty", "x1");
  private static final List<String> ODD_KEYS =
      List.of("", " ", "a-b", "a.b", "1st", "é", "山田", "😀", "\t", "\"", "$price", "$ref", "$id");
  private static final List<String> TEXT_PIECES =
      List.of("a", "order", " ", "42", "é", "山田", "😀", "{", "\"", "\\", "/", "\n", "NaN", "$oid");
  private static final List<Double> EDGE_DOUBLES =
      List.of(
          0.0,
          -0.0,
          1e7,
          1e-3,
          1e-4,
          1e21,
          Double.parseDouble("2e23"),
          Double.MIN_VALUE,
          Double.MAX_VALUE,
          Double.NaN,
          Double.POSITIVE_INFINITY,
          Double.NEGATIVE_INFINITY);
  private static final List<Long> EDGE_LONGS =
      List.of(0L, -1L, 1L << 31, (1L << 53) + 1, 253_402_300_799_999L, Long.MIN_VALUE);
  private static final int SCALAR_KINDS = 12;

  private final Dice dice;
  private final double oddity;

  /** With {@code oddity} as the chance, at each place, of something irregular. */
  BsonGenerator(Dice dice, double oddity) {
    this.dice = dice;
    this.oddity = oddity;
  }

  BsonDocument document() {
    return document(new Dice(dice.anyLong()), 4);
  }

  BsonValue value() {
    return value(dice.anyLong(), 3);
  }

  /** A value of one of the types that applications use. */
  BsonValue scalar() {
    return scalar(dice.between(1, SCALAR_KINDS));
  }

  private BsonValue value(long shapeSeed, int depth) {
    if (odd()) {
      return dice.chance(0.6) ? BsonNull.VALUE : rarity();
    }
    Dice shape = new Dice(odd() ? dice.anyLong() : shapeSeed);
    if (depth > 0 && shape.chance(0.4)) {
      return shape.chance(0.5) ? document(shape, depth) : array(shape, depth);
    }
    return scalar(odd() ? dice.between(1, 4) : shape.between(1, SCALAR_KINDS));
  }

  private BsonValue scalar(int kind) {
    return switch (kind) {
      case 1, 2 -> new BsonInt32(dice.chance(0.8) ? dice.between(-99, 999) : (int) anyLong());
      case 3 -> new BsonInt64(anyLong());
      case 4 -> new BsonDouble(anyDouble());
      case 5 -> new BsonDecimal128(decimal());
      case 6 -> BsonBoolean.valueOf(dice.chance(0.5));
      case 7 -> new BsonObjectId(new ObjectId(dice.bytes(12)));
      case 8 -> new BsonDateTime(anyLong());
      case 9 -> binary();
      default -> new BsonString(text());
    };
  }

  private BsonValue rarity() {
    return switch (dice.between(0, 8)) {
      case 0 -> new BsonTimestamp(dice.between(0, 2_000_000_000), dice.between(0, 99));
      case 1 -> new BsonRegularExpression(text(), dice.pick("", "i", "ms"));
      case 2 -> new BsonJavaScript(text());
      case 3 -> new BsonJavaScriptWithScope(text(), new BsonDocument("x", scalar()));
      case 4 -> new BsonSymbol(text());
      case 5 -> new BsonUndefined();
      case 6 -> new BsonMinKey();
      case 7 -> new BsonMaxKey();
      default ->
          new BsonDocument(
              dice.pick("$date", "$oid", "$numberLong", "$regex"), new BsonString("tomorrow"));
    };
  }

  private BsonDocument document(Dice shape, int depth) {
    var document = new BsonDocument();
    for (int left = shape.between(shape.chance(oddity) ? 0 : 1, 4); left > 0; left--) {
      String key = shape.pick(shape.chance(oddity) ? ODD_KEYS : KEYS);
      long shapeSeed = shape.anyLong();
      if (!odd()) {
        document.put(key, value(shapeSeed, depth - 1));
      }
    }
    return document;
  }

  private BsonArray array(Dice shape, int depth) {
    long shapeSeed = shape.anyLong();
    var array = new BsonArray();
    for (int left = odd() ? 0 : dice.between(1, 3); left > 0; left--) {
      array.add(value(shapeSeed, depth - 1));
    }
    return array;
  }

  private long anyLong() {
    return dice.chance(0.2) ? dice.pick(EDGE_LONGS) : dice.anyLong() >> dice.between(0, 63);
  }

  private double anyDouble() {
    if (dice.chance(0.7)) {
      return dice.between(-99_999, 99_999) / 100.0;
    }
    return dice.chance(0.5) ? dice.pick(EDGE_DOUBLES) : Double.longBitsToDouble(dice.anyLong());
  }

  private Decimal128 decimal() {
    return dice.chance(0.1)
        ? Decimal128.parse(dice.pick("NaN", "-Infinity", "-0", "1E+6000"))
        : new Decimal128(BigDecimal.valueOf(anyLong(), dice.between(-3, 25)));
  }

  private BsonBinary binary() {
    return dice.chance(0.5)
        ? new BsonBinary((byte) dice.between(3, 4), dice.bytes(16))
        : new BsonBinary((byte) (dice.chance(0.9) ? 0 : 0x8a), dice.bytes(dice.between(1, 20)));
  }

  /** Any UTF-16 unit may turn up, since the driver escapes them by their Unicode category. */
  private String text() {
    return dice.repeat(
        0,
        4,
        () ->
            dice.chance(0.2)
                ? Character.toString(dice.between(0, 0xffff))
                : dice.pick(TEXT_PIECES));
  }

  private boolean odd() {
    return dice.chance(oddity);
  }
}
