package dev.outboxrouter.contract.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.connect.header.Header;
import org.apache.kafka.connect.json.JsonConverter;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.storage.Converter;
import org.apache.kafka.connect.storage.HeaderConverter;
import org.apache.kafka.connect.storage.SimpleHeaderConverter;

/** A record as consumers see it, after Connect's converters. */
public final class Wire {
  /** Our converter, with its defaults. */
  public static final Converter OUTBOX = configured(Routers.PLUGIN.newConverter());

  private static final SimpleHeaderConverter HEADERS = new SimpleHeaderConverter();
  private static final Converter JSON = configured(new JsonConverter(), "schemas.enable=false");

  private Wire() {}

  /** Configures a value converter with options written as {@code name=value}. */
  public static Converter configured(Converter converter, String... options) {
    Map<String, String> byName = Routers.options(options);
    converter.configure(byName, false);
    return converter;
  }

  /** The value through {@code JsonConverter} without schemas. */
  public static String jsonText(SourceRecord record) {
    byte[] bytes = JSON.fromConnectData(record.topic(), record.valueSchema(), record.value());
    return bytes == null ? "null" : new String(bytes, UTF_8);
  }

  public static JsonNode keyJson(SourceRecord record) {
    return json(
        record.newRecord(record.topic(), null, null, null, record.keySchema(), record.key(), null));
  }

  public static JsonNode json(SourceRecord record) {
    return Json.parse(jsonText(record));
  }

  /** The value that {@code JsonConverter} writes with schemas on. */
  public static JsonNode jsonBesideItsSchema(SourceRecord record) {
    Converter withSchemas = configured(new JsonConverter(), "schemas.enable=true");
    return Json.parse(new String(consumed(record, withSchemas).value(), UTF_8)).get("payload");
  }

  /** The content of either of Connect's two forms of a binary value. */
  public static byte[] bytes(Object value) {
    return value instanceof ByteBuffer buffer ? Utils.toArray(buffer) : (byte[]) value;
  }

  /** The text of every header with this name. */
  public static List<String> headers(SourceRecord record, String name) {
    List<String> texts = new ArrayList<>();
    record.headers().allWithName(name).forEachRemaining(header -> texts.add(text(header)));
    return texts;
  }

  /** The record as a consumer polls it, from a worker with these converters. */
  public static ConsumerRecord<String, byte[]> consumed(
      SourceRecord record, Converter values, HeaderConverter headers) {
    String topic = record.topic();
    var sent = new RecordHeaders();
    for (Header header : record.headers()) {
      sent.add(
          header.key(),
          headers.fromConnectHeader(topic, header.key(), header.schema(), header.value()));
    }
    byte[] value = values.fromConnectData(topic, sent, record.valueSchema(), record.value());
    var consumed = new ConsumerRecord<>(topic, 0, 0, String.valueOf(record.key()), value);
    sent.forEach(consumed.headers()::add);
    return consumed;
  }

  public static ConsumerRecord<String, byte[]> consumed(SourceRecord record, Converter values) {
    return consumed(record, values, HEADERS);
  }

  private static String text(Header header) {
    byte[] bytes =
        HEADERS.fromConnectHeader(Row.TOPIC, header.key(), header.schema(), header.value());
    return bytes == null ? null : new String(bytes, UTF_8);
  }
}
