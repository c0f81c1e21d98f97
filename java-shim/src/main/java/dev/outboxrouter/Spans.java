package dev.outboxrouter;

import io.opentelemetry.api.GlobalOpenTelemetry;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanBuilder;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.propagation.TextMapGetter;
import io.opentelemetry.context.propagation.TextMapPropagator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.jspecify.annotations.Nullable;

/** The two spans that a reply describes. Loaded only where OpenTelemetry is visible. */
final class Spans {
  private static volatile boolean hasWarned;

  private final String tracer;
  private final Map<String, String> writersContext = new HashMap<>();
  private final Description outer;
  private final Description inner;

  /** Reads all of its part of the reply, whatever OpenTelemetry does later. */
  Spans(Reply reply, DefinedObjects objects, RecordReader reader, ConnectRecord<?> record) {
    tracer = reply.nextText();
    for (int left = reply.next(); left > 0; left--) {
      writersContext.put(reply.nextText(), reply.nextText());
    }
    outer = new Description(reply, objects, reader, record);
    inner = new Description(reply, objects, reader, record);
  }

  /** Returns the headers that carry the outer span. An event matters more than its spans. */
  Map<String, String> record() {
    Map<String, String> headers = new LinkedHashMap<>();
    try {
      TextMapPropagator propagator = GlobalOpenTelemetry.getPropagators().getTextMapPropagator();
      Context writer = propagator.extract(Context.current(), writersContext, new Getter());
      Span span = outer.start(tracer, writer);
      try {
        inner.start(tracer, writer.with(span)).end();
        propagator.inject(
            writer.with(span), headers, (unused, key, value) -> headers.put(key, value));
      } finally {
        span.end();
      }
    } catch (RuntimeException e) {
      if (!hasWarned) {
        hasWarned = true;
        Log.LOGGER.warn("OpenTelemetry failed. Events go on without their spans when it does.", e);
      }
    }
    return headers;
  }

  private static final class Description {
    private final String name;
    private final @Nullable Object startMillis;
    private final Map<String, String> attributes = new LinkedHashMap<>();

    Description(Reply reply, DefinedObjects objects, RecordReader reader, ConnectRecord<?> record) {
      name = objects.nextName();
      startMillis = reader.nextPath(reply).read(record);
      for (int left = reply.next(); left > 0; left--) {
        String attribute = objects.nextName();
        Object value = reader.nextPath(reply).read(record);
        if (value != null) {
          attributes.put(attribute, value.toString());
        }
      }
    }

    Span start(String tracer, Context parent) {
      SpanBuilder builder =
          GlobalOpenTelemetry.getTracer(tracer).spanBuilder(name).setParent(parent);
      if (startMillis instanceof Long) {
        builder.setStartTimestamp((Long) startMillis, TimeUnit.MILLISECONDS);
      }
      Span span = builder.startSpan();
      attributes.forEach(span::setAttribute);
      return span;
    }
  }

  private static final class Getter implements TextMapGetter<Map<String, String>> {
    @Override
    public Iterable<String> keys(Map<String, String> entries) {
      return entries.keySet();
    }

    @Override
    public @Nullable String get(@Nullable Map<String, String> entries, String key) {
      return entries == null ? null : entries.get(key);
    }
  }
}
