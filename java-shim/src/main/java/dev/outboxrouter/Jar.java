package dev.outboxrouter;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** The text files that the build puts into the jar. */
final class Jar {
  private static final String VERSION = text("version.txt").strip();

  private Jar() {}

  static String version() {
    return VERSION;
  }

  static String text(String name) {
    try (InputStream file = Objects.requireNonNull(Jar.class.getResourceAsStream(name), name)) {
      return new String(file.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new RouterFault(
          "Cannot read " + name + " from the router's jar. Install the jar again.", e);
    }
  }
}
