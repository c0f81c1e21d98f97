package dev.outboxrouter.testbed;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds a server on the PATH or in {@code .tools}, or installs it there with micromamba. */
enum Installation {
  /** MariaDB, too, installs a {@code mysqld}. */
  MYSQL("mysql", "mysqld", "Ver 8.", "mysql-server=8.4"),
  MONGODB("mongodb", "mongod", "db version v8.", "mongodb=8");

  private final String folder;
  private final String program;
  private final String inVersion;
  private final String condaPackage;

  Installation(String folder, String program, String inVersion, String condaPackage) {
    this.folder = folder;
    this.program = program;
    this.inVersion = inVersion;
    this.condaPackage = condaPackage;
  }

  Optional<Path> findOrInstall(Workspace workspace) throws IOException {
    Path prefix = Artifacts.CHECKOUT.resolve(".tools").resolve(folder);
    Path installed = prefix.resolve("bin").resolve(program);
    Optional<Path> found =
        Stream.concat(onPath(program), Stream.of(installed)).filter(this::fits).findFirst();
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
            "--root-prefix=" + prefix.resolveSibling("micromamba"),
            "--prefix=" + prefix,
            "--override-channels",
            "--channel=conda-forge",
            condaPackage));
    return Optional.of(installed);
  }

  private static Stream<Path> onPath(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .map(folder -> Path.of(folder, program).toAbsolutePath())
        .filter(Files::isExecutable);
  }

  private boolean fits(Path server) {
    try {
      Process process = new ProcessBuilder(server.toString(), "--version").start();
      return new String(process.getInputStream().readAllBytes(), UTF_8).contains(inVersion);
    } catch (IOException absent) {
      return false;
    }
  }
}
