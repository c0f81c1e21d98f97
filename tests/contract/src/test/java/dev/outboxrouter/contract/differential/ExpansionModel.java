package dev.outboxrouter.contract.differential;

import dev.outboxrouter.contract.support.JsonNumber;
import io.debezium.config.CommonConnectorConfig.FieldNameAdjustmentMode;
import io.debezium.schema.SchemaNameAdjuster;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;

/**
 * What expansion should make of a payload, and which of its traits Debezium's router gets wrong. On
 * a payload without such traits the model is itself checked against that router.
 */
final class ExpansionModel {
  private static final BigDecimal LARGEST_SAFE_INTEGER = BigDecimal.valueOf(1L << 53);

  final Set<Difference> traits = EnumSet.noneOf(Difference.class);
  final SchemaAndValue expanded;

  private final Options options;
  private final SchemaNameAdjuster adjuster;
  private final IdentityHashMap<Field, String> keyOfField = new IdentityHashMap<>();

  ExpansionModel(Object root, Options options) {
    this.options = options;
    String mode = options.word("field.name.adjustment.mode");
    adjuster = FieldNameAdjustmentMode.parse(mode.isEmpty() ? "none" : mode).createAdjuster();
    if (root instanceof List) {
      traits.add(Difference.TOP_LEVEL_ARRAY);
    }
    Schema schema = schemaOf(List.of(root), options.payloadColumn());
    if (traits.contains(Difference.SCHEMALESS)) {
      // Maps share no fields, so keys collide only within one of them.
      traits.remove(Difference.KEY_COLLISION);
      expanded = new SchemaAndValue(null, schemaless(root));
    } else {
      expanded = new SchemaAndValue(schema, value(root, schema));
    }
  }

  /** The one schema of all values that stand at one place. */
  private Schema schemaOf(List<?> place, String name) {
    List<Object> values =
        place.stream().filter(Objects::nonNull).map(this::withNumberMode).toList();
    if (values.isEmpty()) {
      return Schema.OPTIONAL_BYTES_SCHEMA;
    }
    Object first = values.get(0);
    if (values.stream().anyMatch(value -> value.getClass() != first.getClass())) {
      traits.add(Difference.SCHEMALESS);
      return Schema.OPTIONAL_BYTES_SCHEMA;
    }
    if (first instanceof Map) {
      return struct(values, name).optional().build();
    }
    if (first instanceof List) {
      List<?> elements = values.stream().flatMap(list -> ((List<?>) list).stream()).toList();
      return SchemaBuilder.array(elementSchema(elements, name)).optional().build();
    }
    if (first instanceof JsonNumber) {
      return numberSchema(values.stream().map(JsonNumber.class::cast).toList());
    }
    return first instanceof String ? Schema.OPTIONAL_STRING_SCHEMA : Schema.OPTIONAL_BOOLEAN_SCHEMA;
  }

  private Object withNumberMode(Object value) {
    if (!(value instanceof JsonNumber number) || number.isExact()) {
      return value;
    }
    boolean rounds = options.is("table.json.payload.inexact.number.behavior", "double");
    if (!rounds || number.isInteger()) {
      traits.add(Difference.INEXACT_NUMBER);
    }
    return rounds ? number : number.text();
  }

  private Schema numberSchema(List<JsonNumber> numbers) {
    List<Schema> types = numbers.stream().map(ExpansionModel::numberType).distinct().toList();
    if (types.size() == 1) {
      return types.get(0);
    }
    traits.add(Difference.WIDENED_NUMBERS);
    if (!types.contains(Schema.OPTIONAL_FLOAT64_SCHEMA)) {
      return Schema.OPTIONAL_INT64_SCHEMA;
    }
    if (numbers.stream()
        .anyMatch(n -> n.fitsBits(64) && n.value().abs().compareTo(LARGEST_SAFE_INTEGER) > 0)) {
      traits.add(Difference.SCHEMALESS);
    }
    return Schema.OPTIONAL_FLOAT64_SCHEMA;
  }

  private static Schema numberType(JsonNumber number) {
    if (number.fitsBits(32)) {
      return Schema.OPTIONAL_INT32_SCHEMA;
    }
    return number.fitsBits(64) ? Schema.OPTIONAL_INT64_SCHEMA : Schema.OPTIONAL_FLOAT64_SCHEMA;
  }

  private Schema elementSchema(List<?> elements, String name) {
    if (elements.isEmpty()) {
      return Schema.OPTIONAL_STRING_SCHEMA;
    }
    List<?> present = elements.stream().filter(Objects::nonNull).toList();
    // Debezium takes the type from the first element that is not null.
    if (present.isEmpty()
        ? !options.is(Options.NULLS, "optional_bytes")
        : present.get(0).equals(List.of())
            && !options.is(Options.EMPTY_ARRAYS, "optional_string")) {
      traits.add(Difference.UNTYPED_ARRAY);
    }
    if (present.isEmpty() || !present.stream().allMatch(Map.class::isInstance)) {
      // Inside an array of arrays, names start again.
      noteDeepMerge(present, null);
      return schemaOf(present, null);
    }
    SchemaBuilder merged = struct(present, name);
    if (!differ(present, name)) {
      return merged.optional().build();
    }
    traits.add(Difference.FIELD_ORDER);
    if (present.size() < elements.size()) {
      traits.add(Difference.NULL_ELEMENT);
      merged.optional();
    }
    return merged.build();
  }

  private SchemaBuilder struct(List<?> objects, String name) {
    Map<String, List<Object>> places = new LinkedHashMap<>();

    objects.stream()
        .flatMap(ExpansionModel::members)
        .forEach(
            m -> places.computeIfAbsent(m.getKey(), key -> new ArrayList<>()).add(m.getValue()));
    places.values().removeIf(place -> place.stream().allMatch(this::isIgnored));
    SchemaBuilder struct = SchemaBuilder.struct().name(name);
    places.forEach(
        (key, place) -> {
          String field = fieldName(key);
          String path = name == null || name.isBlank() ? field : name + "." + field;
          noteMember(key, field, place);
          noteDeepMerge(place.stream().filter(v -> v != null && !isIgnored(v)).toList(), path);
          Schema schema = schemaOf(place, path);
          if (field.isEmpty()) {
            traits.add(Difference.SCHEMALESS);
          } else if (struct.field(field) != null) {
            traits.add(Difference.KEY_COLLISION);
          } else {
            keyOfField.put(struct.field(field, schema).field(field), key);
          }
        });
    return struct;
  }

  /** Debezium keeps a leading digit of any script, though Avro takes only ASCII. */
  private String fieldName(String key) {
    String adjusted = adjuster.adjust(key);
    return adjusted.equals(key) ? key : adjusted.replaceFirst("^_[\\p{Nd}&&[^0-9]]", "_");
  }

  private void noteMember(String key, String field, List<Object> place) {
    if (!field.equals(key)) {
      traits.add(Difference.RENAMED_KEY);
    }
    if (options.is(Options.NULLS, "") && place.contains(null)) {
      traits.add(Difference.KEPT_NULL);
    }
    if (options.is(Options.EMPTY_ARRAYS, "") && place.contains(List.of())) {
      traits.add(Difference.KEPT_EMPTY_ARRAY);
    }
    // A kept null makes a field of bytes, which Debezium then fills with the ignored array.
    if (isIgnored(List.of())
        && place.stream().filter(Objects::nonNull).distinct().toList().equals(List.of(List.of()))) {
      traits.add(Difference.DEEP_MERGE);
    }
  }

  /** Debezium merges only the top level of an array's objects. Below, it takes one sample. */
  private void noteDeepMerge(List<?> values, String name) {
    if (values.stream().allMatch(v -> v instanceof Map || v instanceof List)
        && differ(values, name)) {
      traits.add(Difference.DEEP_MERGE);
    }
  }

  private boolean differ(List<?> values, String name) {
    return values.size() > 1
        && values.stream().map(v -> schemaOf(List.of(v), name)).distinct().count() > 1;
  }

  private boolean isIgnored(Object value) {
    return value == null
        ? options.is(Options.NULLS, "ignore")
        : value.equals(List.of()) && options.is(Options.EMPTY_ARRAYS, "ignore");
  }

  private Object value(Object json, Schema schema) {
    if (json instanceof Map<?, ?> object) {
      Struct struct = new Struct(schema);
      for (Field field : schema.fields()) {
        struct.put(field, value(object.get(keyOfField.get(field)), field.schema()));
      }
      return struct;
    }
    if (json instanceof List<?> list) {
      return list.stream().map(element -> value(element, schema.valueSchema())).toList();
    }
    if (json instanceof JsonNumber number) {
      return switch (schema.type()) {
        case INT32 -> number.value().intValue();
        case INT64 -> number.value().longValue();
        // The integer -0 is 0, as it is to Debezium.
        case FLOAT64 -> number.isInteger() ? number.value().doubleValue() : number.nearestDouble();
        default -> number.text();
      };
    }
    return json;
  }

  private Object schemaless(Object json) {
    if (json instanceof Map) {
      Map<String, Object> map = new LinkedHashMap<>();
      for (var member : members(json).filter(m -> !isIgnored(m.getValue())).toList()) {
        String field = fieldName(member.getKey());
        if (map.containsKey(field)) {
          traits.add(Difference.KEY_COLLISION);
        }
        map.put(field, schemaless(member.getValue()));
      }
      return map;
    }
    if (json instanceof List<?> list) {
      return list.stream().map(this::schemaless).toList();
    }
    return value(json, schemaOf(Collections.singletonList(json), null));
  }

  @SuppressWarnings("unchecked")
  private static Stream<Map.Entry<String, Object>> members(Object object) {
    return ((Map<String, Object>) object).entrySet().stream();
  }
}
