package dev.outboxrouter.bench;

import java.util.List;
import java.util.Locale;

/** Draws the ratios as an SVG bar chart, with a line at Debezium's speed. */
final class RatioChart {
  private static final int LABEL_WIDTH = 210;
  private static final int LONGEST_BAR = 480;
  private static final int WIDTH = LABEL_WIDTH + LONGEST_BAR + 60;
  private static final int TITLE_HEIGHT = 40;
  private static final int ROW_HEIGHT = 20;

  private RatioChart() {}

  static String svg(List<Comparison> comparisons) {
    double pixelsPerUnit =
        LONGEST_BAR / comparisons.stream().mapToDouble(Comparison::ratio).reduce(1, Math::max);
    var bars = new StringBuilder();
    int top = TITLE_HEIGHT;
    for (Comparison comparison : comparisons) {
      bars.append(bar(comparison, top, Math.round(comparison.ratio() * pixelsPerUnit)));
      top += ROW_HEIGHT;
    }
    return String.format(
        Locale.ROOT,
        """
        <svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="12">
        <rect width="100%%" height="100%%" fill="white"/>
        <text x="10" y="22" font-size="14">Times as fast as Debezium's router (the dashed line)</text>
        %s<path d="M%d %d V%d" stroke="black" stroke-dasharray="3"/>
        </svg>
        """,
        WIDTH,
        top + 10,
        bars,
        LABEL_WIDTH + Math.round(pixelsPerUnit),
        TITLE_HEIGHT - 4,
        top);
  }

  private static String bar(Comparison comparison, int top, long length) {
    return String.format(
        Locale.ROOT,
        """
        <g transform="translate(%d %d)"><text x="-8" y="12" text-anchor="end">%s</text>\
        <rect width="%d" height="15" fill="#4c8fc7"/><text x="%d" y="12">%.1fx</text></g>
        """,
        LABEL_WIDTH,
        top,
        comparison.row().name(),
        length,
        length + 6,
        comparison.ratio());
  }
}
