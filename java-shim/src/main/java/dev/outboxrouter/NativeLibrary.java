package dev.outboxrouter;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;

/** Loads the native library, once for this class loader. */
final class NativeLibrary {
  private static final String FOLDER_PROPERTY = "outbox.router.tmpdir";
  private static final String FILE_PROPERTY = "outbox.router.library";
  private static final String OTHER_FOLDER =
      " Name a writable folder that allows execution and has 12 MB free with -D"
          + FOLDER_PROPERTY
          + "=FOLDER, or an installed library with -D"
          + FILE_PROPERTY
          + "=FILE.";
  private static final String OWN_BUILD =
      " Build the jar on such a machine with 'make jar', or name a library built there with -D"
          + FILE_PROPERTY
          + "=FILE.";
  private static final Map<String, String> ALIASES =
      Map.of("mac os x", "macos", "amd64", "x86_64", "arm64", "aarch64");

  private static boolean loaded;

  private NativeLibrary() {}

  /** A failure is not remembered, so that a task can be restarted once its cause is gone. */
  static synchronized void load() {
    String version = Jar.version();
    if (!loaded) {
      String installed = System.getProperty(FILE_PROPERTY, "");
      String platform = platformPart("os.name") + "-" + platformPart("os.arch");
      String name = System.mapLibraryName("outbox_router");
      if (!installed.isBlank()) {
        loadInstalled(Path.of(installed).toAbsolutePath());
      } else if (!loadsInPlace("native/" + platform + "/" + name)) {
        loadBundled(platform, name);
      }
      loaded = true;
    }
    String found = libraryVersion();
    if (!found.equals(version)) {
      throw new RouterFault(
          String.format(
              "Outbox Router's jar is version %s but its native library is version %s. Install the"
                  + " library from this jar, or remove -D%s, and restart the worker.",
              version, found, FILE_PROPERTY),
          null);
    }
  }

  private static String libraryVersion() {
    try {
      return Native.version();
    } catch (UnsatisfiedLinkError e) {
      return "unknown";
    }
  }

  private static void loadInstalled(Path file) {
    try {
      System.load(file.toString());
    } catch (UnsatisfiedLinkError e) {
      String cause = Files.exists(file) ? e.getMessage() : "there is no such file";
      throw new RouterFault(
          String.format(
              "Outbox Router cannot load %s, which -D%s names: %s. Name a library for this machine"
                  + " that no other copy of the plugin uses, or remove the property to use the one"
                  + " in the jar.",
              file, FILE_PROPERTY, cause),
          e);
    } catch (IllegalCallerException e) {
      throw denied(e);
    }
  }

  /**
   * The plugin archive has the jar's libraries beside it too, so that no temporary folder is
   * needed.
   */
  private static boolean loadsInPlace(String path) {
    try {
      URL jar = NativeLibrary.class.getProtectionDomain().getCodeSource().getLocation();
      System.load(Path.of(jar.toURI()).resolveSibling(path).toString());
      return true;
    } catch (URISyntaxException | RuntimeException | UnsatisfiedLinkError e) {
      // There is none, or another class loader has it. The one in the jar serves, or says why not.
      Log.LOGGER.debug("Outbox Router loads no library from beside its jar: {}", e.toString());
      return false;
    }
  }

  private static void loadBundled(String platform, String name) {
    Path folder =
        Path.of(System.getProperty(FOLDER_PROPERTY, System.getProperty("java.io.tmpdir")))
            .toAbsolutePath();
    try (InputStream bundled =
        NativeLibrary.class.getResourceAsStream("/native/" + platform + "/" + name)) {
      if (bundled == null) {
        throw new RouterFault(
            "Outbox Router's jar has no native library for " + platform + "." + OWN_BUILD, null);
      }
      // A JVM loads one path into one class loader only, so each takes a file of its own.
      Path file = Files.createTempFile(folder, "", "-" + name);
      try {
        try (OutputStream copy = Files.newOutputStream(file)) {
          bundled.transferTo(copy);
        }
        loadUnpacked(file, folder, platform);
      } finally {
        Files.deleteIfExists(file);
      }
    } catch (IOException e) {
      throw new RouterFault(
          "Outbox Router cannot unpack its native library into "
              + folder
              + ": "
              + reason(e)
              + "."
              + OTHER_FOLDER,
          e);
    }
  }

  private static void loadUnpacked(Path file, Path folder, String platform) {
    try {
      System.load(file.toString());
    } catch (UnsatisfiedLinkError e) {
      boolean noexec = file.toFile().setExecutable(true) && !Files.isExecutable(file);
      throw new RouterFault(
          noexec
              ? "Outbox Router cannot load its native library from "
                  + folder
                  + ": the folder is mounted noexec."
                  + OTHER_FOLDER
              : "Outbox Router cannot load its native library for "
                  + platform
                  + ": "
                  + e.getMessage()
                  + ". On Linux it needs glibc, not musl."
                  + OWN_BUILD,
          e);
    } catch (IllegalCallerException e) {
      throw denied(e);
    }
  }

  private static RouterFault denied(IllegalCallerException e) {
    return new RouterFault(
        "Outbox Router cannot load its native library: this JVM denies native access. Start it with"
            + " --enable-native-access=ALL-UNNAMED.",
        e);
  }

  private static String reason(IOException e) {
    if (e instanceof NoSuchFileException) {
      return "there is no such folder";
    } else if (e instanceof AccessDeniedException) {
      return "permission denied";
    }
    return String.valueOf(
        e instanceof FileSystemException ? ((FileSystemException) e).getReason() : e.getMessage());
  }

  private static String platformPart(String property) {
    String name = System.getProperty(property).toLowerCase(Locale.ROOT);
    return ALIASES.getOrDefault(name, name);
  }
}
