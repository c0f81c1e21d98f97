package dev.outboxrouter.testbed;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;

/** A Kafka message, with its parts as text. */
public record Message(ConsumerRecord<byte[], byte[]> raw) {
  public String topic() {
    return raw.topic();
  }

  public String key() {
    return text(raw.key());
  }

  public String value() {
    return text(raw.value());
  }

  public JsonNode json() {
    return Json.parse(value());
  }

  /** The headers in their order, but for Debezium's context, which differs from run to run. */
  public Map<String, String> headers() {
    var headers = new LinkedHashMap<String, String>();
    for (Header header : raw.headers()) {
      if (headers.containsKey(header.key())) {
        throw new IllegalStateException("The header " + header.key() + " stands twice");
      }
      headers.put(header.key(), text(header.value()));
    }
    headers.keySet().removeIf(name -> name.startsWith("__debezium.context."));
    return headers;
  }

  private static String text(byte[] bytes) {
    return bytes == null ? null : new String(bytes, UTF_8);
  }

  @Override
  public String toString() {
    return "topic    %s%nkey      %s%nheaders  %s%nvalue    %s%n"
        .formatted(topic(), key(), headers(), value());
  }
}
