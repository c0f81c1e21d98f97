package dev.outboxrouter.contract.differential;

import dev.outboxrouter.contract.support.Dice;
import io.debezium.data.Json;
import io.debezium.data.Uuid;
import io.debezium.data.VariableScaleDecimal;
import io.debezium.time.IsoTimestamp;
import io.debezium.time.MicroTimestamp;
import io.debezium.time.NanoTimestamp;
import io.debezium.time.Timestamp;
import io.debezium.time.ZonedTimestamp;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Date;
import java.util.List;
import java.util.UUID;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;

/** The column types that Debezium's connectors emit, with values for each. */
enum ColumnType {
  TEXT,
  JSON,
  UUID_TEXT,
  BINARY,
  BOOLEAN,
  SMALLINT,
  INTEGER,
  BIGINT,
  DOUBLE,
  DECIMAL,
  VARIABLE_DECIMAL,
  TEXT_ARRAY,
  MILLIS,
  MICROS,
  NANOS,
  ZONED,
  ISO,
  CONNECT_TIME,
  PLAIN_MILLIS;

  /** What the PostgreSQL connector emits for {@code infinity} in a {@code timestamp} column. */
  static final long INFINITY = 9_223_372_036_825_200_000L;

  SchemaBuilder schema() {
    return switch (this) {
      case TEXT -> SchemaBuilder.string();
      case JSON -> Json.builder();
      case UUID_TEXT -> Uuid.builder();
      case BINARY -> SchemaBuilder.bytes();
      case BOOLEAN -> SchemaBuilder.bool();
      case SMALLINT -> SchemaBuilder.int16();
      case INTEGER -> SchemaBuilder.int32();
      case BIGINT, PLAIN_MILLIS -> SchemaBuilder.int64();
      case DOUBLE -> SchemaBuilder.float64();
      case DECIMAL -> Decimal.builder(2);
      case VARIABLE_DECIMAL -> VariableScaleDecimal.builder();
      case TEXT_ARRAY -> SchemaBuilder.array(Schema.OPTIONAL_STRING_SCHEMA);
      case MILLIS -> Timestamp.builder();
      case MICROS -> MicroTimestamp.builder();
      case NANOS -> NanoTimestamp.builder();
      case ZONED -> ZonedTimestamp.builder();
      case ISO -> IsoTimestamp.builder();
      case CONNECT_TIME -> org.apache.kafka.connect.data.Timestamp.builder();
    };
  }

  Object value(Dice dice) {
    int small = dice.chance(0.03) ? -1 : dice.between(0, 3);
    int second =
        dice.chance(0.05) ? -dice.between(1, 1 << 30) : dice.between(1 << 30, 1_700_000_000);
    long inTheNextCentury = dice.chance(0.03) ? 4_000_000_000L : 0;
    long nanos = (second + inTheNextCentury) * 1_000_000_000L + dice.between(0, 999_999_999);
    Instant time = Instant.EPOCH.plusNanos(nanos);
    return switch (this) {
      case TEXT -> dice.pick("k1", "OrderPlaced", "", " ", "Zoë 山田 😀", "say \"hi\"\n", "$1");
      case JSON -> "{\"n\": " + small + "}";
      case UUID_TEXT -> new UUID(dice.anyLong(), dice.anyLong()).toString();
      case BINARY -> {
        byte[] bytes = dice.bytes(dice.between(0, 4));
        yield dice.chance(0.7) ? ByteBuffer.wrap(bytes) : bytes;
      }
      case BOOLEAN -> dice.chance(0.5);
      case SMALLINT -> (short) small;
      case INTEGER -> small;
      case BIGINT -> dice.chance(0.05) ? 5_000_000_000L : (long) small;
      case DOUBLE -> small / 4.0;
      case DECIMAL -> BigDecimal.valueOf(second, 2);
      case VARIABLE_DECIMAL ->
          VariableScaleDecimal.fromLogical(
              VariableScaleDecimal.schema(), BigDecimal.valueOf(small));
      case TEXT_ARRAY -> List.of("x", "y").subList(0, dice.between(0, 2));
      case MILLIS, PLAIN_MILLIS -> time.toEpochMilli();
      case MICROS -> dice.chance(0.02) ? INFINITY : nanos / 1000;
      case NANOS -> nanos;
      case ZONED ->
          dice.chance(0.04)
              ? dice.pick("infinity", "-infinity")
              : DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
                  time.atOffset(ZoneOffset.of(dice.pick("Z", "+02:00", "-09:30"))));
      case ISO -> time.toString();
      case CONNECT_TIME -> Date.from(time);
    };
  }
}
