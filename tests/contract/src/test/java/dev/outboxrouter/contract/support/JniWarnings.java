package dev.outboxrouter.contract.support;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Fails the test during which {@code -Xcheck:jni} printed a warning. Applies to every test. */
public final class JniWarnings implements AfterEachCallback {
  private int charactersRead;

  @Override
  public void afterEach(ExtensionContext context) throws IOException {
    String log = Files.readString(Path.of(System.getProperty("jvm.log")), ISO_8859_1);
    String news = log.substring(charactersRead);
    charactersRead = log.length();
    assertThat(log).as("the JVM's arguments").contains("-Xcheck:jni");
    assertThat(news)
        .as("the JVM's output")
        .doesNotContain("in native method", "WARNING: JNI", "Warning: Calling other JNI");
  }
}
