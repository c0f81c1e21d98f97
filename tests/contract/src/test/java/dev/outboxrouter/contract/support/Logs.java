package dev.outboxrouter.contract.support;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.read.ListAppender;
import java.util.List;
import org.slf4j.LoggerFactory;

/** Captures all that the router logs until closed. */
public final class Logs implements AutoCloseable {
  private final Logger logger = (Logger) LoggerFactory.getLogger("dev.outboxrouter");
  private final ListAppender<ILoggingEvent> captured = new ListAppender<>();

  public Logs() {
    captured.start();
    logger.addAppender(captured);
    logger.setLevel(Level.TRACE);
  }

  public List<String> at(Level level) {
    return captured.list.stream()
        .filter(event -> event.getLevel().equals(level))
        .map(ILoggingEvent::getFormattedMessage)
        .toList();
  }

  /** The lines of every level, each with its stack trace. */
  public List<String> all() {
    return captured.list.stream()
        .map(e -> e.getFormattedMessage() + ThrowableProxyUtil.asString(e.getThrowableProxy()))
        .toList();
  }

  @Override
  public void close() {
    logger.setLevel(null);
    logger.detachAppender(captured);
  }
}
