package dev.outboxrouter.contract.schemas;

import dev.outboxrouter.contract.support.Dice;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.avro.Conversions.DecimalConversion;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.data.TimeConversions;
import org.apache.avro.generic.GenericData;
import org.apache.avro.util.Utf8;

/** Random Avro schemas, and payloads for them with the data that Avro's library must read back. */
final class AvroGenerator {
  /** A payload's text and its datum. */
  record Sample(String json, Object datum) {}

  /** A schema, and a maker of samples for a place in a payload. */
  record Type(Schema schema, Function<String, Sample> sampleAt) {}

  private final Dice dice;
  private final Literals literals;
  private int names;

  /** The path of the one wrong value in the last payload, or an empty string. */
  String faultPath = "";

  AvroGenerator(Dice dice) {
    this.dice = dice;
    literals = new Literals(dice);
  }

  Sample payload(Type root) {
    faultPath = "";
    return root.sampleAt.apply("$");
  }

  Type record(int depth) {
    Schema schema = Schema.createRecord(name("R"), null, dice.pick("shop", "a.b"), false);
    List<Schema.Field> fields = new ArrayList<>();
    List<Type> types = new ArrayList<>();
    // The first field is required, and so tells the records of a union apart.
    for (int count = dice.between(1, 7); types.size() < count; ) {
      boolean hasDefault = !types.isEmpty() && dice.chance(0.15);
      Type type =
          hasDefault ? whole(Schema.Type.INT, 32) : types.isEmpty() ? text() : any(depth - 1);
      var field =
          new Schema.Field(name("f"), type.schema, null, hasDefault ? dice.between(-99, 99) : null);
      field.addAlias(name("old"));
      fields.add(field);
      types.add(type);
    }
    if (dice.chance(0.2)) {
      Schema next = Schema.createUnion(Schema.create(Schema.Type.NULL), schema);
      fields.add(new Schema.Field(name("next"), next));
      types.add(
          new Type(
              next,
              path -> dice.chance(0.7) ? new Sample("null", null) : recordAt(schema, types, path)));
    }
    schema.setFields(fields);
    return new Type(schema, path -> recordAt(schema, types, path));
  }

  private Sample recordAt(Schema schema, List<Type> types, String path) {
    var datum = new GenericData.Record(schema);
    List<String> members = new ArrayList<>();
    for (Schema.Field field : schema.getFields()) {
      if ((field.hasDefaultValue() || field.schema().isNullable()) && dice.chance(0.3)) {
        datum.put(field.pos(), field.hasDefaultValue() ? field.defaultVal() : null);
        continue;
      }
      String key =
          dice.chance(0.9)
              ? field.name()
              : field.aliases().stream().findFirst().orElse(field.name());
      Sample sample = sampleOrFault(types.get(field.pos()), path + "." + key);
      datum.put(field.pos(), sample.datum);
      members.add(literals.member(key, sample.json));
    }
    return new Sample(literals.object(members), datum);
  }

  private Sample sampleOrFault(Type type, String path) {
    if (!faultPath.isEmpty() || !dice.chance(0.01)) {
      return type.sampleAt.apply(path);
    }
    faultPath = path;
    return new Sample(dice.pick("4711e400", "\"secret\\ud800\""), null);
  }

  private Type any(int depth) {
    return switch (dice.between(0, depth > 0 ? 8 : 3)) {
      case 0, 1 -> text();
      case 2 -> number();
      case 3 -> dice.chance(0.3) ? bool() : numberOrText();
      case 4 -> record(depth);
      case 5 -> array(depth);
      case 6 -> map(depth);
      default -> dice.chance(0.2) ? numbers() : union(depth);
    };
  }

  private Type union(int depth) {
    List<Type> choices =
        new ArrayList<>(
            List.of(
                bool(),
                array(depth),
                scalar(Schema.create(Schema.Type.NULL), () -> new Sample("null", null))));
    choices.addAll(dice.chance(0.7) ? List.of(text(), number()) : List.of(numberOrText()));
    choices.addAll(dice.chance(0.7) ? List.of(record(depth), record(depth)) : List.of(map(depth)));
    List<Type> branches = new ArrayList<>();
    for (int count = dice.between(1, choices.size()); branches.size() < count; ) {
      branches.add(choices.remove(dice.between(0, choices.size() - 1)));
    }
    return new Type(
        Schema.createUnion(branches.stream().map(Type::schema).toList()),
        path -> dice.pick(branches).sampleAt.apply(path));
  }

  /** A union whose branch depends on the number. */
  private Type numbers() {
    var branches = List.of(Schema.Type.INT, Schema.Type.DOUBLE, Schema.Type.LONG);
    return scalar(
        Schema.createUnion(branches.stream().map(Schema::create).toList()),
        () -> {
          long value = literals.integer(64);
          String json = literals.number(BigDecimal.valueOf(value));
          if (value == (int) value) {
            return new Sample(json, (int) value);
          }
          boolean fitsDouble =
              new BigDecimal((double) value).compareTo(BigDecimal.valueOf(value)) == 0;
          return fitsDouble ? new Sample(json, (double) value) : new Sample(json, value);
        });
  }

  private Type array(int depth) {
    Type items = any(depth - 1);
    return new Type(
        Schema.createArray(items.schema),
        path -> {
          List<Sample> samples = new ArrayList<>();
          for (int count = dice.between(0, depth == 1 && dice.chance(0.02) ? 140 : 3);
              samples.size() < count; ) {
            samples.add(sampleOrFault(items, path + "[" + samples.size() + "]"));
          }
          return new Sample(
              literals.array(samples.stream().map(Sample::json).toList()),
              samples.stream().map(Sample::datum).toList());
        });
  }

  private Type map(int depth) {
    Type values = any(depth - 1);
    return new Type(
        Schema.createMap(values.schema),
        path -> {
          Map<Utf8, Object> datum = new HashMap<>();
          List<String> members = new ArrayList<>();
          for (int count = dice.between(0, dice.chance(0.05) ? 12 : 3); members.size() < count; ) {
            String key = literals.text() + "secret" + members.size();
            Sample sample = sampleOrFault(values, path + ".*");
            datum.put(new Utf8(key), sample.datum);
            members.add(literals.member(key, sample.json));
          }
          return new Sample(literals.object(members), datum);
        });
  }

  private Type bool() {
    return scalar(
        Schema.create(Schema.Type.BOOLEAN),
        () -> dice.chance(0.5) ? new Sample("true", true) : new Sample("false", false));
  }

  private Type number() {
    return switch (dice.between(0, 3)) {
      case 0 -> whole(Schema.Type.INT, 32);
      case 1 -> whole(Schema.Type.LONG, 64);
      case 2 -> floating(Schema.Type.FLOAT, Float::valueOf);
      default -> floating(Schema.Type.DOUBLE, Double::valueOf);
    };
  }

  private Type whole(Schema.Type type, int bits) {
    return scalar(
        Schema.create(type),
        () -> {
          long value = literals.integer(bits);
          String json = literals.number(BigDecimal.valueOf(value));
          return bits == 32 ? new Sample(json, (int) value) : new Sample(json, value);
        });
  }

  private Type floating(Schema.Type type, Function<String, Object> parse) {
    return scalar(
        Schema.create(type),
        () -> {
          String json = literals.number(literals.fraction());
          return new Sample(json, parse.apply(json));
        });
  }

  /** The types that take only strings. */
  private Type text() {
    Schema symbols = Schema.createEnum(name("E"), null, "shop", List.of("A", "B", "c_1"), "A");
    Schema fixed = Schema.createFixed(name("F"), null, "shop", dice.between(0, 5));
    Function<String, byte[]> decoded = Base64.getDecoder()::decode;
    Function<Integer, String> base64 =
        length -> Base64.getEncoder().encodeToString(dice.bytes(length));
    Schema uuid = LogicalTypes.uuid().addToSchema(Schema.create(Schema.Type.STRING));
    return switch (dice.between(0, 6)) {
      case 0 ->
          string(
              symbols,
              () -> dice.pick(symbols.getEnumSymbols()),
              it -> new GenericData.EnumSymbol(symbols, it));
      case 1 ->
          string(
              fixed,
              () -> base64.apply(fixed.getFixedSize()),
              it -> new GenericData.Fixed(fixed, decoded.apply(it)));
      case 2 ->
          string(
              Schema.create(Schema.Type.BYTES),
              () -> base64.apply(dice.between(0, 80)),
              it -> ByteBuffer.wrap(decoded.apply(it)));
      case 3 -> string(uuid, () -> new UUID(dice.anyLong(), dice.anyLong()).toString(), Utf8::new);
      default -> string(Schema.create(Schema.Type.STRING), literals::text, Utf8::new);
    };
  }

  private Type numberOrText() {
    Supplier<Instant> instant =
        () -> Instant.ofEpochSecond(literals.integer(34), dice.between(0, 999_999_999));
    Function<Instant, String> iso =
        time ->
            DateTimeFormatter.ISO_OFFSET_DATE_TIME
                .format(time.atOffset(ZoneOffset.ofTotalSeconds(900 * dice.between(-48, 48))))
                .replace("T", dice.pick("T", " "));
    return switch (dice.between(0, 5)) {
      case 0 ->
          time(
              new TimeConversions.DateConversion().getRecommendedSchema(),
              () -> LocalDate.ofEpochDay(literals.integer(20)),
              LocalDate::toString,
              it -> (int) it.toEpochDay());
      case 1 ->
          time(
              new TimeConversions.TimeMicrosConversion().getRecommendedSchema(),
              () -> LocalTime.ofInstant(instant.get(), ZoneOffset.UTC),
              LocalTime::toString,
              it -> it.toNanoOfDay() / 1000);
      case 2 ->
          time(
              new TimeConversions.TimestampMillisConversion().getRecommendedSchema(),
              instant,
              iso,
              Instant::toEpochMilli);
      case 3 ->
          time(
              new TimeConversions.TimestampNanosConversion().getRecommendedSchema(),
              instant,
              iso,
              it -> it.getEpochSecond() * 1_000_000_000 + it.getNano());
      default -> decimal();
    };
  }

  private <T> Type time(
      Schema schema, Supplier<T> times, Function<T, String> text, Function<T, Object> count) {
    return scalar(
        schema,
        () -> {
          T time = times.get();
          return new Sample(
              dice.chance(0.7) ? literals.string(text.apply(time)) : count.apply(time).toString(),
              count.apply(time));
        });
  }

  private Type decimal() {
    int precision = dice.between(1, 50);
    var logical = LogicalTypes.decimal(precision, dice.between(0, precision));
    boolean isFixed = dice.chance(0.5);
    Schema schema =
        logical.addToSchema(
            isFixed
                ? Schema.createFixed(name("D"), null, "shop", 22)
                : Schema.create(Schema.Type.BYTES));
    return scalar(
        schema,
        () -> {
          var unscaled =
              new BigInteger(
                  dice.pick("", "-")
                      + dice.repeat(1, precision, () -> dice.pick("0", "1", "5", "9")));
          var value = new BigDecimal(unscaled, logical.getScale());
          var conversion = new DecimalConversion();
          String json =
              dice.chance(0.5) ? literals.number(value) : literals.string(value.toPlainString());
          return new Sample(
              json,
              isFixed
                  ? conversion.toFixed(value, schema, logical)
                  : conversion.toBytes(value, schema, logical));
        });
  }

  private Type string(Schema schema, Supplier<String> values, Function<String, Object> datum) {
    return scalar(
        schema,
        () -> {
          String value = values.get();
          return new Sample(literals.string(value), datum.apply(value));
        });
  }

  private static Type scalar(Schema schema, Supplier<Sample> samples) {
    return new Type(schema, path -> samples.get());
  }

  private String name(String prefix) {
    return prefix + names++;
  }
}
