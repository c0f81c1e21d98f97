package dev.outboxrouter.monitoring;

import dev.outboxrouter.testbed.Artifacts;
import dev.outboxrouter.testbed.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/** The PromQL in the shipped alerts and dashboard. */
final class Queries {
  static final Path FOLDER = Artifacts.CONNECTOR_CONFIG.resolve("monitoring");

  private static final Pattern LABELS_AND_RANGES =
      Pattern.compile("\\{.*?}|\".*?\"|\\[.*?]|\\b(by|on) \\(.*?\\)");
  private static final Pattern NAME_OF_NO_FUNCTION = Pattern.compile("\\b[a-z]+_\\w++(?!\\()");

  private Queries() {}

  static List<String> ofAlerts() throws IOException {
    String alerts = Files.readString(FOLDER.resolve("alerts.yml"));
    return Json.of(new Load(LoadSettings.builder().build()).loadFromString(alerts))
        .findValuesAsText("expr");
  }

  /** With Grafana's range variable filled in. */
  static List<String> ofDashboard() throws IOException {
    String dashboard = Files.readString(FOLDER.resolve("dashboard.json"));
    return Json.parse(dashboard.replace("$__rate_interval", "1m")).findValuesAsText("expr");
  }

  static Stream<String> metricNames(String query) {
    String bare = LABELS_AND_RANGES.matcher(query).replaceAll(" ");
    return NAME_OF_NO_FUNCTION.matcher(bare).results().map(MatchResult::group);
  }
}
