package dev.outboxrouter.testbed;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/** Free ports on loopback. */
public final class Ports {
  public static final String LOOPBACK = "127.0.0.1";

  // Below the ephemeral range, so that no outgoing connection takes a port while its server is
  // down.
  private static final int FIRST = 15_000;
  private static final int LAST = 32_000;
  private static final Set<Integer> TRIED = new HashSet<>();

  private Ports() {}

  public static synchronized int free() {
    while (TRIED.size() < LAST - FIRST) {
      int port = ThreadLocalRandom.current().nextInt(FIRST, LAST);
      if (TRIED.add(port) && canBind(port)) {
        return port;
      }
    }
    throw new IllegalStateException("No free port on " + LOOPBACK);
  }

  private static boolean canBind(int port) {
    try {
      new ServerSocket(port, 1, InetAddress.getLoopbackAddress()).close();
      return true;
    } catch (IOException taken) {
      return false;
    }
  }
}
