package dev.outboxrouter.contract.support;

import java.lang.management.ManagementFactory;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.TabularData;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.transforms.Transformation;
import org.slf4j.MDC;

/** The MBean of one router, as a JMX client reads it. */
public record Metrics(String connector, int instance) {
  private static final MBeanServer SERVER = ManagementFactory.getPlatformMBeanServer();

  /** Configures a router in the logging context in which a worker starts a connector's task 3. */
  public Transformation<SourceRecord> startRouter(Map<String, String> options) {
    MDC.put("connector.context", "[" + connector + "|task-3] ");
    try {
      return Routers.ours(options);
    } finally {
      MDC.clear();
    }
  }

  public boolean isRegistered() throws JMException {
    return SERVER.isRegistered(name());
  }

  public long number(String attribute) throws JMException {
    return (Long) SERVER.getAttribute(name(), attribute);
  }

  /** The counts of a table, by its index columns joined with a space. */
  public Map<String, Long> table(String attribute) throws JMException {
    var table = (TabularData) SERVER.getAttribute(name(), attribute);
    Map<String, Long> counts = new HashMap<>();
    for (Object value : table.values()) {
      var row = (CompositeData) value;
      counts.put(
          table.getTabularType().getIndexNames().stream()
              .map(index -> (String) row.get(index))
              .collect(Collectors.joining(" ")),
          (Long) row.get("count"));
    }
    return counts;
  }

  private ObjectName name() throws JMException {
    String value = connector.matches("[\\w.-]+") ? connector : ObjectName.quote(connector);
    return new ObjectName(
        "dev.outboxrouter:type=OutboxRouter,connector=" + value + ",task=3,instance=" + instance);
  }
}
