package dev.outboxrouter.contract.schemas;

import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxrouter.contract.support.Routers;
import dev.outboxrouter.contract.support.Row;
import dev.outboxrouter.contract.support.Tool;
import dev.outboxrouter.contract.support.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.message.BinaryMessageDecoder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A draft of {@code outbox-router infer}, through the jar and Avro's own parser and reader. */
class InferTest {
  private static final List<String> SAMPLES =
      List.of(
          """
          {"+1": 3, "名": "x", "big": 18446744073709551616, "from": {"id": 1}, "v": [1, "a"]}""",
          """
          {"+1": 4, "note": null, "big": 1, "to": {"from": {"id": 2}}, "stock": {"SKU-1": 2.5}}""");

  @Test
  void avroReadsWhatTheDraftEncodes(@TempDir Path folder) throws IOException, InterruptedException {
    Files.write(folder.resolve("samples"), SAMPLES);
    String draft =
        Tool.run(folder, "infer", "avro", "--name", "shop.OrderPlaced", "samples").output();
    Files.writeString(folder.resolve("OrderPlaced.avsc"), draft);
    var reader =
        new BinaryMessageDecoder<GenericRecord>(
            GenericData.get(), new Schema.Parser().parse(draft));

    try (var router = Routers.ours("value.format=avro", "contract.directory=" + folder)) {
      for (int i = 0; i < SAMPLES.size(); i++) {
        Object value = router.apply(Row.order().with("payload", SAMPLES.get(i)).insert()).value();
        assertThat(reader.decode(Wire.bytes(value)).get("plus_1")).isEqualTo(3L + i);
      }
    }
  }
}
