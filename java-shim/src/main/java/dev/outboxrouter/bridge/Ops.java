package dev.outboxrouter.bridge;

import dev.outboxrouter.OutboxRouter;
import dev.outboxrouter.bridge.Codes.Level;
import dev.outboxrouter.bridge.Codes.Moves;
import dev.outboxrouter.bridge.Codes.Op;
import dev.outboxrouter.bridge.Codes.Status;
import dev.outboxrouter.bridge.Codes.Verdict;
import java.util.HashSet;
import java.util.Set;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.header.ConnectHeaders;
import org.apache.kafka.connect.header.Header;
import org.apache.kafka.connect.header.Headers;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Carries out the ops of a reply. Headers are copied first: Connect transforms a record again after
 * a failed send.
 */
final class Ops {
  static final Logger LOG = LoggerFactory.getLogger(OutboxRouter.class);

  /** The outcome of a reply that asks for the whole row. */
  static final Object RESEND = new Object();

  /** Makes headers without validating again what the row's struct has validated. */
  static final Header BLANK_HEADER = new ConnectHeaders().addString("", "").lastWithName("");

  /** With more headers than this, their names are looked up in a set. */
  private static final int FEW_HEADERS = 32;

  private final Reply reply;
  private final Pool pool;
  private final Expressions expressions;

  Ops(Reply reply, Pool pool) {
    this.reply = reply;
    this.pool = pool;
    expressions = new Expressions(reply, pool);
  }

  /** Gives a reply's result, or the {@link Refusal} to throw. */
  @Nullable Object result() {
    int op = nextAfterLogs();
    return op == Op.REFUSE
        ? new Refusal(reply.nextText(), reply.nextText())
        : expressions.next(null);
  }

  /** Gives the record to return, null, {@link #RESEND}, or the {@link DataException} to throw. */
  @Nullable Object outcome(
      long answer,
      ConnectRecord<?> record,
      Table table,
      @Nullable Struct row,
      @Nullable Long readTime) {
    int op = (answer & Status.WRITTEN) == 0 ? Op.END : nextAfterLogs();
    int verdict = (int) (answer >> 8) & 0xff;
    switch (verdict) {
      case Verdict.EMIT:
        return emit(op, answer, record, table, row, readTime);
      case Verdict.DROP:
        return null;
      case Verdict.PASS:
        return record;
      case Verdict.RESEND:
        return RESEND;
      case Verdict.FAIL:
        return new DataException((String) expressions.next(null));
      default:
        throw new IllegalStateException("unknown verdict " + verdict);
    }
  }

  private Object emit(
      int firstOp,
      long answer,
      ConnectRecord<?> record,
      Table table,
      @Nullable Struct row,
      @Nullable Long readTime) {
    int op = firstOp;
    Headers headers = record.headers().duplicate();
    if (op == Op.TRACE) {
      Spans.record(reply, pool, record, headers);
      op = reply.next();
    }
    Schema keySchema = null;
    Object key = null;
    if ((answer & Moves.KEY_AND_HEADERS) != 0) {
      table.addHeaders(headers, row);
      key = table.key.readFrom(row);
      keySchema = table.key.schema(key == null);
    }
    Schema valueSchema = null;
    Object value = null;
    if ((answer & Moves.PAYLOAD) != 0) {
      value = table.payload.readFrom(row);
      valueSchema = table.payload.schema(value == null);
    }
    Integer partition = null;
    Long timestamp = readTime;
    Set<String> headerNames = null;
    for (; op != Op.END; op = reply.next()) {
      if (op == Op.VALUE) {
        valueSchema = pool.schema(reply.next());
        value = expressions.next(record);
      } else if (op == Op.TIMESTAMP) {
        timestamp = reply.nextLong();
      } else if (op == Op.PARTITION) {
        partition = reply.next();
      } else if (op == Op.KEY) {
        keySchema = pool.schema(reply.next());
        key = expressions.next(record);
      } else if (op == Op.HEADER) {
        String name = pool.text(reply.next());
        headers.add(
            BLANK_HEADER.rename(name).with(pool.schema(reply.next()), expressions.next(record)));
        if (headerNames != null) {
          headerNames.add(name);
        }
      } else if (op == Op.UNLESS_HEADER) {
        headerNames = skipIfPresent(headers, headerNames);
      } else {
        other(op, headers);
      }
    }
    String topic = pool.text((int) (answer >> 32));
    return record.newRecord(
        topic, partition, keySchema, key, valueSchema, value, timestamp, headers);
  }

  private void other(int op, Headers headers) {
    switch (op) {
      case Op.SKIP:
        reply.skip(reply.next());
        break;
      case Op.REMOVE_HEADER:
        headers.remove(pool.text(reply.next()));
        break;
      case Op.LOG:
        log();
        break;
      default:
        throw new IllegalStateException("unknown op " + op);
    }
  }

  /** Returns the set of names to pass next time, which keeps a long run of these ops linear. */
  private @Nullable Set<String> skipIfPresent(Headers headers, @Nullable Set<String> known) {
    String name = pool.text(reply.next());
    int guarded = reply.next();
    Set<String> names = known;
    if (names == null && headers.size() > FEW_HEADERS) {
      names = new HashSet<>();
      for (Header header : headers) {
        names.add(header.key());
      }
    }
    if (names == null ? headers.lastWithName(name) != null : names.contains(name)) {
      reply.skip(guarded);
    }
    return names;
  }

  private int nextAfterLogs() {
    int op = reply.next();
    for (; op == Op.LOG; op = reply.next()) {
      log();
    }
    return op;
  }

  private void log() {
    int level = reply.next();
    String line = reply.nextText();
    if (level == Level.ERROR) {
      LOG.error(line);
    } else if (level == Level.WARN) {
      LOG.warn(line);
    } else {
      LOG.debug(line);
    }
  }

  /** The core's answer to an option that it does not take. */
  static final class Refusal {
    final String option;
    final String message;

    Refusal(String option, String message) {
      this.option = option;
      this.message = message;
    }
  }
}
