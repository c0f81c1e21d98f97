package dev.outboxrouter.contract.properties;

import dev.outboxrouter.contract.support.Dice;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Writes one random pattern in Java's dialect, with values that are likely to match it. */
final class PatternGenerator {
  /** Pieces that match one character, each followed by characters on either side of its border. */
  private static final List<List<String>> SINGLES =
      List.of(
          List.of(".", "a", "B", "😀", "\n", "\r", "\u0085", "\u2028"),
          List.of("\\w", "a", "B", "_", "1", "é"),
          List.of("\\W", "-", ".", "é", "😀"),
          List.of("\\d", "1", "0", "٣"),
          List.of("\\D", "a", "٣"),
          List.of("\\s", " ", "\n", "\u000b", "\u00a0", "\u0085"),
          List.of("\\S", "a", "\u00a0"),
          List.of("\\h", " ", "\t", "\u00a0", "\u180e"),
          List.of("\\v", "\n", "\u000b", "\u2028"),
          List.of("[a-c]", "a", "b", "B"),
          List.of("[^a]", "b", "A", "\n", "😀"),
          List.of("[^.]", "a", "b", "-"),
          List.of("[\\w.-]", "a", ".", "-"),
          List.of("[]a]", "]", "a"),
          List.of("[a[0-9]]", "a", "1"),
          List.of("[^a[0-9]]", "b", "1"),
          List.of("[^\\W_]", "a", "_", "é"),
          List.of("[Z-a]", "_", "z", "A"),
          List.of("[k-s]", "k", "K", "\u212a", "\u017f"),
          List.of("[a~~b--c]", "a", "~", "c"),
          List.of("\\p{Alpha}", "a", "B", "é"),
          List.of("\\p{Lower}", "a", "B"),
          List.of("\\p{Punct}", "$", "-", "_"),
          List.of("\\P{Digit}", "a", "٣"),
          List.of("\\p{L}", "a", "é", "山"),
          List.of("\\p{Lu}", "B", "É", "a"),
          List.of("\\.", "."),
          List.of("\\x61", "a", "A"),
          List.of("\\u00e9", "é", "É"),
          List.of("\\0141", "a"),
          List.of("\\x{1F600}", "😀"),
          List.of("\\n", "\n"),
          List.of("\\<", "<"),
          List.of("\\Qa.\\E", "a."),
          List.of("k", "k", "K", "\u212a"),
          List.of("é", "é", "É"),
          List.of("}", "}"));

  private static final List<String> ASSERTIONS =
      List.of("^", "$", "$", "\\A", "\\z", "\\Z", "(?i)", "(?s)", "(?-i)", "(?<=a)", "(?<!b)");
  private static final List<String> REFUSED =
      List.of("\\b", "\\B", "\\G", "\\X", "\\R", "(?m)", "(?x)", "(?u)", "[a-z&&[^b]]", "(?<=a+)");

  private record Piece(String pattern, Supplier<String> sample) {}

  private final Dice dice;
  private final List<String> groupNames = new ArrayList<>();
  private final Piece whole;
  private int groups;

  PatternGenerator(Dice dice) {
    this.dice = dice;
    whole = alternatives(2);
  }

  String pattern() {
    return whole.pattern;
  }

  String value() {
    return whole.sample.get() + (dice.chance(0.15) ? dice.pick("a", "\n", "\r\n", "\r") : "");
  }

  /** A replacement that shows every group, and now and then has an odd or illegal piece. */
  String replacement() {
    StringBuilder replacement = new StringBuilder("-$0");
    for (int group = 1; group <= groups; group++) {
      replacement.append(".$").append(group).append(dice.pick("", "", "_x", "0"));
    }
    groupNames.forEach(name -> replacement.append(".${").append(name).append('}'));
    if (dice.chance(0.2)) {
      replacement.append(
          dice.pick("\\$1", "\\\\", "\\a", "$00", "{0}", "é", "$9", "$x", "${no}", "$$"));
    }
    return replacement.append('_').toString();
  }

  private Piece alternatives(int depth) {
    Piece first = sequence(depth);
    if (dice.chance(0.75)) {
      return first;
    }
    Piece second = alternatives(depth);
    return new Piece(
        first.pattern + "|" + second.pattern,
        () -> (dice.chance(0.5) ? first : second).sample.get());
  }

  private Piece sequence(int depth) {
    Piece first = term(depth);
    if (dice.chance(0.45)) {
      return first;
    }
    Piece rest = sequence(depth);
    return new Piece(first.pattern + rest.pattern, () -> first.sample.get() + rest.sample.get());
  }

  private Piece term(int depth) {
    if (dice.chance(0.08)) {
      return new Piece(dice.pick(dice.chance(0.05) ? REFUSED : ASSERTIONS), () -> "");
    }
    if (groups > 0 && dice.chance(0.04)) {
      return new Piece("\\" + dice.between(1, groups), () -> dice.pick("a", "b", ""));
    }
    if (depth > 0 && dice.chance(0.04)) {
      return new Piece(dice.pick("(?=", "(?!") + alternatives(depth - 1).pattern + ")", () -> "");
    }
    Piece atom = depth > 0 && dice.chance(0.3) ? group(depth) : single();
    if (dice.chance(0.6)) {
      return atom;
    }
    String quantifier =
        dice.pick("*", "+", "+", "?", "{2}", "{1,2}", "{0,2}", "{1,}")
            + dice.pick("", "", "", "", "?", "?", "+");
    return new Piece(
        atom.pattern + quantifier, () -> dice.repeat(dice.chance(0.2) ? 0 : 1, 2, atom.sample));
  }

  private Piece group(int depth) {
    String opening = dice.pick("(", "(", "(", "(?<", "(?:", "(?:", "(?i:", "(?>");
    if (opening.equals("(") || opening.equals("(?<")) {
      groups++;
    }
    if (opening.equals("(?<")) {
      groupNames.add("g" + groups);
      opening += "g" + groups + ">";
    }
    Piece inside = alternatives(depth - 1);
    return new Piece(opening + inside.pattern + ")", inside.sample);
  }

  private Piece single() {
    if (dice.chance(0.5)) {
      String literal = dice.pick("a", "a", "b", "B", "-");
      return new Piece(literal, () -> literal);
    }
    List<String> single = dice.pick(SINGLES);
    return new Piece(single.get(0), () -> dice.pick(single.subList(1, single.size())));
  }
}
