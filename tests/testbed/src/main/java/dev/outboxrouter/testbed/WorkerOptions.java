package dev.outboxrouter.testbed;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How a worker differs from the usual one. */
public final class WorkerOptions {
  final List<String> jvmArguments = new ArrayList<>();
  final Map<String, String> settings = new HashMap<>();
  final Map<String, Path> plugins = new HashMap<>();
  Path java = Artifacts.WORKER_JAVA;
  boolean unprivileged;

  public WorkerOptions() {
    routerJar(Artifacts.ROUTER_JAR);
    for (String connector : List.of("debezium-connector-postgres", "debezium-connector-mysql")) {
      plugin(connector, Artifacts.DEBEZIUM.resolve(connector));
    }
  }

  /** Adds system properties, agents or heap limits. */
  public WorkerOptions jvmArguments(String... arguments) {
    jvmArguments.addAll(List.of(arguments));
    return this;
  }

  /** Sets a worker property. */
  public WorkerOptions setting(String name, String value) {
    settings.put(name, value);
    return this;
  }

  /** Fills the plugin folder of this name with a copy of a file, or of a folder's content. */
  public WorkerOptions plugin(String folderName, Path source) {
    plugins.put(folderName, source);
    return this;
  }

  /** Serves the metrics of the shipped exporter rules at this address. */
  public WorkerOptions exporter(String address) {
    Path rules = Artifacts.CONNECTOR_CONFIG.resolve("monitoring/jmx-exporter.yml");
    return jvmArguments("-javaagent:%s=%s:%s".formatted(Artifacts.JMX_EXPORTER, address, rules));
  }

  /** Few workers need it, and each plugin slows their start. */
  public WorkerOptions mongoDbConnector() {
    return plugin("debezium-connector-mongodb", Artifacts.MONGODB_CONNECTOR);
  }

  public WorkerOptions routerJar(Path jar) {
    return plugin("outbox-router", jar);
  }

  public WorkerOptions java(Path executable) {
    java = executable;
    return this;
  }

  /** Runs the worker as {@code nobody} if the test bed runs as root. */
  public WorkerOptions unprivileged() {
    unprivileged = true;
    return this;
  }
}
