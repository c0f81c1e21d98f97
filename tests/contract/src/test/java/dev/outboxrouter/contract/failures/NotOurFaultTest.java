package dev.outboxrouter.contract.failures;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.outboxrouter.contract.support.Routers;
import dev.outboxrouter.contract.support.Row;
import java.util.Map;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.transforms.Transformation;
import org.junit.jupiter.api.Test;

/** What is wrong with a record is a {@code DataException}, and no fault of the router. */
class NotOurFaultTest {
  @Test
  void aSinksRecordIsRefused() {
    SourceRecord insert = Row.order().insert();
    var record = new SinkRecord(Row.TOPIC, 0, null, null, insert.valueSchema(), insert.value(), 7);
    try (Transformation<SinkRecord> router = newRouter()) {
      router.configure(Map.of());
      assertThatThrownBy(() -> router.apply(record))
          .isInstanceOf(DataException.class)
          .hasMessageContainingAll("'e1'", "sink connector");
    }
  }

  @Test
  void anUnsetRequiredValueIsNamedAtAnyDepth() {
    Schema point = SchemaBuilder.struct().field("x", Schema.INT32_SCHEMA).build();
    Struct inner = new Struct(point).put("x", 1);
    SourceRecord nested = Row.order().with("extra", point, inner).flat();
    inner.put(new Field("x", 0, Schema.OPTIONAL_INT32_SCHEMA), null);
    SourceRecord unset = Row.order().with("extra", Schema.STRING_SCHEMA, null).flat();
    try (var router =
        Routers.ours(
            "table.input.format=row", "table.fields.additional.placement=extra:envelope")) {
      assertThatThrownBy(() -> router.apply(unset))
          .isInstanceOf(DataException.class)
          .hasMessageContaining("'extra'");
      assertThatThrownBy(() -> router.apply(nested))
          .isInstanceOf(DataException.class)
          .hasMessageContaining("\"x\"");
      assertThat(router.apply(Row.order().with("extra", 1).flat())).isNotNull();
    }
  }

  @SuppressWarnings("unchecked") // The router takes any kind of record.
  private static <R extends ConnectRecord<R>> Transformation<R> newRouter() {
    return (Transformation<R>) Routers.PLUGIN.newPlugin(Routers.CLASS_NAME);
  }
}
