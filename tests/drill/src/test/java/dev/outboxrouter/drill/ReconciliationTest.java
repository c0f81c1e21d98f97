package dev.outboxrouter.drill;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An event's aggregate is the letter of its id, and a trailing {@code !} alters its payload. */
class ReconciliationTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # case                  | in Kafka       | dead letters | applied     | lost phantom duplicated late once dead | passed
          all is well             | a1 a2 b1       | x1 x2        | a1 a2 b1    | 0 0 0 0 3 2 | true
          delivered again         | a1 a2 a1 a2 b1 | x1 x2 x1     | a1 a2 b1    | 0 0 2 0 3 2 | true
          aggregates interleaved  | b1 a1 a2       | x2 x1        | b1 a1 a2    | 0 0 0 0 3 2 | true
          lost                    | a1 b1          | x1 x2        | a1 b1       | 1 0 0 0 2 2 | false
          rolled back, yet sent   | a1 a2 a9 b1    | x1 x2        | a1 a2 a9 b1 | 0 1 0 0 3 2 | false
          altered                 | a1 a2! b1      | x1 x2        | a1 a2 b1    | 1 1 0 0 3 2 | false
          out of order            | a2 a1 b1       | x1 x2        | a2 a1 b1    | 0 0 0 1 3 2 | false
          applied twice           | a1 a2 b1 b1    | x1 x2        | a1 a2 b1 b1 | 0 0 1 0 2 2 | false
          never applied           | a1 a2 b1       | x1 x2        | a1 a2       | 0 0 0 0 2 2 | false
          dead letter missing     | a1 a2 b1       | x1 x1        | a1 a2 b1    | 0 0 0 0 3 1 | false
          good row dead-lettered  | a1 a2 b1       | x1 x2 a1     | a1 a2 b1    | 0 1 0 0 3 2 | false
          """)
  void countsWhatWentWrong(
      String name, String inKafka, String dead, String applied, String counts, boolean passed) {
    Reconciliation result =
        Reconciliation.of(
            events("a1 a2 b1"), words("x1 x2"), events(inKafka), words(dead), words(applied));

    assertThat(
            List.of(
                result.lost(),
                result.phantom(),
                result.duplicated(),
                result.outOfOrder(),
                result.appliedOnce(),
                result.deadLettered()))
        .isEqualTo(words(counts).stream().map(Long::valueOf).toList());
    assertThat(result.passed()).isEqualTo(passed);
  }

  private static List<Event> events(String text) {
    return words(text).stream()
        .map(word -> new Event(word.substring(0, 2), word.substring(0, 1), word.substring(2)))
        .toList();
  }

  private static List<String> words(String text) {
    return Arrays.asList(text.split(" "));
  }
}
