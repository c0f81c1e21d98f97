package dev.outboxrouter.bench;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;

/** A measured row. */
record Comparison(Row row, Cost debezium, Cost ours) {
  private static final String HEADING =
      """
      | Row | Debezium ns | Ours ns | Ratio | Debezium bytes | Our bytes | Debezium's side, where it differs |
      |---|--:|--:|--:|--:|--:|---|
      """;

  static String markdownTable(List<Comparison> comparisons) {
    return comparisons.stream().map(Comparison::markdownLine).collect(joining("", HEADING, ""));
  }

  double ratio() {
    return debezium.nanos() / ours.nanos();
  }

  private String markdownLine() {
    return String.format(
        Locale.ROOT,
        "| `%s` | %,.0f | %,.0f | %.1fx | %,.0f | %,.0f | %s |\n",
        row.name(),
        debezium.nanos(),
        ours.nanos(),
        ratio(),
        debezium.bytes(),
        ours.bytes(),
        row.note());
  }
}
