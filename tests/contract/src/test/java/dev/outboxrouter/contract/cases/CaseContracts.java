package dev.outboxrouter.contract.cases;

import static dev.outboxrouter.contract.support.StandInRegistry.error;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.TextFormat;
import dev.outboxrouter.contract.support.StandInRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.message.BinaryMessageDecoder;
import org.apache.avro.message.RawMessageDecoder;

/** A case's contracts: its files in a folder and in a stand-in registry, and readers for them. */
final class CaseContracts implements AutoCloseable {
  private final JsonNode spec;
  private final Path folder;
  private final StandInRegistry registry = new StandInRegistry();

  CaseContracts(JsonNode spec, Path folder) throws IOException {
    this.spec = spec;
    this.folder = folder;
    for (var file : spec.path("files").properties()) {
      Files.createDirectories(folder.resolve(file.getKey()).getParent());
      Files.writeString(folder.resolve(file.getKey()), resolve(file(file.getKey())));
    }
    if (spec.has("authorization")) {
      registry.require(spec.get("authorization").textValue());
    }
    change(spec);
  }

  String resolve(String text) {
    return text.replace("@files", folder.toString()).replace("@registry", registry.url());
  }

  void change(JsonNode step) {
    for (JsonNode version : step.path("registry")) {
      String name = version.get("file").textValue();
      registry
          .register(version.get("subject").textValue(), version.get("id").intValue(), file(name))
          .put(
              "schemaType",
              name.endsWith(".json") ? "JSON" : name.endsWith(".proto") ? "PROTOBUF" : null)
          .set("references", version.get("references"));
    }
    if (step.has("registryStatus")) {
      registry.behave(error(step.get("registryStatus").intValue(), 0));
    }
  }

  void assertAvro(byte[] value, JsonNode expected) throws IOException {
    var parser = new Schema.Parser();
    expected.path("uses").forEach(used -> parser.parse(file(used.textValue())));
    Schema schema = parser.parse(file(expected.get("schema").textValue()));
    var decoder =
        expected.has("prefix")
            ? new RawMessageDecoder<>(GenericData.get(), schema)
            : new BinaryMessageDecoder<>(GenericData.get(), schema);
    var json = DecoderFactory.get().jsonDecoder(schema, expected.get("value").toString());
    assertThat(decoder.decode(body(value, expected)))
        .isEqualTo(new GenericDatumReader<>(schema).read(null, json));
  }

  void assertProtobuf(byte[] value, JsonNode expected)
      throws IOException, DescriptorValidationException {
    List<FileDescriptor> files = new ArrayList<>();
    for (var file :
        FileDescriptorSet.parseFrom(Base64.getDecoder().decode(spec.get("descriptors").textValue()))
            .getFileList()) {
      files.add(FileDescriptor.buildFrom(file, files.toArray(FileDescriptor[]::new)));
    }
    var type =
        files.get(files.size() - 1).findMessageTypeByName(expected.get("message").textValue());
    var message = DynamicMessage.newBuilder(type);
    TextFormat.merge(expected.get("text").textValue(), message);
    assertThat(DynamicMessage.parseFrom(type, body(value, expected))).isEqualTo(message.build());
  }

  private static byte[] body(byte[] value, JsonNode expected) {
    byte[] prefix = HexFormat.of().parseHex(expected.path("prefix").asText());
    assertThat(Arrays.copyOf(value, prefix.length)).isEqualTo(prefix);
    return Arrays.copyOfRange(value, prefix.length, value.length);
  }

  private String file(String name) {
    JsonNode file = spec.get("files").get(name);
    return file.isTextual() ? file.textValue() : file.toString();
  }

  @Override
  public void close() {
    registry.close();
  }
}
