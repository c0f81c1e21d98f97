package dev.outboxrouter.testbed;

import static java.util.Map.entry;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;

/**
 * A distributed Connect worker that is a cluster of its own. Its class path holds Kafka alone, and
 * each plugin has its own folder, since a flat class path would hide class-loader faults.
 */
public final class Worker implements AutoCloseable {
  private final Workspace workspace;
  private final String name;
  private final Path folder;
  private final Map<String, String> environment;
  private final String url = "http://" + Ports.LOOPBACK + ":" + Ports.free();
  private final ConnectApi api = new ConnectApi(url);
  private final List<String> command;
  private Program server;

  Worker(
      Workspace workspace,
      String name,
      Broker broker,
      Map<String, String> environment,
      List<String> usualJvmArguments,
      WorkerOptions options)
      throws IOException {
    this.workspace = workspace;
    this.name = name;
    this.environment = environment;
    folder = workspace.folder(name);
    for (Map.Entry<String, Path> plugin : options.plugins.entrySet()) {
      copy(plugin.getValue(), folder.resolve("plugins").resolve(plugin.getKey()));
    }
    Path jars =
        options.unprivileged ? copy(Artifacts.KAFKA, folder.resolve("libs")) : Artifacts.KAFKA;
    var jvmArguments = new ArrayList<>(usualJvmArguments);
    jvmArguments.addAll(options.jvmArguments);
    var settings = new HashMap<>(usualSettings(broker));
    settings.putAll(options.settings);

    var java = new ArrayList<>(KafkaJvm.command(options.java, folder, jars, jvmArguments));
    java.add("org.apache.kafka.connect.cli.ConnectDistributed");
    java.add(KafkaJvm.writeSettings(folder, settings));
    if (options.unprivileged) {
      Unprivileged.handOver(folder);
    }
    command = options.unprivileged ? Unprivileged.command(java) : java;
    start();
  }

  private static Path copy(Path source, Path folder) throws IOException {
    Files.createDirectories(folder);
    if (Files.isDirectory(source)) {
      PathUtils.copyDirectory(source, folder);
    } else {
      PathUtils.copyFileToDirectory(source, folder);
    }
    return folder;
  }

  private Map<String, String> usualSettings(Broker broker) {
    return Map.ofEntries(
        entry("bootstrap.servers", broker.address()),
        entry("listeners", url),
        entry("group.id", name),
        entry("plugin.path", folder.resolve("plugins").toString()),
        entry("plugin.discovery", "service_load"),
        entry("key.converter", "org.apache.kafka.connect.storage.StringConverter"),
        entry("value.converter", "org.apache.kafka.connect.json.JsonConverter"),
        entry("value.converter.schemas.enable", "false"),
        entry("config.providers", "env"),
        entry(
            "config.providers.env.class",
            "org.apache.kafka.common.config.provider.EnvVarConfigProvider"),
        entry("config.providers.env.param.allowlist.pattern", "OUTBOX_.*"),
        entry("config.storage.topic", name + "-configs"),
        entry("config.storage.replication.factor", "1"),
        entry("offset.storage.topic", name + "-offsets"),
        entry("offset.storage.replication.factor", "1"),
        entry("offset.storage.partitions", "1"),
        entry("status.storage.topic", name + "-statuses"),
        entry("status.storage.replication.factor", "1"),
        entry("status.storage.partitions", "1"),
        entry("offset.flush.interval.ms", "500"),
        // A killed worker's tasks go to its successor in seconds, not after five minutes.
        entry("scheduled.rebalance.max.delay.ms", "0"),
        entry("session.timeout.ms", "6000"),
        entry("heartbeat.interval.ms", "1000"));
  }

  /** Starts the worker after {@link #kill}, with the same port, connectors and offsets. */
  public void start() throws IOException {
    server = workspace.start(name, command, environment, "KILL");
    server.awaitReady(() -> api.get("/health"));
  }

  /** Sends SIGKILL. */
  public void kill() {
    server.kill();
  }

  public ConnectApi api() {
    return api;
  }

  /** Holds {@code plugins}, and {@code tmp}, which is the worker's {@code java.io.tmpdir}. */
  public Path folder() {
    return folder;
  }

  public long pid() {
    return server.pid();
  }

  public Duration cpuTime() {
    return server.cpuTime();
  }

  /** All that the worker has printed: warnings and errors, and the router's information. */
  public String log() {
    return server.log();
  }

  @Override
  public void close() {
    kill();
  }
}
