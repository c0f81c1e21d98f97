package dev.outboxrouter;

import java.lang.management.ManagementFactory;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import javax.management.JMException;
import javax.management.MBeanServerDelegate;
import javax.management.MBeanServerNotification;
import javax.management.NotificationListener;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/** Lets records wait for a registry, until an answer comes or their task is stopped. */
final class RegistryWait {
  private final Semaphore answers = new Semaphore(0);
  private final String connector;
  private final String task;
  private volatile boolean isStopped;
  private volatile @Nullable Throwable fault;

  RegistryWait(String connector, String task) {
    this.connector = connector;
    this.task = task;
  }

  /** With a fault, the core did not get the answer, and would wait for it for ever. */
  void answered(@Nullable Throwable fault) {
    if (fault != null) {
      this.fault = fault;
    }
    answers.release(Math.max(1, answers.getQueueLength()));
  }

  void stop() {
    isStopped = true;
    answered(null);
  }

  /** Ends a record with an {@link Error}, since Connect might drop it on an exception. */
  void await(int millis) {
    try {
      awaitWatchingTask(millis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (JMException e) {
      fault = e;
    }
    if (fault != null) {
      throw RouterFault.bug("Outbox Router failed while it waited for the registry", fault);
    } else if (isStopped || Thread.currentThread().isInterrupted()) {
      throw new RouterFault(
          "Outbox Router was stopped while an event waited for the registry at contract.registry.url. The event is read again when the task starts.",
          null);
    }
  }

  /**
   * A worker that stops a task neither interrupts its thread nor closes its transforms from
   * another. All that shows is that it removes the task's metrics, once {@code
   * task.shutdown.graceful.timeout.ms} is over.
   */
  private void awaitWatchingTask(int millis) throws InterruptedException, JMException {
    NotificationListener watcher =
        (notice, unused) -> {
          if (notice.getType().equals(MBeanServerNotification.UNREGISTRATION_NOTIFICATION)
              && isTasksMetrics(((MBeanServerNotification) notice).getMBeanName())) {
            stop();
          }
        };
    var server = ManagementFactory.getPlatformMBeanServer();
    server.addNotificationListener(MBeanServerDelegate.DELEGATE_NAME, watcher, null, null);
    try {
      if (answers.tryAcquire(millis, TimeUnit.MILLISECONDS) && !answers.hasQueuedThreads()) {
        answers.drainPermits();
      }
    } finally {
      server.removeNotificationListener(MBeanServerDelegate.DELEGATE_NAME, watcher);
    }
  }

  /** Kafka quotes some connectors' names, by a rule that is not part of its API. */
  private boolean isTasksMetrics(ObjectName name) {
    String itsConnector = name.getKeyProperty("connector");
    return name.getDomain().equals("kafka.connect")
        && "connector-task-metrics".equals(name.getKeyProperty("type"))
        && task.equals(name.getKeyProperty("task"))
        && (connector.equals(itsConnector) || ObjectName.quote(connector).equals(itsConnector));
  }
}
