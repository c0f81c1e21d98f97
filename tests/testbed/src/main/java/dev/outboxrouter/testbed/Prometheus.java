package dev.outboxrouter.testbed;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A Prometheus server that scrapes a worker and a {@code postgres_exporter} every two seconds. */
public final class Prometheus {
  private static final String NAME = "prometheus";
  private static final String SETTINGS =
      """
      global: {scrape_interval: 2s, evaluation_interval: 1s}
      rule_files: [rules.yml]
      scrape_configs:
        - {job_name: connect, static_configs: [{targets: ['%s']}]}
        - {job_name: postgres, static_configs: [{targets: ['%s']}]}
      """;

  private final String address = Ports.LOOPBACK + ":" + Ports.free();

  Prometheus(Workspace workspace, String workerAddress, Postgres postgres, String rules)
      throws IOException {
    String exporter = Ports.LOOPBACK + ":" + Ports.free();
    workspace.start(
        "postgres-exporter",
        List.of(program("prometheus-postgres-exporter"), "--web.listen-address=" + exporter),
        Map.of("DATA_SOURCE_NAME", postgres.uri()),
        "KILL");
    Path folder = workspace.folder(NAME);
    Files.writeString(folder.resolve("rules.yml"), rules);
    Files.writeString(folder.resolve("settings.yml"), SETTINGS.formatted(workerAddress, exporter));
    List<String> command =
        List.of(
            program(NAME),
            "--config.file=settings.yml",
            "--storage.tsdb.path=data",
            "--web.listen-address=" + address);
    workspace.start(NAME, command, Map.of(), "KILL").awaitReady(() -> finds("up"));
  }

  private static String program(String name) {
    return Artifacts.PROMETHEUS.resolve(name).toString();
  }

  /** Whether the query has any result now. */
  public boolean finds(String query) throws IOException {
    URI uri =
        URI.create("http://" + address + "/api/v1/query?query=" + URLEncoder.encode(query, UTF_8));
    try (InputStream body = uri.toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
      return !Json.parse(new String(body.readAllBytes(), UTF_8)).at("/data/result").isEmpty();
    }
  }

  public void await(String query) {
    Wait.until(query, () -> finds(query));
  }
}
