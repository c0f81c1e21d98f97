package dev.outboxrouter;

import dev.outboxrouter.Codes.Flag;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;

/** Reads what the core's plan asks for from each record of one schema. */
final class RecordReader {
  private final @Nullable Schema schema;
  private final long plan;
  private final @Nullable Field bodyField;
  private final int wholeFlag;
  private final FieldPath operation;
  private final FieldPath readTime;
  private final FieldPath commitTime;
  private final FieldPath transaction;
  private final FieldPath connector;
  private final Column[] columns;

  /** A field of the body. A limit of -1 means that it is not read. */
  private static final class Column {
    final Schema schema;
    final Field withoutDefault;
    final int quickLimit;
    final int wholeLimit;

    Column(Field field, int quickLimit, int wholeLimit) {
      schema = field.schema();
      withoutDefault = new Field(field.name(), field.index(), Schemas.withoutDefault(schema));
      this.quickLimit = quickLimit;
      this.wholeLimit = wholeLimit;
    }
  }

  /** From the reply to the command that plans {@code schema}. */
  RecordReader(@Nullable Schema schema, Reply reply) {
    this.schema = schema;
    plan = reply.next();
    int bodyIndex = reply.next();
    bodyField = schema == null || bodyIndex < 0 ? null : schema.fields().get(bodyIndex);
    wholeFlag = reply.nextBoolean() ? Flag.WHOLE : 0;
    operation = nextPath(reply);
    readTime = nextPath(reply);
    commitTime = nextPath(reply);
    transaction = nextPath(reply);
    connector = nextPath(reply);
    columns = new Column[reply.next()];
    Schema body = bodyField == null ? schema : bodyField.schema();
    List<Field> fields = body == null || columns.length == 0 ? List.of() : body.fields();
    for (int i = 0; i < columns.length; i++) {
      columns[i] = new Column(fields.get(i), reply.next(), reply.next());
    }
  }

  FieldPath nextPath(Reply reply) {
    return new FieldPath(schema, reply.next(), reply.next());
  }

  /** The struct whose fields are the columns. */
  @Nullable Object body(ConnectRecord<?> record) {
    return bodyField == null ? record.value() : FieldPath.get(record.value(), bodyField);
  }

  @Nullable Object column(@Nullable Object body, int index) {
    return FieldPath.get(body, columns[index].withoutDefault);
  }

  Schema columnSchema(int index, boolean withoutDefault) {
    return withoutDefault ? columns[index].withoutDefault.schema() : columns[index].schema;
  }

  /** Hands the record to the core, and returns the answer. */
  long send(
      ConnectRecord<?> record,
      int askedFlags,
      int headerUnits,
      Request request,
      NativeEndpoint endpoint) {
    int flags = askedFlags | wholeFlag;
    flags |= record.value() == null ? Flag.TOMBSTONE : 0;
    flags |= record instanceof SourceRecord ? 0 : Flag.SINK;
    boolean whole = (flags & Flag.WHOLE) != 0;
    Object body = body(record);
    for (Column column : columns) {
      int limit = whole ? column.wholeLimit : column.quickLimit;
      if (limit < 0) {
        request.absent();
      } else {
        request.cell(FieldPath.get(body, column.withoutDefault), limit);
      }
    }
    if (whole) {
      writeDetails(record, request);
    }
    request.finish();
    return endpoint.route(
        plan << 32 | letter(operation.read(record)) << 16 | flags,
        millis(readTime.read(record)),
        millis(commitTime.read(record)),
        headerUnits);
  }

  private void writeDetails(ConnectRecord<?> record, Request request) {
    Object offset = record instanceof SourceRecord ? ((SourceRecord) record).sourceOffset() : null;
    List<@Nullable Object> headers = new ArrayList<>();
    record.headers().forEach(header -> headers.add(header.value()));
    Object[] details = {
      record.topic(), offset, transaction.read(record), connector.read(record), headers
    };
    for (Object detail : details) {
      request.cell(detail, Request.UNLIMITED);
    }
  }

  private static long letter(@Nullable Object text) {
    return text instanceof String && ((String) text).length() == 1 ? ((String) text).charAt(0) : 0;
  }

  private static long millis(@Nullable Object time) {
    return time instanceof Long ? (Long) time : Long.MIN_VALUE;
  }
}
