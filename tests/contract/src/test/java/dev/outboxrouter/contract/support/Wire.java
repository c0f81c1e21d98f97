package dev.outboxrouter.contract.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.connect.header.Header;
import org.apache.kafka.connect.json.JsonConverter;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.storage.Converter;
import org.apache.kafka.connect.storage.SimpleHeaderConverter;

/** A record as consumers see it, after Connect's converters. */
public final class Wire {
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

  public static JsonNode json(SourceRecord record) {
    return Json.parse(jsonText(record));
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

  private static String text(Header header) {
    byte[] bytes =
        HEADERS.fromConnectHeader(Row.TOPIC, header.key(), header.schema(), header.value());
    return bytes == null ? null : new String(bytes, UTF_8);
  }
}
