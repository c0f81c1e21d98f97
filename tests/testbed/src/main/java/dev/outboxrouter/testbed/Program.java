package dev.outboxrouter.testbed;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.awaitility.core.ConditionTimeoutException;

/** One run of a child process, with its output in a log file. */
final class Program {
  private static final int LOG_LINES_IN_FAILURES = 40;

  private final String name;
  private final Path log;
  private final String stopSignal;
  private final Process process;

  Program(String name, ProcessBuilder builder, Path log, String stopSignal) throws IOException {
    this.name = name;
    this.log = log;
    this.stopSignal = stopSignal;
    builder
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
    process = builder.start();
  }

  /** Waits until the probe stops throwing. */
  void awaitReady(Callable<?> probe) {
    try {
      Wait.until(name + " to start", () -> answers(probe));
    } catch (ConditionTimeoutException e) {
      throw failure("did not start in time");
    }
  }

  private boolean answers(Callable<?> probe) {
    if (!process.isAlive()) {
      throw failure("exited with status " + process.exitValue());
    }
    try {
      probe.call();
      return true;
    } catch (Exception notYet) {
      return false;
    }
  }

  void awaitSuccess() {
    int status = process.onExit().join().exitValue();
    if (status != 0) {
      throw failure("exited with status " + status);
    }
  }

  /** Asks for an orderly shutdown, and waits for it. */
  void terminate() {
    process.destroy();
    Wait.until(name + " to stop", () -> !process.isAlive());
  }

  /** Ends the process at once, and waits until it and its children are gone. */
  void kill() {
    if (!process.isAlive()) {
      return;
    }
    List<ProcessHandle> children = process.descendants().toList();
    try {
      // The shell's own kill, since Java sends only TERM and KILL.
      new ProcessBuilder("sh", "-c", "kill -s " + stopSignal + " " + process.pid()).start();
    } catch (IOException e) {
      process.destroyForcibly();
    }
    process.onExit().join();
    children.forEach(ProcessHandle::destroyForcibly);
  }

  long pid() {
    return process.pid();
  }

  Duration cpuTime() {
    return process.info().totalCpuDuration().orElseThrow();
  }

  String log() {
    try {
      return new String(Files.readAllBytes(log), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private IllegalStateException failure(String what) {
    List<String> lines = log().lines().toList();
    List<String> tail =
        lines.subList(Math.max(0, lines.size() - LOG_LINES_IN_FAILURES), lines.size());
    return new IllegalStateException(
        "%s %s. %s ends with:%n%s".formatted(name, what, log, String.join("\n", tail)));
  }
}
