package dev.outboxrouter;

import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.header.ConnectHeaders;
import org.apache.kafka.connect.header.Header;
import org.apache.kafka.connect.header.Headers;

/** Makes the new record that a reply describes. */
final class RecordBuilder {
  /** Makes headers without validating again what the row's struct has validated. */
  private static final Header BLANK_HEADER =
      new ConnectHeaders().addString("", "").lastWithName("");

  private final Reply reply;
  private final DefinedObjects objects;

  RecordBuilder(Reply reply, DefinedObjects objects) {
    this.reply = reply;
    this.objects = objects;
  }

  <R extends ConnectRecord<R>> R build(R record, RecordReader reader, List<String> headerNames) {
    Object body = reader.body(record);
    ValueBuilder values = new ValueBuilder(reply, objects, index -> reader.column(body, index));
    String topic = objects.nextName();
    int partition = reply.next();
    long timestamp = reply.nextLong();
    Schema keySchema = objects.nextSchema();
    Object key = values.next();
    Schema valueSchema = objects.nextSchema();
    Object value = values.next();

    // A copy, since Connect transforms a record again after a failed send.
    Headers headers = record.headers().duplicate();
    for (int left = reply.next(); left > 0; left--) {
      headers.remove(headerNames.get(reply.next()));
    }
    Map<String, String> ofSpans = null;
    if (reply.nextBoolean()) {
      ofSpans = new Spans(reply, objects, reader, record).record();
      ofSpans.forEach((name, text) -> headers.remove(name).addString(name, text));
    }
    for (int left = reply.next(); left > 0; left--) {
      Header header =
          BLANK_HEADER.rename(objects.nextName()).with(objects.nextSchema(), values.next());
      if (ofSpans == null || !ofSpans.containsKey(header.key())) {
        headers.add(header);
      }
    }
    return record.newRecord(
        topic,
        partition < 0 ? null : partition,
        keySchema,
        key,
        valueSchema,
        value,
        timestamp == Long.MIN_VALUE ? null : timestamp,
        headers);
  }
}
