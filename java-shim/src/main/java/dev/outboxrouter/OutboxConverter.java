package dev.outboxrouter;

import java.io.Closeable;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.internals.Topic;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.connect.components.Versioned;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.storage.Converter;
import org.jspecify.annotations.Nullable;

/**
 * The converter that is right for every key and value that the router makes. It writes text as
 * UTF-8 and bytes as they are, and hands all else to a delegate. It needs no native code.
 */
public final class OutboxConverter implements Converter, Versioned, Closeable {
  private static final String DELEGATE = "delegate.converter.type";
  private static final Map<String, String> PLAIN_JSON =
      Map.of(
          "schemas.enable",
          "false",
          "decimal.format",
          "NUMERIC",
          "replace.null.with.default",
          "false");

  private @Nullable Converter delegate;

  /** Connect makes the instances. */
  public OutboxConverter() {}

  @Override
  public void configure(Map<String, ?> options, boolean isKey) {
    AbstractConfig config = new AbstractConfig(config(), options, false);
    String name = config.getString(DELEGATE);
    Map<String, Object> ofDelegate = new HashMap<>(name.isEmpty() ? PLAIN_JSON : Map.of());
    ofDelegate.putAll(config.originalsWithPrefix(DELEGATE + "."));
    try {
      delegate =
          Utils.newInstance(
              name.isEmpty() ? "org.apache.kafka.connect.json.JsonConverter" : name,
              Converter.class);
    } catch (ClassNotFoundException | ClassCastException e) {
      throw new ConfigException(DELEGATE, name, "the worker has no converter with this class name");
    }
    delegate.configure(ofDelegate, isKey);
  }

  @Override
  public byte @Nullable [] fromConnectData(
      String topic, @Nullable Schema schema, @Nullable Object value) {
    return isOwn(value)
        ? write(value)
        : Objects.requireNonNull(delegate).fromConnectData(topic, schema, value);
  }

  @Override
  public byte @Nullable [] fromConnectData(
      String topic, Headers headers, @Nullable Schema schema, @Nullable Object value) {
    checkTopic(topic, headers);
    return isOwn(value)
        ? write(value)
        : Objects.requireNonNull(delegate).fromConnectData(topic, headers, schema, value);
  }

  /** Nothing tells text from JSON or bytes, so a message is read as the bytes that it is. */
  @Override
  public SchemaAndValue toConnectData(String topic, byte @Nullable [] value) {
    return new SchemaAndValue(Schema.OPTIONAL_BYTES_SCHEMA, value);
  }

  @Override
  public ConfigDef config() {
    String help =
        "The converter for all but text and bytes, with its options under this name. By default, JsonConverter without schemas and with decimals as numbers.";
    return new ConfigDef()
        .define(DELEGATE, ConfigDef.Type.STRING, "", ConfigDef.Importance.LOW, help);
  }

  @Override
  public String version() {
    return Jar.version();
  }

  @Override
  public void close() {
    Utils.maybeCloseQuietly(delegate, "the delegate of OutboxConverter");
  }

  /**
   * Only here is the topic final while the event's id is still at hand. The producer would refuse
   * it too, but name no event, and only after later ones have left.
   */
  private static void checkTopic(@Nullable String topic, @Nullable Headers headers) {
    try {
      if (topic != null) {
        Topic.validate(topic);
      }
    } catch (InvalidTopicException e) {
      Header id = headers == null ? null : headers.lastHeader("id");
      String event = id == null || id.value() == null ? "" : Utils.utf8(id.value());
      String subject =
          event.isEmpty()
              ? "An event, which the router's warning in the log names,"
              : "Outbox event '%.200s'";
      throw new DataException(
          String.format(subject, event.replaceAll("\\p{Cntrl}", "?"))
              + " has an illegal topic. To go on, set the router's route.dead.letter.topic and"
              + " restart the task, then insert a repaired row.",
          e);
    }
  }

  private static boolean isOwn(@Nullable Object value) {
    return value == null
        || value instanceof String
        || value instanceof byte[]
        || value instanceof ByteBuffer;
  }

  private static byte @Nullable [] write(@Nullable Object value) {
    return value == null ? null : ValueBuilder.bytes(value);
  }
}
