package dev.outboxrouter.contract.support;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.StringJoiner;

/**
 * Writes random JSON texts. The elements of an array grow from one shape seed, so they are alike
 * except where an oddity strikes.
 */
public final class JsonGenerator {
  private static final List<String> KEYS =
      List.of("a", "b", "c", "id", "name", "total", "items", "tags", "Qty", "x1");
  private static final List<String> ODD_KEYS =
      List.of(
          "",
          " ",
          "_",
          "a-b",
          "a_b",
          "a.b",
          "1st",
          "ship to",
          "é",
          "è",
          "\\u0061",
          "\\t",
          "ő",
          "山田",
          "😀",
          "\\ud83d",
          "٣",
          "\\\"",
          "$serde_json::private::Number");
  private static final List<String> TEXT_PIECES =
      List.of(
          "a",
          "order",
          " ",
          "42",
          "é",
          "山田",
          "😀",
          "\u007f",
          "\u0080",
          "\u2028",
          "$1",
          "{",
          "]",
          ",",
          "\\\"",
          "\\\\",
          "\\/",
          "\\b",
          "\\f",
          "\\n",
          "\\r",
          "\\t",
          "\\u0000",
          "\\u00E9",
          "\\ud83d\\ude00",
          "\\ud83d",
          "\\udc00",
          "\\\\u0041",
          "a stretch longer than one vector");
  private static final List<String> EDGE_NUMBERS =
      List.of(
          """
          0 -0 -0.0 0e0 0e999 1E2 1e+2 1.0 2147483647 2147483648 -2147483648 -2147483649
          9007199254740992 9007199254740993 -9007199254740993 9223372036854775807
          9223372036854775808 -9223372036854775808 -9223372036854775809 100000000000000000000
          19.9900000000000000 0.10000000000000001 0.10000000000000002 0.100000000000000001
          12345678901234567.89 1e23 2e23 1e400 -1e400 1e-400 5e-324 4.9e-324 3e-324
          1.7976931348623157e308 1.7976931348623159e308 2.2250738585072014e-308
          """
              .strip()
              .split("\\s+"));

  private final Dice dice;
  private final double oddity;

  /** With {@code oddity} as the chance, at each place, of something irregular. */
  public JsonGenerator(Dice dice, double oddity) {
    this.dice = dice;
    this.oddity = oddity;
  }

  /** An object, or now and then an array. */
  public String document() {
    Dice shape = new Dice(dice.anyLong());
    return odd() ? array(shape, 4) : object(shape, 4);
  }

  /** Any value, scalars included. */
  public String value() {
    return value(dice.anyLong(), 3);
  }

  private String value(long shapeSeed, int depth) {
    if (odd()) {
      return "null";
    }
    Dice shape = new Dice(odd() ? dice.anyLong() : shapeSeed);
    return switch (shape.between(0, depth > 0 ? 9 : 4)) {
      case 0, 1 -> '"' + dice.repeat(0, 4, () -> dice.pick(TEXT_PIECES)) + '"';
      case 2 -> dice.pick("true", "false");
      case 3, 4 -> number((dice.chance(2 * oddity) ? dice : shape).between(0, 3));
      case 5, 6 -> object(shape, depth);
      default -> array(shape, depth);
    };
  }

  private String object(Dice shape, int depth) {
    StringJoiner members = new StringJoiner(",", "{" + space(), "}");
    for (int left = shape.between(0, 4); left > 0; left--) {
      String key = shape.pick(shape.chance(oddity) ? ODD_KEYS : KEYS);
      long shapeSeed = shape.anyLong();
      if (!dice.chance(2 * oddity)) {
        members.add('"' + key + '"' + space() + ':' + value(shapeSeed, depth - 1) + space());
      }
    }
    return members.toString();
  }

  private String array(Dice shape, int depth) {
    long shapeSeed = shape.anyLong();
    StringJoiner elements = new StringJoiner(",", "[", space() + "]");
    for (int left = odd() ? 0 : dice.between(1, 3); left > 0; left--) {
      elements.add(space() + value(shapeSeed, depth - 1));
    }
    return elements.toString();
  }

  public String number() {
    return number(dice.between(0, 3));
  }

  private String number(int kind) {
    if (odd()) {
      return dice.chance(0.5) ? dice.pick(EDGE_NUMBERS) : longNumber();
    }
    return switch (kind) {
      case 0 -> dice.between(-999, 999) + "." + digits(1, 3);
      case 1 -> dice.between(3, 9) + digits(9, 14);
      default -> String.valueOf(dice.between(-1000, 1000));
    };
  }

  private String longNumber() {
    double any = Double.longBitsToDouble(dice.anyLong());
    if (dice.chance(0.4) && Double.isFinite(any)) {
      return new BigDecimal(any).round(new MathContext(dice.between(14, 22))).toString();
    }
    return dice.pick("", "-")
        + dice.between(1, 9)
        + digits(0, 22)
        + (dice.chance(0.5) ? "." + digits(1, 20) : "")
        + (dice.chance(0.3) ? dice.pick("e", "E", "e-", "E+") + dice.between(0, 330) : "");
  }

  private String digits(int min, int max) {
    return dice.repeat(min, max, () -> String.valueOf(dice.between(0, 9)));
  }

  private String space() {
    return dice.chance(0.1) ? dice.pick(" ", "\n", "\t", "\r\n  ") : "";
  }

  private boolean odd() {
    return dice.chance(oddity);
  }
}
