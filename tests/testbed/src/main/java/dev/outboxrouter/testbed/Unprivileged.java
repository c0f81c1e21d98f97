package dev.outboxrouter.testbed;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.util.List;
import java.util.stream.Stream;

/** Runs a server as {@code nobody} when the test bed runs as root, else as the user at hand. */
final class Unprivileged {
  static final boolean IS_ROOT = System.getProperty("user.name").equals("root");

  private Unprivileged() {}

  static List<String> command(List<String> command) {
    if (!IS_ROOT) {
      return command;
    }
    Stream<String> asNobody =
        Stream.of("setpriv", "--reuid=nobody", "--regid=65534", "--clear-groups");
    return Stream.concat(asNobody, command.stream()).toList();
  }

  static void handOver(Path folder) throws IOException {
    if (!IS_ROOT) {
      return;
    }
    UserPrincipal nobody =
        folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody");
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.toList()) {
        Files.setAttribute(file, "owner:owner", nobody, LinkOption.NOFOLLOW_LINKS);
      }
    }
  }
}
