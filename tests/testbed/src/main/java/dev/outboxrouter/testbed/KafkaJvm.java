package dev.outboxrouter.testbed;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/** The command line and the files that a broker and a worker have in common. */
final class KafkaJvm {
  static final List<String> QUICK_START = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

  private KafkaJvm() {}

  /** Everything up to the main class. Later arguments override earlier ones. */
  static List<String> command(Path java, Path folder, Path jars, List<String> jvmArguments)
      throws IOException {
    Path logging = folder.resolve("log4j2.properties");
    try (InputStream resource = KafkaJvm.class.getResourceAsStream("/server-log4j2.properties")) {
      Files.write(logging, resource.readAllBytes());
    }
    var command = new ArrayList<>(List.of(java.toString(), "-Xmx512m", "-XX:-UsePerfData"));
    command.add("-Dlog4j2.configurationFile=" + logging);
    command.add("-Djava.io.tmpdir=" + Files.createDirectories(folder.resolve("tmp")));
    command.addAll(jvmArguments);
    command.addAll(List.of("-cp", jars + "/*"));
    return command;
  }

  static String writeSettings(Path folder, Map<String, String> settings) throws IOException {
    var properties = new Properties();
    properties.putAll(settings);
    Path file = folder.resolve("settings.properties");
    try (Writer writer = Files.newBufferedWriter(file, UTF_8)) {
      properties.store(writer, null);
    }
    return file.toString();
  }
}
