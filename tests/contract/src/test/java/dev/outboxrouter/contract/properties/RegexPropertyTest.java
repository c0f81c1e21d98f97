package dev.outboxrouter.contract.properties;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.outboxrouter.contract.support.Dice;
import dev.outboxrouter.contract.support.Routers;
import dev.outboxrouter.contract.support.Row;
import dev.outboxrouter.contract.support.Wire;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.transforms.Transformation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A pattern and its replacement mean what they do to {@code java.util.regex}, or are refused. */
class RegexPropertyTest {
  private static final int PATTERNS = Integer.getInteger("property.cases", 1_500);
  private static final int VALUES = 10;

  private final Dice dice = new Dice(Dice.SEED);
  private int accepted;
  private int matches;
  private int tooComplex;

  @Test
  void wellFormedPatternsAgreeWithJava() {
    for (int i = 0; i < PATTERNS; i++) {
      var generator = new PatternGenerator(dice);
      compare(
          generator.pattern(),
          generator.replacement(),
          Stream.generate(generator::value).limit(VALUES).toList());
    }
    System.out.printf(
        "%d of %d patterns accepted, %d values matched%n", accepted, PATTERNS, matches);
    assertThat(accepted).isGreaterThan(PATTERNS * 6 / 10);
    assertThat(matches).isGreaterThan(accepted * VALUES / 4);
  }

  /** Engines part ways on nested repetitions: what they capture, and how they simplify them. */
  @Test
  void nestedRepetitionsAgreeWithJava() {
    for (int i = 0; i < PATTERNS * 2; i++) {
      // The lookahead changes no match, but calls for backtracking.
      String pattern = repetitions(2) + dice.pick("", "(?!x)");
      String groups =
          IntStream.rangeClosed(0, Pattern.compile(pattern).matcher("").groupCount())
              .mapToObj(group -> "-$" + group + "_")
              .collect(Collectors.joining());
      compare(
          pattern,
          groups,
          Stream.generate(() -> dice.repeat(1, 6, () -> dice.pick("a", "b")))
              .limit(VALUES * 2)
              .toList());
    }
    assertThat(accepted).isGreaterThan(PATTERNS / 2);
    assertThat(matches).isGreaterThan(accepted);
  }

  @Test
  void jumbledSyntaxAgreesWithJava() {
    String[] syntax =
        "a a b 1 , - & ^ $ . * + ? | ( ) [ [ ] ] { } \\ \\ Q E d (? : < {1}".split(" ");
    for (int i = 0; i < PATTERNS * 2; i++) {
      compare(
          dice.repeat(1, 7, () -> dice.pick(syntax)),
          dice.chance(0.8)
              ? "-$0_"
              : dice.repeat(1, 4, () -> dice.pick("$", "\\", "{", "}", "0", "1", "a")),
          Stream.generate(() -> dice.repeat(0, 3, () -> dice.pick(syntax))).limit(VALUES).toList());
    }
    assertThat(accepted).isGreaterThan(PATTERNS / 4);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\\ba",
        "a\\B",
        "\\Ga",
        "\\X",
        "\\R",
        "\\cJ",
        "\\p{IsGreek}",
        "(?i)\\p{Lower}",
        "(?i)(a)\\1",
        "\\1(a)",
        "(?m)a",
        "(?x)a",
        "(?u)a",
        "(?U)a",
        "(?d)a",
        "[a-z&&[^b]]",
        "(a*)*",
        "(?:a|)+",
        "(?=(a))a",
        "(?>(a))",
        "(a)++",
        "(?:(a)b)+",
        "(?:a(b)+)+",
        "(?<=a{1,2})b",
        "(?<=é)b"
      })
  void refusesWhatItCannotHonour(String pattern) {
    assertThat(Pattern.compile(pattern)).isNotNull();
    assertThatThrownBy(() -> router(pattern, "topic"))
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining("route.topic.regex");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      textBlock =
          """
          (b+a??b*) ba
          ((?:b+?){2}a+(?!x)) bbbba
          (a*b{1,2}(?:a+[ab]?(?:a+)?)+) bbabbb
          (?:a([0-9])+)+ a12a3
          """)
  void knownTrapsAgreeWithJavaOrAreRefused(String pattern, String value) {
    compare(pattern, "-$1_", List.of(value));
  }

  @Test
  void aBacktrackingPatternHasTheLowerLimit() {
    assertThat(badRowReason("(?!x).*", "a".repeat(1024))).isEmpty();
    assertThat(badRowReason("(?!x).*", "a".repeat(1025))).containsExactly("route_too_complex");
    assertThat(badRowReason("(a|aa)+b|.*", "a".repeat(16_384))).isEmpty();
  }

  @Test
  void endlessBacktrackingIsABadRow() {
    assertThat(badRowReason("(a|aa)+\\1b", "a".repeat(200))).containsExactly("route_too_complex");
  }

  private String repetitions(int depth) {
    return dice.repeat(
        1,
        dice.between(1, 3),
        () -> {
          String atom =
              depth > 0 && dice.chance(0.5)
                  ? dice.pick("(", "(?:") + repetitions(depth - 1) + ")"
                  : dice.pick("a", "b", "[ab]");
          return atom + dice.pick("", "", "", "+", "+", "+?", "*", "?", "??", "{2}", "{1,2}");
        });
  }

  private static List<String> badRowReason(String pattern, String value) {
    return Wire.headers(
        Routers.route(
            routedBy(value),
            "route.topic.regex=" + pattern,
            "route.topic.replacement=topic",
            "route.dead.letter.topic=dead"),
        "outbox.error.reason");
  }

  private void compare(String pattern, String replacement, List<String> values) {
    Transformation<SourceRecord> router;
    try {
      router = router(pattern, replacement);
    } catch (ConfigException refused) {
      return;
    }
    accepted++;
    try (router) {
      // What Java rejects here, we should have refused.
      Pattern java = Pattern.compile(pattern);
      for (String value : values) {
        Matcher matcher = java.matcher(value);
        String topic = value;
        if (matcher.matches()) {
          matches++;
          topic = matcher.replaceFirst(replacement);
        }
        try {
          assertThat(router.apply(routedBy(value)).topic())
              .as("pattern %s, replacement %s, value %s", pattern, replacement, value)
              .isEqualTo(topic);
        } catch (DataException badRow) {
          assertThat(badRow).hasMessageContaining("backtrack more than");
          assertThat(++tooComplex)
              .as("values past the backtracking limit")
              .isLessThan(2 + PATTERNS / 1000);
        }
      }
    }
  }

  private static Transformation<SourceRecord> router(String pattern, String replacement) {
    return Routers.ours("route.topic.regex=" + pattern, "route.topic.replacement=" + replacement);
  }

  private static SourceRecord routedBy(String value) {
    return Row.order().with("aggregatetype", value).insert();
  }
}
