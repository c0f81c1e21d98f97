package dev.outboxrouter.contract.schemas;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import com.google.protobuf.TextFormat;
import com.google.protobuf.UninitializedMessageException;
import com.google.protobuf.util.JsonFormat;
import dev.outboxrouter.contract.support.Dice;
import dev.outboxrouter.contract.support.Routers;
import dev.outboxrouter.contract.support.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.message.BinaryMessageDecoder;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.transforms.Transformation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Our encoders beside Avro's and Protobuf's own libraries, on generated schemas and payloads. Set
 * {@code -Dencoders.payloads=N} and {@code -Dseed=N}.
 */
class EncodersDifferentialTest {
  private static final int PAYLOADS = Integer.getInteger("encoders.payloads", 5_000);
  private static final int PER_SCHEMA = 50;

  @TempDir Path folder;

  @Test
  void avroReadsOurBytesBackToThePayload() throws IOException {
    int refused = 0;
    for (int round = 0; round < PAYLOADS / PER_SCHEMA; round++) {
      var generator = new AvroGenerator(new Dice(Dice.SEED * 1_000_003 + round));
      var root = generator.record(3);
      // It knows the schema by the fingerprint in the single-object header.
      var decoder = new BinaryMessageDecoder<GenericRecord>(new GenericData(), root.schema());
      try (var router = router("avro", "T.avsc", root.schema().toString(), "T")) {
        for (int count = 0; count < PER_SCHEMA; count++) {
          var sample = generator.payload(root);
          if (generator.faultPath.isEmpty()) {
            assertThat(decoder.decode(encode(router, sample.json())))
                .as("%s under %s", sample.json(), root.schema())
                .isEqualTo(sample.datum());
          } else {
            refused++;
            assertThatThrownBy(() -> encode(router, sample.json()), "%s", sample.json())
                .isInstanceOf(DataException.class)
                .hasMessageContaining(generator.faultPath + " must be")
                .hasMessageNotContainingAny("secret", "4711e");
          }
        }
      }
    }
    System.out.println("Avro: " + PAYLOADS + " payloads, " + refused + " refused");
    assertThat(refused).isBetween(PAYLOADS / 50, PAYLOADS / 2);
  }

  @Test
  void jsonFormatBuildsTheSameMessageAndRefusesTheSamePayloads() throws Exception {
    int refused = 0;
    for (int round = 0; round < PAYLOADS / PER_SCHEMA; round++) {
      var generator = new ProtobufGenerator(new Dice(Dice.SEED * 1_000_003 + round));
      Descriptor type = generator.file.findMessageTypeByName("M0");
      try (var router = router("protobuf", "shop.proto", generator.text.toString(), "M0")) {
        for (int count = 0; count < PER_SCHEMA; count++) {
          String payload = generator.payload();
          Optional<Message> expected = byJsonFormat(type, payload);
          assertThat(byRouter(router, type, payload))
              .as("%s under %s", payload, generator.text)
              .isEqualTo(expected);
          refused += expected.isEmpty() ? 1 : 0;
        }
      }
    }
    System.out.println("Protobuf: " + PAYLOADS + " payloads, " + refused + " refused");
    assertThat(refused).isBetween(PAYLOADS / 50, PAYLOADS / 2);
  }

  private static Optional<Message> byJsonFormat(Descriptor type, String payload)
      throws InvalidProtocolBufferException {
    var types = JsonFormat.TypeRegistry.newBuilder().add(type).build();
    var message = DynamicMessage.newBuilder(type);
    try {
      JsonFormat.parser().usingTypeRegistry(types).merge(payload, message);
    } catch (InvalidProtocolBufferException | UninitializedMessageException refusal) {
      return Optional.empty();
    }
    if (!message.isInitialized()) {
      return Optional.empty();
    }
    return Optional.of(
        normal(DynamicMessage.parseFrom(type, message.build().toByteString()), type.getFile()));
  }

  private static Optional<Message> byRouter(
      Transformation<SourceRecord> router, Descriptor type, String payload)
      throws InvalidProtocolBufferException {
    try {
      return Optional.of(
          normal(DynamicMessage.parseFrom(type, encode(router, payload)), type.getFile()));
    } catch (DataException refusal) {
      return Optional.empty();
    }
  }

  /**
   * An {@code Any} is compared by its bytes, which depend on the writer. So each is put into text
   * form.
   */
  private static Message normal(Message message, FileDescriptor file)
      throws InvalidProtocolBufferException {
    var builder = message.toBuilder();
    Descriptor type = message.getDescriptorForType();
    if (type.getName().equals("Any") && message.hasField(type.findFieldByName("type_url"))) {
      FieldDescriptor value = type.findFieldByName("value");
      var packed =
          DynamicMessage.parseFrom(
              file.findMessageTypeByName("M1"), (ByteString) message.getField(value));
      return builder
          .setField(
              value,
              ByteString.copyFromUtf8(TextFormat.printer().printToString(normal(packed, file))))
          .build();
    }
    for (FieldDescriptor field : message.getAllFields().keySet()) {
      if (field.getJavaType() == FieldDescriptor.JavaType.MESSAGE && field.isRepeated()) {
        for (int index = 0; index < message.getRepeatedFieldCount(field); index++) {
          builder.setRepeatedField(
              field, index, normal((Message) message.getRepeatedField(field, index), file));
        }
      } else if (field.getJavaType() == FieldDescriptor.JavaType.MESSAGE) {
        builder.setField(field, normal((Message) message.getField(field), file));
      }
    }
    return builder.build();
  }

  private Transformation<SourceRecord> router(
      String format, String file, String schema, String name) throws IOException {
    Files.writeString(folder.resolve(file), schema);
    return Routers.ours(
        "value.format=" + format, "contract.directory=" + folder, "contract.name=" + name);
  }

  private static byte[] encode(Transformation<SourceRecord> router, String payload) {
    return (byte[]) router.apply(Row.withPayload(payload)).value();
  }
}
