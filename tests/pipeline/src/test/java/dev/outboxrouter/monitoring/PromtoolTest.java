package dev.outboxrouter.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxrouter.testbed.Installed;
import dev.outboxrouter.testbed.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PromtoolTest {
  private static Path promtool;

  @BeforeAll
  static void findPromtool() {
    promtool = Installed.prometheus("promtool");
  }

  @Test
  void acceptsTheAlertRules() throws Exception {
    assertThat(promtool("check", Queries.FOLDER.resolve("alerts.yml")))
        .contains(Queries.ofAlerts().size() + " rules found");
  }

  @Test
  void alertsFireWhenTheyShouldAndOnlyThen() throws Exception {
    assertThat(promtool("test", Queries.FOLDER.resolve("alerts.test.yml"))).contains("SUCCESS");
  }

  @Test
  void acceptsTheDashboardsQueries(@TempDir Path folder) throws Exception {
    List<Map<String, Object>> groups =
        Queries.ofDashboard().stream()
            .map(query -> Map.of("record", "panel_%x".formatted(query.hashCode()), "expr", query))
            .map(rule -> Map.of("name", rule.get("record"), "rules", List.of(rule)))
            .toList();
    Path rules = folder.resolve("dashboard.yml");
    Files.writeString(rules, Json.of(Map.of("groups", groups)).toString());

    assertThat(groups).isNotEmpty();
    assertThat(promtool("check", rules)).contains(groups.size() + " rules found");
  }

  private static String promtool(String verb, Path rules) throws Exception {
    Process process =
        new ProcessBuilder(promtool.toString(), verb, "rules", rules.toString())
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }
}
