package dev.outboxrouter.bridge;

import dev.outboxrouter.bridge.Codes.Command;
import dev.outboxrouter.bridge.Codes.Hint;
import dev.outboxrouter.bridge.Codes.Status;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** The shim's end of one native session. It serves one thread at a time. */
final class Session {
  private final Port port;
  private final Request request;
  private final Reply reply;
  private final Pool pool = new Pool();
  private final Ops ops;
  private Map<@Nullable Schema, Table> tables = new HashMap<>();

  /** A connector reuses one schema instance for as long as a table stays the same. */
  private @Nullable Schema lastSchema;

  private @Nullable Table lastTable;

  Session(Port port) {
    this.port = port;
    request = new Request(port);
    reply = new Reply(port);
    ops = new Ops(reply, pool);
  }

  Session sibling() {
    return new Session(port.sibling());
  }

  void free() {
    port.free();
  }

  /** See {@link Ops#result}. */
  @Nullable Object ask(int command, Object... arguments) {
    return exchange(command, null, arguments);
  }

  /** See {@link Ops#outcome}; never {@link Ops#RESEND}. */
  @Nullable Object route(ConnectRecord<?> record) {
    Table table = table(record);
    int hints =
        (record.value() == null ? Hint.NULL_VALUE : 0)
            | (Ops.LOG.isDebugEnabled() ? Hint.DEBUG | Hint.WHOLE_ROW : 0);
    Struct row = table.row(record);
    Long readTime = table.readTime(record);
    long commitTime = word(table.commitTime(record));
    while (true) {
      int words = table.write(record, row, hints, request);
      long answer = port.route(table.change(record, hints), word(readTime), commitTime, words);
      open(answer, null);
      Object outcome = ops.outcome(answer, record, table, row, readTime);
      if (outcome != Ops.RESEND) {
        if ((answer & (Status.FORGET | Status.OVERSIZED)) != 0) {
          tidy(answer);
        }
        return outcome;
      }
      hints |= Hint.WHOLE_ROW;
    }
  }

  private static long word(@Nullable Long time) {
    return time == null ? Long.MIN_VALUE : time;
  }

  @SuppressWarnings("ReferenceEquality") // Comparing schemas by value costs more than routing.
  private Table table(ConnectRecord<?> record) {
    Schema schema = record.valueSchema();
    // Fields are read by position, so where the two differ the struct's own schema counts.
    if (schema != null && record.value() instanceof Struct) {
      schema = ((Struct) record.value()).schema();
    }
    Table table = lastTable;
    if (table == null || schema != lastSchema) {
      table = lookUp(schema);
      lastSchema = schema;
      lastTable = table;
    }
    return table;
  }

  private Table lookUp(@Nullable Schema schema) {
    Table table = tables.get(schema);
    if (table == null) {
      table =
          (Table)
              Objects.requireNonNull(exchange(Command.DESCRIBE, schema, Table.describe(schema)));
      tables.put(schema, table);
    }
    return table;
  }

  private @Nullable Object exchange(int command, @Nullable Schema described, Object... arguments) {
    int words = 0;
    for (Object argument : arguments) {
      words = request.cell(words, argument, Request.UNLIMITED);
    }
    open(port.call(command, words), described);
    return ops.result();
  }

  /** Leaves the reply at its first op. */
  private void open(long answer, @Nullable Schema described) {
    if ((answer & Status.WRITTEN) == 0) {
      return;
    }
    if ((answer & Status.MOVED) != 0) {
      reply.attach(port);
    }
    int definitions = reply.wordAt(0);
    if (definitions != 0) {
      reply.seek(definitions);
      pool.define(reply, described);
    }
    reply.seek(1);
  }

  private void tidy(long answer) {
    if ((answer & Status.FORGET) != 0) {
      pool.forget();
      tables = new HashMap<>();
      lastTable = null;
    }
    if ((answer & Status.OVERSIZED) != 0) {
      ask(Command.SHRINK);
      request.reattach();
    }
  }
}
