package dev.outboxrouter.contract.features;

import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxrouter.contract.support.AgainstDebezium37;
import dev.outboxrouter.contract.support.Routers;
import dev.outboxrouter.contract.support.Row;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Structured timestamps as event times. Their classes are new in 3.7, hence the reflection. */
@AgainstDebezium37
class StructuredTimeTest {
  private static final String LOCAL = "io.debezium.time.StructuredTimestamp";
  private static final String ZONED = "io.debezium.time.StructuredZonedTimestamp";

  @ParameterizedTest
  @CsvSource({
    "2026-07-30T08:45:35.263905Z,      1785401135263",
    "2026-07-30T10:45:35.263905+02:00, 1785401135263",
    "1969-12-31T23:00:00-09:30,        30600000",
    "1970-01-01T00:30:00+01:00,        " + Row.ENVELOPE_TIME
  })
  void aZonedTimeIsItsInstant(OffsetDateTime time, long expected)
      throws ReflectiveOperationException {
    assertThat(eventTime(call(ZONED, "from", OffsetDateTime.class, time))).isEqualTo(expected);
  }

  @Test
  void aLocalTimeIsInUtc() throws ReflectiveOperationException {
    LocalDateTime time = LocalDateTime.parse("2026-07-30T08:45:35.263905");

    assertThat(eventTime(call(LOCAL, "from", LocalDateTime.class, time)))
        .isEqualTo(1_785_401_135_263L);
  }

  @ParameterizedTest
  @ValueSource(strings = {LOCAL, ZONED})
  void infinityTakesTheEnvelopesTime(String type) throws ReflectiveOperationException {
    Object schema = Class.forName(type).getMethod("schema").invoke(null);

    assertThat(eventTime(call(type, "positiveInfinity", Schema.class, schema)))
        .isEqualTo(Row.ENVELOPE_TIME);
    assertThat(eventTime(call(type, "negativeInfinity", Schema.class, schema)))
        .isEqualTo(Row.ENVELOPE_TIME);
  }

  private static Struct call(String type, String factory, Class<?> parameter, Object argument)
      throws ReflectiveOperationException {
    return (Struct) Class.forName(type).getMethod(factory, parameter).invoke(null, argument);
  }

  private static long eventTime(Struct time) {
    return Routers.route(
            Row.order().with("at", time.schema(), time).insert(), "table.field.event.timestamp=at")
        .timestamp();
  }
}
