package dev.outboxrouter.contract.loading;

import static dev.outboxrouter.contract.loading.SystemProperty.FOLDER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.outboxrouter.contract.support.OwnJvm;
import dev.outboxrouter.contract.support.Routers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Loads the library in a JVM whose temporary folder is a real mount that only that JVM sees. */
class UnusableFolderTest {
  private static final String MOUNT_THEN_RUN =
      """
      LC_ALL=C unshare --map-root-user --mount sh -c \
      'mount -t tmpfs -o "$1" tmpfs "$2" && shift 2 && exec "$@"' sh "$@"\
      """;

  @TempDir private Path folder;

  @BeforeEach
  void requireMounts(TestInfo test) throws IOException {
    String refusal = withMount("rw", List.of("true"));
    if (!refusal.isEmpty()) {
      String reason =
          "NOT RUN: %s %s needs Linux with user namespaces: %s"
              .formatted(getClass().getSimpleName(), test.getDisplayName(), refusal);
      assertThat(System.getenv("CI")).as(reason).isNotEqualTo("true");
      System.err.println(reason);
      abort(reason);
    }
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "size=4k, No space left on device",
    "ro, Read-only file system",
    "noexec, mounted noexec"
  })
  void givesCauseAndRemedy(String mountOptions, String cause) throws IOException {
    List<String> faults =
        firstEvent(mountOptions, Routers.JAR)
            .lines()
            .filter(line -> line.contains(FirstEvent.FAULT))
            .toList();

    assertThat(faults).singleElement().asString().contains(folder.toString(), cause, FOLDER.key);
  }

  @Test
  void thePluginArchiveNeedsNoTemporaryFolder(@TempDir Path parent) throws IOException {
    Path plugins = Files.createDirectory(parent.resolve("my plugins"));
    String script = "\"$1\" \"$2\" plugin.zip && jar --extract --file plugin.zip";
    var unpack =
        new ProcessBuilder(
            "sh", "-c", script, "sh", Routers.ROOT + "/release/archive.sh", Routers.JAR.toString());
    assertThat(unpack.directory(plugins.toFile()).start().onExit().join().exitValue()).isZero();

    assertThat(firstEvent("ro,noexec", plugins.resolve("outbox-router/outbox-router.jar")))
        .isEqualToIgnoringNewLines(FirstEvent.TOPIC);
  }

  private String firstEvent(String mountOptions, Path jar) throws IOException {
    List<String> command = OwnJvm.command("-Djava.io.tmpdir=" + folder, FirstEvent.class);
    command.set(command.indexOf("-Drouter.jar=" + Routers.JAR), "-Drouter.jar=" + jar);
    return withMount(mountOptions, command);
  }

  /** Returns all that the command printed. */
  private String withMount(String options, List<String> command) throws IOException {
    var line =
        new ArrayList<>(List.of("sh", "-c", MOUNT_THEN_RUN, "sh", options, folder.toString()));
    line.addAll(command);
    return OwnJvm.output(line);
  }
}
