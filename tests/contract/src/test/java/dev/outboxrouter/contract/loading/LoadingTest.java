package dev.outboxrouter.contract.loading;

import static dev.outboxrouter.contract.loading.SystemProperty.CPU;
import static dev.outboxrouter.contract.loading.SystemProperty.FOLDER;
import static dev.outboxrouter.contract.loading.SystemProperty.LIBRARY;
import static dev.outboxrouter.contract.loading.SystemProperty.OS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.outboxrouter.contract.support.PluginLoader;
import dev.outboxrouter.contract.support.Routers;
import dev.outboxrouter.contract.support.Row;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When and from where the native library is loaded, and what a user is told if it cannot be. */
class LoadingTest {
  private static final String LIBRARY_FILE = System.mapLibraryName("outbox_router");
  private static final FileTime LONG_AGO = FileTime.fromMillis(0);

  private final PluginLoader plugin = new PluginLoader(Routers.JAR);
  @TempDir private Path folder;

  @Test
  void constructorAndConfigLoadNothing() throws IOException {
    Files.setLastModifiedTime(folder, LONG_AGO);

    ConfigDef options = FOLDER.with(folder, () -> plugin.newRouter().config());

    assertThat(options.names()).contains("route.by.field");
    assertThat(Files.getLastModifiedTime(folder)).isEqualTo(LONG_AGO);
  }

  @Test
  void unpacksIntoTheNamedFolderAndLeavesNothingThere() throws IOException {
    Files.setLastModifiedTime(folder, LONG_AGO);

    String topic = FOLDER.with(folder, FirstEvent::topic);

    assertThat(topic).isEqualTo(FirstEvent.TOPIC);
    assertThat(Files.getLastModifiedTime(folder)).isGreaterThan(LONG_AGO);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void twoClassLoadersRouteSideBySide() {
    try (var first = Routers.configured(plugin.newRouter(), Map.of())) {
      assertThat(FirstEvent.topic()).isEqualTo(FirstEvent.TOPIC);
      assertThat(first.apply(Row.order().insert()).topic()).isEqualTo(FirstEvent.TOPIC);
    }
  }

  @Test
  void anInstalledLibraryNeedsNoFolderAndStays() throws IOException {
    Path library = folder.resolve(LIBRARY_FILE);
    try (FileSystem jar = FileSystems.newFileSystem(Routers.JAR)) {
      String os = System.getProperty(OS.key).startsWith("Mac") ? "macos" : "linux";
      String cpu = System.getProperty(CPU.key).replace("amd64", "x86_64");
      Files.copy(jar.getPath("native", os + "-" + cpu, LIBRARY_FILE), library);
    }

    String topic =
        LIBRARY.with(library, () -> FOLDER.with(folder.resolve("missing"), FirstEvent::topic));

    assertThat(topic).isEqualTo(FirstEvent.TOPIC);
    assertThat(library).exists();
  }

  @Test
  void anUnsupportedCpuIsNamed() {
    assertFault(() -> CPU.with("s390x", FirstEvent::topic))
        .hasMessageContainingAll("no native library", "s390x", "make jar", LIBRARY.key);
  }

  @Test
  void anUnsupportedSystemIsNamed() {
    assertFault(() -> OS.with("Windows 11", FirstEvent::topic))
        .hasMessageContainingAll("no native library for windows 11", "make jar", LIBRARY.key);
  }

  @Test
  void aMissingInstalledLibraryIsNamed() {
    Path library = folder.resolve(LIBRARY_FILE);

    assertFault(() -> LIBRARY.with(library, FirstEvent::topic))
        .hasMessageContainingAll(library.toString(), "no such file", LIBRARY.key);
  }

  @Test
  void aMissingFolderIsNamedAndCanBeMendedWithoutARestart() throws IOException {
    Path missing = folder.resolve("missing");
    assertFault(() -> FOLDER.with(missing, () -> FirstEvent.topic(plugin)))
        .hasMessageContainingAll(missing.toString(), "no such folder", FOLDER.key);

    Files.createDirectory(missing);

    String topic = FOLDER.with(missing, () -> FirstEvent.topic(plugin));
    assertThat(topic).isEqualTo(FirstEvent.TOPIC);
  }

  @Test
  void validationReportsALoadFailureAsABadConfiguration() {
    Path missing = folder.resolve("missing");
    ConfigDef options = plugin.newRouter().config();

    assertThatThrownBy(
            () -> FOLDER.with(missing, () -> options.parse(Map.of("route.topic.regex", "(.+)"))))
        .isInstanceOf(ConfigException.class)
        .hasMessageContainingAll(missing.toString(), "no such folder", FOLDER.key);
  }

  @Test
  void aPanicIsAnErrorEveryTime() throws IOException {
    Path built = Routers.ROOT.resolve("target/natives/panic").resolve(LIBRARY_FILE);
    // A JVM loads one path into one class loader only, and other tests use this library too.
    Path library = Files.copy(built, folder.resolve(LIBRARY_FILE));

    try (var router =
        LIBRARY.with(library, () -> Routers.configured(plugin.newRouter(), Map.of()))) {
      for (int attempt = 0; attempt < 2; attempt++) {
        assertFault(() -> router.apply(Row.order().insert())).hasMessageContaining("panic");
      }
    }
  }

  private static AbstractThrowableAssert<?, ?> assertFault(ThrowingCallable action) {
    return assertThatThrownBy(action)
        .isInstanceOf(Error.class)
        .satisfies(fault -> assertThat(fault.getClass().getName()).isEqualTo(FirstEvent.FAULT));
  }
}
