package dev.outboxrouter;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.management.Attribute;
import javax.management.AttributeList;
import javax.management.AttributeNotFoundException;
import javax.management.DynamicMBean;
import javax.management.InstanceAlreadyExistsException;
import javax.management.JMException;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanInfo;
import javax.management.ObjectName;
import javax.management.ReflectionException;
import javax.management.openmbean.CompositeDataSupport;
import javax.management.openmbean.CompositeType;
import javax.management.openmbean.OpenDataException;
import javax.management.openmbean.OpenType;
import javax.management.openmbean.SimpleType;
import javax.management.openmbean.TabularData;
import javax.management.openmbean.TabularDataSupport;
import javax.management.openmbean.TabularType;
import org.jspecify.annotations.Nullable;

/**
 * Shows the core's report over JMX, which unlike Connect's plugin metrics works on every worker.
 */
final class MetricsBean implements DynamicMBean {
  private final NativeRouter router;
  private @Nullable ObjectName name;

  private MetricsBean(NativeRouter router) {
    this.router = router;
  }

  /** Routing goes on without metrics if JMX refuses them. */
  static MetricsBean register(NativeRouter router) {
    MetricsBean bean = new MetricsBean(router);
    String owner = "connector=" + quoted(router.connector) + ",task=" + quoted(router.task);
    try {
      for (int instance = 0; bean.name == null; instance++) {
        bean.claim(
            new ObjectName(
                "dev.outboxrouter:type=OutboxRouter," + owner + ",instance=" + instance));
      }
    } catch (JMException e) {
      Log.LOGGER.warn("The router's metrics cannot be registered.", e);
    }
    return bean;
  }

  void unregister() {
    try {
      if (name != null) {
        ManagementFactory.getPlatformMBeanServer().unregisterMBean(name);
      }
    } catch (JMException e) {
      Log.LOGGER.warn("The router's metrics cannot be unregistered.", e);
    }
  }

  private void claim(ObjectName wanted) throws JMException {
    try {
      name = ManagementFactory.getPlatformMBeanServer().registerMBean(this, wanted).getObjectName();
    } catch (InstanceAlreadyExistsException taken) {
      name = null;
    }
  }

  private static String quoted(String value) {
    boolean plain = value.chars().noneMatch(c -> ",=:\"*?\\\n".indexOf(c) >= 0);
    return plain ? value : ObjectName.quote(value);
  }

  @Override
  public Object getAttribute(String attribute) throws AttributeNotFoundException {
    Metric metric = report().get(attribute);
    if (metric == null) {
      throw new AttributeNotFoundException(attribute);
    }
    return metric.value();
  }

  @Override
  public AttributeList getAttributes(String[] attributes) {
    Map<String, Metric> report = report();
    AttributeList found = new AttributeList();
    for (String attribute : attributes) {
      Metric metric = report.get(attribute);
      if (metric != null) {
        found.add(new Attribute(attribute, metric.value()));
      }
    }
    return found;
  }

  @Override
  public MBeanInfo getMBeanInfo() {
    MBeanAttributeInfo[] attributes =
        report().values().stream().map(Metric::info).toArray(MBeanAttributeInfo[]::new);
    return new MBeanInfo(Log.LOGGER.getName(), "Outbox Router", attributes, null, null, null);
  }

  @Override
  public void setAttribute(Attribute attribute) throws AttributeNotFoundException {
    throw new AttributeNotFoundException("The router's metrics are read-only.");
  }

  @Override
  public AttributeList setAttributes(AttributeList attributes) {
    return new AttributeList();
  }

  @Override
  public Object invoke(String operation, Object[] arguments, String[] signature)
      throws ReflectionException {
    throw new ReflectionException(new NoSuchMethodException(operation));
  }

  private Map<String, Metric> report() {
    Map<String, Metric> metrics = new LinkedHashMap<>();
    for (Object attribute : router.metrics()) {
      Metric metric = new Metric((List<?>) attribute);
      metrics.put(metric.name, metric);
    }
    return metrics;
  }

  /** A number, or with labels a table of counts. */
  private static final class Metric {
    final String name;
    final String help;
    final String[] labels;
    final List<?> rows;

    Metric(List<?> parts) {
      name = (String) parts.get(0);
      help = (String) parts.get(1);
      labels = ((List<?>) parts.get(2)).stream().map(String.class::cast).toArray(String[]::new);
      rows = (List<?>) parts.get(3);
    }

    MBeanAttributeInfo info() {
      String type = labels.length == 0 ? "long" : TabularData.class.getName();
      return new MBeanAttributeInfo(name, type, help, true, false, false);
    }

    Object value() {
      if (labels.length == 0) {
        return ((List<?>) rows.get(0)).get(0);
      }
      List<String> names = new ArrayList<>(List.of(labels));
      names.add("count");
      String[] columns = names.toArray(String[]::new);
      OpenType<?>[] types = new OpenType<?>[columns.length];
      Arrays.fill(types, SimpleType.STRING);
      types[labels.length] = SimpleType.LONG;
      try {
        CompositeType rowType = new CompositeType(name, help, columns, columns, types);
        TabularData table = new TabularDataSupport(new TabularType(name, help, rowType, labels));
        for (Object row : rows) {
          table.put(new CompositeDataSupport(rowType, columns, ((List<?>) row).toArray()));
        }
        return table;
      } catch (OpenDataException e) {
        throw new IllegalStateException("The metric " + name + " is malformed.", e);
      }
    }
  }
}
