package dev.outboxrouter.contract.loading;

import java.util.function.Supplier;

/** The system properties that decide which library is loaded, and from where. */
enum SystemProperty {
  FOLDER("outbox.router.tmpdir"),
  LIBRARY("outbox.router.library"),
  OS("os.name"),
  CPU("os.arch");

  final String key;

  SystemProperty(String key) {
    this.key = key;
  }

  /** Gives the property this value for as long as the action runs. */
  <T> T with(Object value, Supplier<T> action) {
    String before = System.setProperty(key, value.toString());
    try {
      return action.get();
    } finally {
      if (before == null) {
        System.clearProperty(key);
      } else {
        System.setProperty(key, before);
      }
    }
  }
}
