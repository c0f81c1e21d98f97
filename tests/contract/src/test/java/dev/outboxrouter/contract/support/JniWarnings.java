package dev.outboxrouter.contract.support;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Fails the test during which {@code -Xcheck:jni} printed a warning. Applies to every test. */
public final class JniWarnings implements AfterEachCallback {
  /**
   * The JDK's own code warns when Surefire asks it for a Maven command line with many arguments.
   */
  private static final Pattern OF_THE_JDK =
      Pattern.compile(
          "WARNING: JNI local refs.*\\s+at java\\.lang\\.ProcessHandleImpl\\$Info\\.info0");

  private int charactersRead;

  @Override
  public void afterEach(ExtensionContext context) throws IOException {
    String log = Files.readString(Path.of(System.getProperty("jvm.log")), ISO_8859_1);
    String news = OF_THE_JDK.matcher(log.substring(charactersRead)).replaceAll("");
    charactersRead = log.length();
    assertThat(log).as("the JVM's arguments").contains("-Xcheck:jni");
    assertThat(news)
        .as("the JVM's output")
        .doesNotContain("in native method", "WARNING: JNI", "Warning: Calling other JNI");
  }
}
