package dev.outboxrouter.contract.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** The text files under {@code src/test/resources}. */
public final class Resources {
  private Resources() {}

  public static List<String> lines(String path) {
    try (InputStream file = Resources.class.getResourceAsStream("/" + path)) {
      return new String(file.readAllBytes(), UTF_8).lines().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
