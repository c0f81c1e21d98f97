package dev.outboxrouter.bridge;

import io.opentelemetry.api.GlobalOpenTelemetry;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanBuilder;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.propagation.TextMapGetter;
import io.opentelemetry.context.propagation.TextMapPropagator;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.header.Headers;
import org.jspecify.annotations.Nullable;

/** Records the spans that a reply describes. Loaded only where OpenTelemetry is visible. */
final class Spans {
  private Spans() {}

  static void record(Reply reply, Pool pool, ConnectRecord<?> record, Headers headers) {
    Tracer tracer = GlobalOpenTelemetry.getTracer(pool.text(reply.next()));
    TextMapPropagator propagator = GlobalOpenTelemetry.getPropagators().getTextMapPropagator();
    Map<String, String> entries = new HashMap<>();
    for (int left = reply.next(); left > 0; left--) {
      entries.put(reply.nextText(), reply.nextText());
    }
    Context writer = propagator.extract(Context.current(), entries, new Getter());
    Span outer = start(tracer, writer, reply, pool, record);
    try {
      start(tracer, writer.with(outer), reply, pool, record).end();
      propagator.inject(
          writer.with(outer),
          headers,
          (carrier, key, value) -> headers.remove(key).addString(key, value));
    } finally {
      outer.end();
    }
  }

  private static Span start(
      Tracer tracer, Context parent, Reply reply, Pool pool, ConnectRecord<?> record) {
    SpanBuilder builder = tracer.spanBuilder(pool.text(reply.next())).setParent(parent);
    Object start = pool.column(reply.next()).read(record);
    if (start instanceof Long) {
      builder.setStartTimestamp((Long) start, TimeUnit.MILLISECONDS);
    }
    Span span = builder.startSpan();
    for (int left = reply.next(); left > 0; left--) {
      String name = pool.text(reply.next());
      Object value = pool.column(reply.next()).readOrDefault(record);
      if (value != null) {
        span.setAttribute(name, value.toString());
      }
    }
    return span;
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
