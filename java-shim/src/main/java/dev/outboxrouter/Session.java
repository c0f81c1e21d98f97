package dev.outboxrouter;

import dev.outboxrouter.Codes.Command;
import dev.outboxrouter.Codes.Flag;
import dev.outboxrouter.Codes.Status;
import dev.outboxrouter.Codes.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.header.Header;
import org.jspecify.annotations.Nullable;

/**
 * The shim's side of the talk with one native endpoint. It serves one thread at a time. After any
 * throwable but a {@link DataException} the two sides may disagree, and it must not be used again.
 */
final class Session {
  private final NativeEndpoint endpoint;
  private final Request request;
  private final Reply reply = new Reply();
  private final DefinedObjects objects = new DefinedObjects(reply);
  private final RecordBuilder records = new RecordBuilder(reply, objects);
  private final Map<@Nullable Schema, RecordReader> readers = new HashMap<>();

  /** A connector reuses one schema instance for as long as a table stays the same. */
  private @Nullable Schema lastSchema;

  private @Nullable RecordReader lastReader;

  /** As the core knows them. Most records have the same as the one before. */
  private final ArrayList<String> headerNames = new ArrayList<>();

  private long lastAnswer;

  Session(NativeEndpoint endpoint) {
    this.endpoint = endpoint;
    request = new Request(endpoint);
  }

  /** Whether the core's last answer had this {@link Status}. */
  boolean wasTold(int status) {
    return (lastAnswer & status) != 0;
  }

  /** Returns the command's result. */
  @Nullable Object ask(int command, @Nullable Object... arguments) {
    send(command, arguments);
    return new ValueBuilder(reply, objects, column -> null).next();
  }

  <R extends ConnectRecord<R>> @Nullable R route(R record, RegistryClient registry) {
    RecordReader reader = reader(record);
    int headerUnits = tellHeaders(record);
    int flags = Log.LOGGER.isDebugEnabled() ? Flag.DEBUG | Flag.WHOLE : 0;
    flags |= headerUnits < 0 ? Flag.WHOLE : 0;
    while (true) {
      int verdict = open(reader.send(record, flags, headerUnits, request, endpoint), reader);
      if (wasTold(Status.HAS_REQUESTS)) {
        registry.startRequests();
      }
      switch (verdict) {
        case Verdict.EMIT:
          return records.build(record, reader, headerNames);
        case Verdict.DROP:
          return null;
        case Verdict.PASS:
          return record;
        case Verdict.FAIL:
          throw new DataException(reply.nextText());
        case Verdict.HALT:
          throw new RouterFault(reply.nextText(), null);
        case Verdict.WAIT:
          registry.waiting.await(reply.next());
          break;
        case Verdict.SEND_WHOLE:
          if ((flags & Flag.WHOLE) != 0) {
            throw new IllegalStateException("the whole record was sent");
          }
          flags |= Flag.WHOLE;
          break;
        default:
          throw new IllegalStateException("unknown verdict " + verdict);
      }
    }
  }

  @SuppressWarnings("ReferenceEquality") // Comparing schemas by value costs more than routing.
  private RecordReader reader(ConnectRecord<?> record) {
    Schema schema = record.valueSchema();
    // Fields are read by position, so where the two differ the struct's own schema counts.
    if (schema != null && record.value() instanceof Struct) {
      schema = ((Struct) record.value()).schema();
    }
    if (lastReader == null || schema != lastSchema) {
      lastReader = readers.computeIfAbsent(schema, this::plan);
      lastSchema = schema;
    }
    return lastReader;
  }

  private RecordReader plan(@Nullable Schema schema) {
    send(Command.PLAN, Schemas.describe(schema));
    return new RecordReader(schema, reply);
  }

  /** Returns the length of their names and values, or -1 where a value is no text. */
  private int tellHeaders(ConnectRecord<?> record) {
    boolean same = record.headers().size() == headerNames.size();
    int index = 0;
    long units = 0;
    for (Header header : record.headers()) {
      same = same && header.key().equals(headerNames.get(index++));
      Object value = header.value();
      units +=
          header.key().length() + (value instanceof String ? ((String) value).length() : 1L << 31);
    }
    if (!same) {
      headerNames.clear();
      record.headers().forEach(header -> headerNames.add(header.key()));
      send(Command.HEADERS, headerNames);
    }
    return units > Integer.MAX_VALUE ? -1 : (int) units;
  }

  private void send(int command, @Nullable Object... arguments) {
    for (Object argument : arguments) {
      request.cell(argument, Request.UNLIMITED);
    }
    if (open(endpoint.command(command, request.finish()), null) == Verdict.FAIL) {
      throw new ConfigException(reply.nextText());
    }
  }

  /** Carries out the reply's preamble, and returns its verdict. */
  private int open(long answer, @Nullable RecordReader reader) {
    lastAnswer = answer;
    if (wasTold(Status.MOVED)) {
      reply.attach(endpoint);
    }
    if (wasTold(Status.HAS_PREAMBLE)) {
      reply.seek((int) (answer >> 32));
      for (int left = reply.next(); left > 0; left--) {
        Log.line(reply.next(), reply.nextText());
      }
      objects.define(reader);
    }
    reply.seek(0);
    return (int) (answer >> 8) & 0xff;
  }
}
