package dev.outboxrouter.contract.loading;

import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxrouter.contract.support.Routers;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class JarContentTest {
  private static final int CLASS_VERSION_OFFSET = 6;
  private static final int JAVA_11 = 55;
  private static final String EXPECTED_FILES =
      String.join(
          "|",
          "dev/outboxrouter/(.+\\.class|(collection-)?options\\.tsv|version\\.txt)",
          "native/(linux|macos)-(x86_64|aarch64)/liboutbox_router\\.(so|dylib)",
          "META-INF/MANIFEST\\.MF",
          "META-INF/services/org\\.apache\\.kafka\\.connect\\.(transforms\\.Transformation|storage\\.Converter)",
          "META-INF/licenses/.+");

  @AutoClose private final ZipFile jar;

  JarContentTest() throws IOException {
    jar = new ZipFile(Routers.JAR.toFile());
  }

  @Test
  void holdsOnlyTheShimAndItsLibraries() {
    assertThat(jar.stream().filter(entry -> !entry.isDirectory()).map(ZipEntry::getName))
        .anyMatch(name -> name.startsWith("native/"))
        .allMatch(name -> name.matches(EXPECTED_FILES));
  }

  @Test
  void classesAreJava11Bytecode() {
    List<? extends ZipEntry> classes =
        jar.stream().filter(entry -> entry.getName().endsWith(".class")).toList();

    assertThat(classes).map(this::classVersion).containsOnly(JAVA_11);
  }

  private int classVersion(ZipEntry entry) throws IOException {
    return ByteBuffer.wrap(jar.getInputStream(entry).readAllBytes()).getShort(CLASS_VERSION_OFFSET);
  }
}
