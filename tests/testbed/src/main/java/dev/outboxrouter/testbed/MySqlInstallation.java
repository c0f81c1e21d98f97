package dev.outboxrouter.testbed;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds MySQL 8 on the PATH or in {@code .tools}, or installs it there with micromamba. */
final class MySqlInstallation {
  private static final Path PREFIX = Artifacts.CHECKOUT.resolve(".tools/mysql");

  private MySqlInstallation() {}

  static Optional<Path> findOrInstall(Workspace workspace) throws IOException {
    Path installed = PREFIX.resolve("bin/mysqld");
    Optional<Path> found =
        Stream.concat(onPath("mysqld"), Stream.of(installed))
            .filter(MySqlInstallation::isMySql8)
            .findFirst();
    Optional<Path> micromamba = onPath("micromamba").findFirst();
    if (found.isPresent() || micromamba.isEmpty()) {
      return found;
    }
    workspace.run(
        "micromamba",
        List.of(
            micromamba.get().toString(),
            "create",
            "--yes",
            "--root-prefix=" + PREFIX.resolveSibling("micromamba"),
            "--prefix=" + PREFIX,
            "--override-channels",
            "--channel=conda-forge",
            "mysql-server=8.4"));
    return Optional.of(installed);
  }

  private static Stream<Path> onPath(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .map(folder -> Path.of(folder, program).toAbsolutePath())
        .filter(Files::isExecutable);
  }

  /** MariaDB, too, installs a {@code mysqld}. */
  private static boolean isMySql8(Path mysqld) {
    try {
      Process process = new ProcessBuilder(mysqld.toString(), "--version").start();
      return new String(process.getInputStream().readAllBytes(), UTF_8).contains("Ver 8.");
    } catch (IOException absent) {
      return false;
    }
  }
}
