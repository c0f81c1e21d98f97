package dev.outboxrouter.contract.differential;

import dev.outboxrouter.contract.support.Dice;
import dev.outboxrouter.contract.support.JsonGenerator;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.SchemaBuilder;

/** A generated connector: its options, its table, which is altered now and then, and its rows. */
final class Scenario {
  /** Patterns with their replacements. The lazy ones make a search stop short of a whole match. */
  private static final List<List<String>> ROUTINGS =
      List.of(
          List.of("(?<routedByValue>.*)", "${routedByValue}.events"),
          List.of("(.*)", "$1_events"),
          List.of("(.*?)", "app.$1"),
          List.of("Ord|Order", "x-$0-"),
          List.of("(\\w+?)(Line)?", "$2$1\\_"),
          List.of("(?!Internal)(?<n>\\w+)", "app.${n}"),
          List.of("(?i)(order|user)(.*)", "$1.$20"),
          List.of("(?s).*", "events"),
          List.of("([^.]+)\\.(.+)", "$2.$1"));

  private static final List<String> ROUTES =
      List.of(
          "Order",
          "Order",
          "User",
          "OrderLine",
          "InternalJob",
          "shop.order",
          "Sales Order",
          "",
          "Größe",
          "a$1\\",
          "two\nlines");

  private record Column(Schema schema, Function<Dice, Object> values) {}

  /** What a column is for: the types that it may have, the usual ones repeated. */
  private enum Role {
    ID("TEXT UUID_TEXT UUID_TEXT BIGINT BINARY"),
    KEY("TEXT TEXT TEXT UUID_TEXT BIGINT INTEGER BINARY DECIMAL"),
    ROUTE("TEXT ".repeat(100) + "INTEGER BIGINT VARIABLE_DECIMAL"),
    PAYLOAD("JSON JSON JSON JSON JSON JSON JSON TEXT TEXT TEXT TEXT BINARY BINARY INTEGER"),
    TIME("MILLIS MICROS NANOS ".repeat(5) + "ZONED ISO CONNECT_TIME PLAIN_MILLIS"),
    PARTITION("INTEGER ".repeat(14) + "SMALLINT BIGINT VARIABLE_DECIMAL"),
    VERSION("INTEGER ".repeat(10) + "SMALLINT BIGINT"),
    EXTRA(
        String.join(
            " ",
            List.of(ColumnType.values()).stream()
                .filter(type -> type != ColumnType.VARIABLE_DECIMAL)
                .map(Enum::name)
                .toList()));

    private final String types;

    Role(String types) {
      this.types = types;
    }
  }

  final Map<String, String> options = new TreeMap<>();

  private final Dice dice;
  private final Map<String, Role> roles = new LinkedHashMap<>();
  private final Map<String, Column> table = new LinkedHashMap<>();
  private final String tableSchemaName;
  private final JsonGenerator json;

  Scenario(Dice dice) {
    this.dice = dice;
    json = new JsonGenerator(dice, dice.pick(List.of(0.0, 0.01, 0.03, 0.1)));
    tableSchemaName =
        dice.chance(0.05) ? null : dice.pick("app.public.outbox.Value", "db.events.Value", "Value");
    List<String> placeable = new ArrayList<>();
    placeable.add(column(Role.ID, "table.field.event.id", "id", "event_id"));
    placeable.add(column(Role.KEY, "table.field.event.key", "aggregateid", "entity"));
    placeable.add(column(Role.EXTRA, "table.field.event.type", "type", "event_type"));
    column(Role.ROUTE, "route.by.field", "aggregatetype", "channel");
    column(Role.PAYLOAD, "table.field.event.payload", "payload", dice.pick("body", "event-data"));
    if (dice.chance(0.3)) {
      options.put("table.field.event.timestamp", column(Role.TIME, "createdat"));
    }
    if (dice.chance(0.3)) {
      options.put("table.field.event.schema.version", column(Role.VERSION, "version"));
    }
    placeable.add(column(Role.EXTRA, "tenant"));
    placeable.add(column(Role.EXTRA, "extra"));
    choosePlacements(placeable);
    chooseBehaviour();
    roles.keySet().forEach(this::defineColumn);
  }

  Change nextChange() {
    if (dice.chance(0.02)) {
      defineColumn(dice.pick(List.copyOf(roles.keySet())));
    }
    Map<String, SchemaAndValue> row = new LinkedHashMap<>();
    table.forEach(
        (name, column) -> {
          boolean isNull =
              column.schema.isOptional()
                  && dice.chance(roles.get(name) == Role.ROUTE ? 0.02 : 0.08);
          row.put(
              name, new SchemaAndValue(column.schema, isNull ? null : column.values.apply(dice)));
        });
    String operation =
        dice.chance(0.95)
            ? dice.pick("c", "c", "r")
            : dice.pick("u", "u", "d", "t", Change.TOMBSTONE, Change.HEARTBEAT);
    List<String> headers = List.of("__debezium.context.runId", "tenant", "id", "tenant");
    return new Change(
        operation,
        tableSchemaName,
        row,
        dice.chance(0.005)
            ? List.of(Change.OLD_KEY)
            : headers.subList(0, dice.between(0, headers.size())),
        dice.chance(0.02) ? null : 1_700_000_000_000L + dice.between(0, 999));
  }

  private String column(Role role, String option, String defaultName, String otherName) {
    if (dice.chance(0.75)) {
      return column(role, defaultName);
    }
    options.put(option, otherName);
    return column(role, otherName);
  }

  /** Returns the name for options to use. Rarely the table spells it otherwise, or lacks it. */
  private String column(Role role, String name) {
    if (dice.chance(0.004)) {
      roles.put(
          dice.pick(name.toUpperCase(Locale.ROOT), name.charAt(0) + "_" + name.substring(1)), role);
    } else if (dice.chance(0.998)) {
      roles.put(name, role);
    }
    return name;
  }

  private void defineColumn(String name) {
    Role role = roles.get(name);
    ColumnType type = ColumnType.valueOf(dice.pick(role.types.split(" ")));
    SchemaBuilder schema = type.schema();
    Function<Dice, Object> values = type::value;
    if (schema.type() == Schema.Type.STRING && role == Role.ROUTE) {
      String usual = dice.pick(ROUTES);
      values = any -> any.chance(0.75) ? usual : any.pick(ROUTES);
    } else if (schema.type() == Schema.Type.STRING && role == Role.PAYLOAD) {
      values = any -> payload();
    } else if (type == ColumnType.BIGINT && role == Role.VERSION) {
      values = any -> (long) any.between(1, 3);
    }
    if (type == ColumnType.VARIABLE_DECIMAL) {
      // A struct's value holds its schema, which must then stay as it is.
      table.put(name, new Column(schema.build(), values));
      return;
    }
    if (dice.chance(0.6)) {
      schema.optional();
    }
    if (dice.chance(0.15)) {
      schema.defaultValue(values.apply(dice));
    }
    if (dice.chance(0.1)) {
      schema.parameter("__debezium.source.column.type", type.name()).doc("A comment");
    }
    table.put(name, new Column(schema.build(), values));
  }

  private String payload() {
    if (dice.chance(0.92)) {
      return json.document();
    }
    return switch (dice.between(0, 6)) {
      case 0 -> dice.pick(" ", "\n", "\ufeff") + json.document();
      case 1 -> json.document() + dice.pick(" ", "\n", "x", "{}", ",1");
      case 2 -> json.document().substring(1);
      case 3 -> dice.pick("__debezium_unavailable_value", "{\"a-b\":1,\"a_b\":2}");
      case 4 -> dice.pick("42", "\"text\"", "null", "not json", "{'a':1}", "{\"a\":01}");
      default -> dice.pick("", " ", "\t\r\n", "\0", "\u00a0", "\u2003");
    };
  }

  private void choosePlacements(List<String> columns) {
    List<String> placements = new ArrayList<>();
    boolean envelope = dice.chance(0.3);
    if (dice.chance(0.1)) {
      columns.add("absent");
      if (dice.chance(0.7)) {
        options.put("table.field.additional.missing", spelled("ignore"));
      } else if (dice.chance(0.7)) {
        options.put("table.fields.additional.error.on.missing", "false");
      }
    }
    for (String column : columns) {
      if (dice.chance(0.35)) {
        placements.add(placement(column, "header", dice.pick("eventId", "id", "Kind", "x-y")));
      }
      if (envelope && dice.chance(0.4)) {
        placements.add(placement(column, "envelope", "the-" + column));
      }
    }
    if (dice.chance(0.2)) {
      placements.add(placement(column(Role.PARTITION, "shard"), "partition", "unused"));
    }
    if (!placements.isEmpty()) {
      placements.add(placements.remove(dice.between(0, placements.size() - 1)));
      options.put("table.fields.additional.placement", String.join(",", placements));
    }
  }

  private String placement(String column, String place, String alias) {
    return padded(column) + ":" + spelled(place) + (dice.chance(0.5) ? ":" + padded(alias) : "");
  }

  private void chooseBehaviour() {
    choose(0.75, "table.expand.json.payload", "true", "true", "true", "true", "false");
    choose(0.6, "table.json.payload.null.behavior", "ignore", "optional_bytes");
    choose(0.6, "table.json.payload.empty.array.behavior", "ignore", "optional_string");
    choose(0.3, "table.json.payload.inexact.number.behavior", "string", "double");
    choose(0.5, "field.name.adjustment.mode", "none", "avro", "avro_unicode");
    choose(0.4, "route.tombstone.on.empty.payload", "true", "true", "false");
    choose(0.4, "table.op.invalid.behavior", "warn", "error", "fatal");
    if (dice.chance(0.4)) {
      List<String> routing = dice.pick(ROUTINGS);
      options.put("route.topic.regex", padded(routing.get(0)));
      options.put("route.topic.replacement", padded(routing.get(1)));
    }
  }

  private void choose(double chance, String option, String... words) {
    if (dice.chance(chance)) {
      options.put(option, spelled(dice.pick(words)));
    }
  }

  private String spelled(String word) {
    return padded(dice.chance(0.1) ? word.toUpperCase(Locale.ROOT) : word);
  }

  private String padded(String text) {
    return dice.chance(0.1) ? " " + text + " " : text;
  }
}
