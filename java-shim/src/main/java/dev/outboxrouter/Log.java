package dev.outboxrouter;

import dev.outboxrouter.Codes.LogLevel;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The one logger, under the name that users set levels for. */
final class Log {
  static final Logger LOGGER = LoggerFactory.getLogger("dev.outboxrouter.OutboxRouter");

  private Log() {}

  static void line(int level, String text) {
    if (level == LogLevel.ERROR) {
      LOGGER.error(text);
    } else if (level == LogLevel.WARN) {
      LOGGER.warn(text);
    } else {
      LOGGER.debug(text);
    }
  }
}
