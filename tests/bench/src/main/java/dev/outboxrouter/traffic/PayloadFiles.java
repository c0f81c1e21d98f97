package dev.outboxrouter.traffic;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes each kind of payload into the given folder, one payload a line, for other tools. */
public final class PayloadFiles {
  private PayloadFiles() {}

  public static void main(String[] args) throws IOException {
    Path folder = Files.createDirectories(Path.of(args[0]));
    for (Payloads kind : Payloads.values()) {
      System.out.println(Files.write(folder.resolve(kind.label() + ".jsonl"), kind.generate()));
    }
  }
}
