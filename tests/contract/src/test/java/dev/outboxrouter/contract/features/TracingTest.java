package dev.outboxrouter.contract.features;

import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxrouter.contract.support.AgainstDebezium37;
import dev.outboxrouter.contract.support.Description;
import dev.outboxrouter.contract.support.PluginLoader;
import dev.outboxrouter.contract.support.Routers;
import dev.outboxrouter.contract.support.Row;
import dev.outboxrouter.contract.support.Wire;
import io.opentelemetry.api.GlobalOpenTelemetry;
import io.opentelemetry.api.baggage.propagation.W3CBaggagePropagator;
import io.opentelemetry.api.trace.SpanId;
import io.opentelemetry.api.trace.TraceId;
import io.opentelemetry.api.trace.propagation.W3CTraceContextPropagator;
import io.opentelemetry.context.propagation.ContextPropagators;
import io.opentelemetry.context.propagation.TextMapPropagator;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.testing.exporter.InMemorySpanExporter;
import io.opentelemetry.sdk.trace.IdGenerator;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.transforms.Transformation;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Tracing with and without OpenTelemetry. Debezium keeps the first global SDK that it traces with,
 * so no other test may hand its router a tracing column.
 */
class TracingTest {
  private static final String COLUMN = "tracingspancontext";
  private static final String PARENT = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01";
  private static final String CONTEXT =
      "#Thu Jul 30\ntraceparent=" + PARENT + "\ntracestate=vendor\\=7\n";

  private static final PluginLoader WITH_OPEN_TELEMETRY =
      new PluginLoader(Routers.JAR, "io.opentelemetry.");
  private static final InMemorySpanExporter SPANS = InMemorySpanExporter.create();
  private static final AtomicLong LAST_ID = new AtomicLong();

  private static final long BROKEN = -7;

  private record Traced(String message, List<String> spans) {}

  @BeforeAll
  static void installSdk() {
    var countingIds =
        new IdGenerator() {
          @Override
          public String generateSpanId() {
            if (LAST_ID.get() == BROKEN) {
              throw new IllegalStateException("The SDK is broken");
            }
            return SpanId.fromLong(LAST_ID.incrementAndGet());
          }

          @Override
          public String generateTraceId() {
            return TraceId.fromLongs(0, LAST_ID.incrementAndGet());
          }
        };
    GlobalOpenTelemetry.resetForTest();
    OpenTelemetrySdk.builder()
        .setTracerProvider(
            SdkTracerProvider.builder()
                .setIdGenerator(countingIds)
                .addSpanProcessor(SimpleSpanProcessor.create(SPANS))
                .build())
        .setPropagators(
            ContextPropagators.create(
                TextMapPropagator.composite(
                    W3CTraceContextPropagator.getInstance(), W3CBaggagePropagator.getInstance())))
        .buildAndRegisterGlobal();
  }

  @ParameterizedTest
  @CsvSource({
    "2, c, tracingspancontext, table.fields.additional.placement=type:header",
    "2, r, tracingspancontext, tracing.operation.name=outbox-read",
    "2, c, trace,              tracing.span.context.field=trace",
    "2, c, other,              tracing.with.context.field.only=false",
    "0, c, other,              tracing.with.context.field.only=true",
    "0, c, other,              tracing.operation.name=outbox-read",
    "0, d, tracingspancontext, tracing.with.context.field.only=false",
    "0, u, tracingspancontext, tracing.with.context.field.only=false"
  })
  void spansAndHeadersAreDebeziums(int spans, String operation, String column, String option) {
    assertAsDebezium(spans, Row.order().with(column, CONTEXT), operation, option);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "garbage", "traceparent=00-nonsense"})
  void aMalformedContextStartsANewTraceAsWithDebezium(String context) {
    assertAsDebezium(2, Row.order().with(COLUMN, context), "c");
  }

  @Test
  @AgainstDebezium37
  void baggageIsPassedOnAsByDebezium() {
    assertAsDebezium(2, Row.order().with(COLUMN, CONTEXT + "baggage=tenant=t7"), "c");
  }

  @Test
  void aBareTraceparentIsTheSpansParent() {
    assertThat(trace(tracingRouter(Map.of()), Row.order().with(COLUMN, PARENT).insert()))
        .isEqualTo(
            trace(
                Routers.debezium(Map.of()),
                Row.order().with(COLUMN, "traceparent=" + PARENT).insert()));
  }

  @Test
  void anEventOutlivesSpansThatThrow() {
    LAST_ID.set(BROKEN);
    try (var router = tracingRouter(Map.of())) {
      SourceRecord event = router.apply(Row.order().with(COLUMN, CONTEXT).insert());

      assertThat(Wire.headers(event, "traceparent")).containsExactly(PARENT);
    } finally {
      LAST_ID.set(0);
    }
  }

  @Test
  void withoutOpenTelemetryTheContextIsForwarded() {
    SPANS.reset();
    SourceRecord event = Routers.route(Row.order().with(COLUMN, CONTEXT).insert());

    assertThat(Wire.headers(event, "traceparent")).containsExactly(PARENT);
    assertThat(Wire.headers(event, "tracestate")).containsExactly("vendor=7");
    assertThat(SPANS.getFinishedSpanItems()).isEmpty();
  }

  @Test
  void anEmptyColumnNameTurnsForwardingOff() {
    SourceRecord event =
        Routers.route(Row.order().with(COLUMN, CONTEXT).insert(), "tracing.span.context.field=");

    assertThat(Wire.headers(event, "traceparent")).isEmpty();
  }

  @Test
  void forwardingNeverDoublesAHeader() {
    SourceRecord insert = Row.order().with(COLUMN, PARENT).insert();
    insert.headers().addString("traceparent", "set by an earlier span");
    SourceRecord placed =
        Routers.route(
            Row.order().with(COLUMN, PARENT).insert(),
            "table.fields.additional.placement=" + COLUMN + ":header:traceparent");

    assertThat(Wire.headers(Routers.route(insert), "traceparent"))
        .containsExactly("set by an earlier span");
    assertThat(Wire.headers(placed, "traceparent")).containsExactly(PARENT);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "garbage",
        "traceparent=00-nonsense\ntracestate=a=1",
        "traceparent=\\u12",
        "00-00000000000000000000000000000000-b7ad6b7169203331-01",
        "ff-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01"
      })
  void aMalformedContextIsNotForwarded(String context) {
    assertThat(Routers.route(Row.order().with(COLUMN, context).insert()).headers())
        .extracting(header -> header.key())
        .containsExactly(Row.CONTEXT_HEADER, "id");
  }

  private static void assertAsDebezium(int spans, Row row, String operation, String... options) {
    Traced ours = trace(tracingRouter(Routers.options(options)), row.change(operation));

    assertThat(ours.spans).hasSize(spans);
    assertThat(ours)
        .isEqualTo(trace(Routers.debezium(Routers.options(options)), row.change(operation)));
  }

  private static Transformation<SourceRecord> tracingRouter(Map<String, String> options) {
    return Routers.configured(WITH_OPEN_TELEMETRY.newRouter(), options);
  }

  private static Traced trace(Transformation<SourceRecord> router, SourceRecord record) {
    SPANS.reset();
    LAST_ID.set(0);
    try (router) {
      SourceRecord event = router.apply(record);
      return new Traced(
          event == null ? "dropped" : Description.EXACT.of(event),
          SPANS.getFinishedSpanItems().stream().map(TracingTest::describe).toList());
    }
  }

  private static String describe(SpanData span) {
    return List.of(
            span.getInstrumentationScopeInfo().getName(),
            span.getName(),
            span.getKind(),
            span.getSpanContext(),
            span.getParentSpanContext(),
            span.getStartEpochNanos(),
            span.getStatus(),
            new TreeMap<>(
                span.getAttributes().asMap().entrySet().stream()
                    .collect(
                        Collectors.toMap(
                            e -> e.getKey().getKey(),
                            e -> List.of(e.getKey().getType(), e.getValue())))))
        .toString();
  }
}
