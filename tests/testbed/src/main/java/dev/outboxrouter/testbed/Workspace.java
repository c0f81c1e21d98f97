package dev.outboxrouter.testbed;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;

/** A temporary folder and the programs that run in it. */
final class Workspace {
  private final Path root;
  private final Path logs;
  private final Deque<Program> programs = new ArrayDeque<>();
  private boolean stopped;

  Workspace() throws IOException {
    // Outside the checkout, which an unprivileged server may be unable to enter.
    root = Files.createTempDirectory("outbox-bed-");
    Files.setPosixFilePermissions(root, PosixFilePermissions.fromString("rwx--x--x"));
    logs = Files.createDirectories(Artifacts.LOGS.resolve(root.getFileName()));
  }

  synchronized Path folder(String name) throws IOException {
    if (stopped) {
      throw new IllegalStateException("The test bed is closed");
    }
    return Files.createDirectories(root.resolve(name));
  }

  /**
   * Starts a program in the folder of this name, and appends its output to the log of this name.
   */
  synchronized Program start(
      String name, List<String> command, Map<String, String> environment, String stopSignal)
      throws IOException {
    var builder = new ProcessBuilder(command).directory(folder(name).toFile());
    builder.environment().putAll(environment);
    var program = new Program(name, builder, logs.resolve(name + ".log"), stopSignal);
    programs.push(program);
    return program;
  }

  /** Runs a program to its end, which must be a success. */
  void run(String name, List<String> command) throws IOException {
    start(name, command, Map.of(), "KILL").awaitSuccess();
  }

  /** Ends all programs, and refuses new ones. */
  synchronized void stop() {
    stopped = true;
    programs.forEach(Program::kill);
  }

  void delete() {
    try {
      if (Files.exists(root)) {
        PathUtils.deleteDirectory(root);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
