package dev.outboxrouter.contract.schemas;

import com.google.protobuf.Any;
import com.google.protobuf.DescriptorProtos.DescriptorProto;
import com.google.protobuf.DescriptorProtos.FieldDescriptorProto;
import com.google.protobuf.DescriptorProtos.FieldDescriptorProto.Label;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.Duration;
import com.google.protobuf.FieldMask;
import com.google.protobuf.Int64Value;
import com.google.protobuf.Struct;
import com.google.protobuf.Timestamp;
import dev.outboxrouter.contract.support.Dice;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A random {@code .proto} file, as text and as descriptors, and payloads of which some are wrong.
 *
 * <p>No payload is of the kinds that {@code JsonFormat} takes although the conformance suite
 * forbids them: a number for a string, a string for a boolean, and an array of one for its element.
 */
final class ProtobufGenerator {
  private static final int MESSAGES = 3;
  private static final List<String> KEYS =
      List.of(
          "string",
          "bool",
          "int32",
          "int64",
          "uint32",
          "uint64",
          "sint32",
          "sint64",
          "fixed32",
          "fixed64",
          "sfixed32",
          "sfixed64");
  private static final List<String> WELL_KNOWN =
      List.of(
          "Timestamp",
          "Duration",
          "FieldMask",
          "Struct",
          "Value",
          "Any",
          "UInt64Value",
          "StringValue",
          "DoubleValue");
  private static final FileDescriptor[] IMPORTS =
      Stream.of(
              Any.getDescriptor(),
              Duration.getDescriptor(),
              FieldMask.getDescriptor(),
              Struct.getDescriptor(),
              Timestamp.getDescriptor(),
              Int64Value.getDescriptor())
          .map(Descriptor::getFile)
          .toArray(FileDescriptor[]::new);

  private final Dice dice;
  private final Literals literals;
  private final boolean isProto3;
  final StringBuilder text = new StringBuilder();
  final FileDescriptor file;

  ProtobufGenerator(Dice dice) throws DescriptorValidationException {
    this.dice = dice;
    literals = new Literals(dice);
    isProto3 = dice.chance(0.75);
    var proto =
        FileDescriptorProto.newBuilder()
            .setName("shop.proto")
            .setSyntax(isProto3 ? "proto3" : "proto2");
    text.append("syntax = \"").append(proto.getSyntax()).append("\";\n");
    for (FileDescriptor imported : IMPORTS) {
      proto.addDependency(imported.getName());
      text.append("import \"").append(imported.getName()).append("\";\n");
    }
    var states = proto.addEnumTypeBuilder().setName("State");
    states.addValueBuilder().setName("NEW").setNumber(0);
    states.addValueBuilder().setName("LOST").setNumber(-2);
    text.append("enum State { NEW = 0; LOST = -2; }\n");
    for (int number = 0; number < MESSAGES; number++) {
      declare(proto.addMessageTypeBuilder().setName("M" + number));
    }
    file = FileDescriptor.buildFrom(proto.build(), IMPORTS);
  }

  private void declare(DescriptorProto.Builder message) {
    text.append("message ").append(message.getName()).append(" {\n  oneof choice {\n");
    message.addOneofDeclBuilder().setName("choice");
    for (int count = 0; count < 2; count++) {
      field(message, "", anyType()).setOneofIndex(0);
    }
    text.append("  }\n");
    for (int count = dice.between(1, 8); count > 0; count--) {
      String type = anyType();
      switch (dice.between(0, 5)) {
        case 0 -> field(message, "repeated ", type).setLabel(Label.LABEL_REPEATED);
        case 1 -> map(message, type);
        case 2 -> {
          if (isProto3) {
            field(message, "optional ", type)
                .setProto3Optional(true)
                .setOneofIndex(message.getOneofDeclCount());
            message.addOneofDeclBuilder().setName("_" + count);
          } else {
            field(message, "required ", dice.pick(KEYS)).setLabel(Label.LABEL_REQUIRED);
          }
        }
        default -> field(message, isProto3 ? "" : "optional ", type);
      }
    }
    text.append("}\n");
  }

  private String anyType() {
    return switch (dice.between(0, 5)) {
      case 0 -> ".M" + dice.between(0, MESSAGES - 1);
      case 1 -> ".google.protobuf." + dice.pick(WELL_KNOWN);
      case 2, 3 -> dice.pick("string", "bytes", "float", "double", ".State");
      default -> dice.pick(KEYS);
    };
  }

  private void map(DescriptorProto.Builder message, String values) {
    String keys = dice.pick(KEYS);
    var entry =
        message.addNestedTypeBuilder().setName("MyField" + message.getFieldCount() + "Entry");
    entry.getOptionsBuilder().setMapEntry(true);
    typed(entry.addFieldBuilder().setName("key").setNumber(1), keys);
    typed(entry.addFieldBuilder().setName("value").setNumber(2), values);
    var field = declared(message, "map<" + keys + ", " + values + ">");
    typed(field, "." + message.getName() + "." + entry.getName()).setLabel(Label.LABEL_REPEATED);
  }

  private FieldDescriptorProto.Builder field(
      DescriptorProto.Builder message, String label, String type) {
    return typed(declared(message, label + type), type);
  }

  private FieldDescriptorProto.Builder declared(
      DescriptorProto.Builder message, String labelAndType) {
    int position = message.getFieldCount();
    int number = position + dice.pick(List.of(1, 100, 100_000));
    text.append("  ")
        .append(labelAndType)
        .append(" my_field")
        .append(position)
        .append(" = ")
        .append(number)
        .append(";\n");
    return message.addFieldBuilder().setName("my_field" + position).setNumber(number);
  }

  private static FieldDescriptorProto.Builder typed(
      FieldDescriptorProto.Builder field, String type) {
    field.setLabel(Label.LABEL_OPTIONAL);
    if (type.startsWith(".")) {
      return field
          .setTypeName(type)
          .setType(
              type.equals(".State")
                  ? FieldDescriptorProto.Type.TYPE_ENUM
                  : FieldDescriptorProto.Type.TYPE_MESSAGE);
    }
    return field.setType(
        FieldDescriptorProto.Type.valueOf("TYPE_" + type.toUpperCase(Locale.ROOT)));
  }

  String payload() {
    return literals.object(members(file.findMessageTypeByName("M0"), 3));
  }

  private List<String> members(Descriptor message, int depth) {
    List<String> members = new ArrayList<>();
    for (FieldDescriptor field : message.getFields()) {
      double chance =
          field.isRequired() ? 0.99 : depth <= 0 ? 0 : field.getIndex() < 2 ? 0.15 : 0.6;
      if (dice.chance(chance)) {
        String key = dice.pick(field.getName(), field.getJsonName());
        members.add(literals.member(key, dice.chance(0.02) ? "null" : field(field, depth - 1)));
      }
    }
    if (dice.chance(0.01)) {
      members.add(literals.member("unknown", "1"));
    }
    return members;
  }

  private String field(FieldDescriptor field, int depth) {
    if (field.isMapField()) {
      List<FieldDescriptor> entry = field.getMessageType().getFields();
      Supplier<String> key =
          () ->
              switch (entry.get(0).getJavaType()) {
                case STRING -> literals.text();
                case BOOLEAN -> dice.pick("true", "false");
                default -> integer(entry.get(0)).toString();
              };
      return literals.object(
          some(key).stream()
              .distinct()
              .map(it -> literals.member(it, value(entry.get(1), depth)))
              .toList());
    }
    return field.isRepeated()
        ? literals.array(some(() -> value(field, depth)))
        : value(field, depth);
  }

  private List<String> some(Supplier<String> each) {
    return Stream.generate(each).limit(dice.between(0, 3)).toList();
  }

  private String value(FieldDescriptor field, int depth) {
    if (dice.chance(0.01)) {
      boolean isString =
          field.getJavaType() == FieldDescriptor.JavaType.STRING
              || field.getJavaType() == FieldDescriptor.JavaType.MESSAGE
              || field.getJavaType() == FieldDescriptor.JavaType.BYTE_STRING;
      return isString
          ? dice.pick("[1,2]", "{\"x\":1}", "null")
          : dice.pick("{}", "\"x\"", "\"\"", "1.5", "7", "1e39", "1e309", "null");
    }
    return switch (field.getJavaType()) {
      case INT, LONG -> numeral(literals.number(integer(field)));
      case FLOAT, DOUBLE ->
          dice.chance(0.1)
              ? literals.string(dice.pick("NaN", "Infinity", "-Infinity"))
              : numeral(
                  literals.number(BigDecimal.valueOf(literals.integer(24), dice.between(-15, 20))));
      case BOOLEAN -> dice.pick("true", "false");
      case STRING -> literals.string(literals.text());
      case BYTE_STRING ->
          literals.string(
              dice.pick(List.of(Base64.getEncoder(), Base64.getUrlEncoder().withoutPadding()))
                  .encodeToString(dice.bytes(dice.between(0, 9))));
      case ENUM -> dice.pick("\"NEW\"", "\"LOST\"", "0", "-2");
      case MESSAGE -> message(field.getMessageType(), depth);
    };
  }

  /** Within the field's range, or now and then one past it. */
  private BigDecimal integer(FieldDescriptor field) {
    int bits = field.getJavaType() == FieldDescriptor.JavaType.INT ? 32 : 64;
    var value = BigDecimal.valueOf(literals.integer(bits));
    boolean isUnsigned = field.getType().name().matches("(UINT|FIXED).*");
    var inRange =
        isUnsigned && value.signum() < 0 ? value.add(BigDecimal.valueOf(2).pow(bits)) : value;
    return inRange.add(BigDecimal.valueOf(dice.chance(0.05) ? dice.between(-1, 1) : 0));
  }

  private String numeral(String number) {
    return dice.chance(0.3) ? literals.string(number) : number;
  }

  private String message(Descriptor message, int depth) {
    return switch (message.getName()) {
      case "Timestamp" ->
          literals.string(
              DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
                  Instant.ofEpochSecond(literals.integer(35), dice.between(0, 999_999_999))
                      .atOffset(ZoneOffset.ofHours(dice.between(-12, 12)))));
      case "Duration" ->
          literals.string(
              BigDecimal.valueOf(literals.integer(44), dice.between(0, 9)).toPlainString() + "s");
      case "FieldMask" ->
          literals.string(String.join(",", some(() -> dice.pick("a", "fooBar", "a.bC"))));
      case "Struct" -> literals.object(List.of(literals.member(literals.text(), anyJson(depth))));
      case "Value" -> anyJson(depth);
      case "Any" -> {
        List<String> members = members(file.findMessageTypeByName("M1"), depth);
        members.add(literals.member("@type", "\"type.googleapis.com/M1\""));
        yield literals.object(members);
      }
      case "UInt64Value", "StringValue", "DoubleValue" -> value(message.getFields().get(0), depth);
      default -> literals.object(members(message, depth));
    };
  }

  private String anyJson(int depth) {
    return switch (dice.between(0, depth > 0 ? 4 : 2)) {
      case 0 -> dice.pick("null", "true", "false");
      case 1 -> literals.number(BigDecimal.valueOf(literals.integer(40), dice.between(0, 20)));
      case 2 -> literals.string(literals.text());
      case 3 -> literals.array(some(() -> anyJson(depth - 1)));
      default -> message(Struct.getDescriptor(), depth - 1);
    };
  }
}
