package dev.outboxrouter.contract.schemas;

import dev.outboxrouter.contract.support.Dice;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** JSON text for values, in the many spellings that it may have. */
final class Literals {
  private final Dice dice;

  Literals(Dice dice) {
    this.dice = dice;
  }

  /** A signed number of at most this many bits, often at an end of that range. */
  long integer(int bits) {
    return dice.chance(0.1)
        ? dice.pick(List.of(Long.MIN_VALUE, Long.MAX_VALUE, 0L, -1L)) >> (64 - bits)
        : dice.anyLong() >> dice.between(64 - bits, 63);
  }

  BigDecimal fraction() {
    return BigDecimal.valueOf(integer(64), dice.between(-15, 40));
  }

  String number(BigDecimal value) {
    int places = dice.between(-3, 3);
    return switch (dice.between(0, 5)) {
      case 0 -> value.setScale(Math.max(value.scale(), 0) + 2).toPlainString();
      case 1 -> value.movePointLeft(places).toPlainString() + dice.pick("e", "E") + places;
      default -> value.toPlainString();
    };
  }

  String text() {
    int longest = dice.chance(0.05) ? 200 : 6;
    return dice.repeat(
        0, longest, () -> dice.pick("a", "Z ", "é", "語", "🙂", "\"", "\\", "\n", "\0", "\u007f"));
  }

  String string(String value) {
    double escapes = dice.chance(0.2) ? 0.5 : 0;
    var json = new StringBuilder("\"");
    for (int codePoint : value.codePoints().toArray()) {
      boolean isEscaped =
          codePoint < ' ' || codePoint == '"' || codePoint == '\\' || dice.chance(escapes);
      for (char unit : Character.toChars(codePoint)) {
        json.append(isEscaped ? String.format(Locale.ROOT, "\\u%04x", (int) unit) : unit);
      }
    }
    return json.append('"').toString();
  }

  String member(String key, String json) {
    return string(key) + dice.pick(":", ": ") + json;
  }

  String array(List<String> elements) {
    return "[" + String.join(dice.pick(",", ", "), elements) + "]";
  }

  /**
   * The members in any order. Now and then a key stands twice, first with a value that must not
   * count.
   */
  String object(List<String> members) {
    List<String> shuffled = new ArrayList<>();
    members.forEach(member -> shuffled.add(dice.between(0, shuffled.size()), member));
    if (!members.isEmpty() && dice.chance(0.05)) {
      String repeated = dice.pick(members);
      shuffled.add(0, repeated.substring(0, repeated.indexOf('"', 1) + 1) + ":[{\"replaced\":0}]");
    }
    return "{" + String.join(dice.pick(",", ", "), shuffled) + "}";
  }
}
