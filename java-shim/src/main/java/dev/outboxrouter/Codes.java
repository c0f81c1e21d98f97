package dev.outboxrouter;

/** Written by {@code make generate} from rust/bridge, which describes each code. */
final class Codes {
  private Codes() {}

  interface Command {
    int CONFIGURE = 0;
    int CHECK_EACH = 1;
    int CHECK_TOGETHER = 2;
    int PLAN = 3;
    int HEADERS = 4;
    int METRICS = 5;
    int WEIGH = 6;
    int REQUESTS = 7;
    int ANSWER = 8;
  }

  interface Area {
    int REQUEST = 0;
    int WORDS = 1;
    int CHARS = 2;
  }

  interface Flag {
    int TOMBSTONE = 1;
    int WHOLE = 2;
    int DEBUG = 4;
    int SINK = 8;
  }

  interface Status {
    int MOVED = 1;
    int HAS_PREAMBLE = 2;
    int SPENT = 4;
    int CROWDED = 8;
    int PANICKED = 16;
    int HAS_REQUESTS = 32;
  }

  interface Verdict {
    int EMIT = 0;
    int DROP = 1;
    int PASS = 2;
    int SEND_WHOLE = 3;
    int FAIL = 4;
    int RESULT = 5;
    int WAIT = 6;
    int HALT = 7;
  }

  interface Tag {
    int NULL = 0;
    int ABSENT = 1;
    int BOOLEAN = 2;
    int LONG = 3;
    int DOUBLE = 4;
    int FLOAT = 5;
    int DATE = 6;
    int TEXT = 7;
    int BYTES = 8;
    int DECIMAL = 9;
    int LIST = 10;
    int MAP = 11;
    int TEXT_HEAD = 12;
    int BYTES_HEAD = 13;
  }

  interface Expr {
    int NULL = 0;
    int COLUMN = 1;
    int TEXT = 2;
    int LONG = 3;
    int BOOLEAN = 4;
    int BYTES = 5;
    int SLICE = 6;
    int JOIN = 7;
    int AS_BYTES = 8;
    int FROM_UTF8 = 9;
    int STRUCT = 10;
    int LIST = 11;
    int EXPANDED = 12;
    int INT = 13;
    int DOUBLE = 14;
    int DATE = 15;
  }

  interface Definition {
    int END = 0;
    int TEXT = 1;
    int SCALAR = 2;
    int DECIMAL = 3;
    int ARRAY = 4;
    int STRUCT = 5;
    int FIELD = 6;
    int LONE_FIELD = 7;
    int SHAPE = 8;
    int COLUMN_SCHEMA = 9;
  }

  interface Scalar {
    int BOOLEAN = 0;
    int INT32 = 1;
    int INT64 = 2;
    int FLOAT64 = 3;
    int STRING = 4;
    int BYTES = 5;
    int REQUIRED_STRING = 6;
    int TIMESTAMP = 7;
  }

  interface Token {
    int NULL = 0;
    int BOOLEAN = 1;
    int INT = 2;
    int LONG = 3;
    int DOUBLE = 4;
    int SLICE = 5;
    int TEXT = 6;
    int DECIMAL = 7;
    int DATE = 8;
    int BYTES = 9;
    int OBJECT = 10;
    int ARRAY = 11;
    int OMITTED = 12;
  }

  interface LogLevel {
    int DEBUG = 0;
    int WARN = 1;
    int ERROR = 2;
  }
}
