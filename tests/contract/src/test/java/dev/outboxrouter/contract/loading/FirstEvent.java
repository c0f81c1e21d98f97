package dev.outboxrouter.contract.loading;

import dev.outboxrouter.contract.support.PluginLoader;
import dev.outboxrouter.contract.support.Routers;
import dev.outboxrouter.contract.support.Row;
import java.util.Map;

/** Routes one event through a plugin that has not loaded its library yet. */
final class FirstEvent {
  static final String TOPIC = "outbox.event.Order";
  static final String FAULT = "dev.outboxrouter.RouterFault";

  private FirstEvent() {}

  /** The same in a JVM of its own. */
  public static void main(String[] args) {
    System.out.println(topic());
  }

  static String topic() {
    return topic(new PluginLoader(Routers.JAR));
  }

  static String topic(PluginLoader plugin) {
    try (var router = Routers.configured(plugin.newRouter(), Map.of())) {
      return router.apply(Row.order().insert()).topic();
    }
  }
}
