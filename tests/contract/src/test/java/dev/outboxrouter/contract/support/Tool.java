package dev.outboxrouter.contract.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** One run of the command-line tool, as {@code make debug-cli} builds it. */
public record Tool(int status, String output) {
  /** Standard error is the output of a run that fails, after all that it printed. */
  public static Tool run(Path folder, String... arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(arguments));
    command.add(0, Routers.ROOT.resolve("target/debug/outbox-router").toString());
    Path errors = folder.resolve("errors.txt");
    var builder = new ProcessBuilder(command).directory(folder.toFile());
    // No proxy stands between the tool and a test's registry.
    builder.environment().clear();
    Process process = builder.redirectError(errors.toFile()).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    int status = process.waitFor();
    return new Tool(status, status == 0 ? output : output + Files.readString(errors));
  }
}
