package dev.outboxrouter.contract.support;

import io.debezium.connector.mongodb.transforms.outbox.MongoEventRouter;
import java.util.Map;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.transforms.Transformation;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.bson.json.JsonMode;
import org.bson.json.JsonWriterSettings;

/**
 * Documents of a MongoDB outbox, the records that the connector makes of them, and their routers.
 */
public final class Documents {
  /** The connector's mode by default, and its only one before Debezium 3.7. */
  @SuppressWarnings("deprecation")
  public static final JsonMode STRICT = JsonMode.STRICT;

  private static final Struct INSERT = (Struct) Captured.record("mongo-outbox:2").value();

  private Documents() {}

  public static Transformation<SourceRecord> ours(Map<String, ?> options) {
    return Routers.configured(Routers.PLUGIN.newMongoRouter(), options);
  }

  public static Transformation<SourceRecord> debezium(Map<String, ?> options) {
    return Routers.configured(new MongoEventRouter<>(), options);
  }

  /** A document with Debezium's default fields. */
  public static BsonDocument order(BsonValue payload) {
    return new BsonDocument("_id", new BsonString("e1"))
        .append("aggregatetype", new BsonString("Order"))
        .append("aggregateid", new BsonString("k1"))
        .append("type", new BsonString("OrderPlaced"))
        .append("payload", payload);
  }

  /** The text of {@code after}. */
  public static String written(BsonDocument document, JsonMode mode) {
    var settings = JsonWriterSettings.builder().outputMode(mode).indent(true);
    return document.toJson(settings.indentCharacters("").newLineCharacters("").build());
  }

  public static SourceRecord insert(BsonDocument document) {
    return change("c", written(document, STRICT));
  }

  public static SourceRecord change(String operation, String after) {
    Struct envelope = new Struct(INSERT.schema());
    INSERT.schema().fields().forEach(field -> envelope.put(field, INSERT.get(field)));
    envelope.put("op", operation).put("ts_ms", Row.ENVELOPE_TIME);
    envelope.put("after", operation.equals("d") ? null : after);
    var record =
        new SourceRecord(Map.of(), Map.of(), "app.shop.outbox", envelope.schema(), envelope);
    record.headers().addString(Row.CONTEXT_HEADER, "app");
    return record;
  }
}
