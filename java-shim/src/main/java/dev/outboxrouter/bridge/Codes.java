package dev.outboxrouter.bridge;

/** Written by {@code make generate} from rust/boundary, which describes each code. */
final class Codes {
  private Codes() {}

  static final class Command {
    static final int DESCRIBE = 0;
    static final int CONFIGURE = 1;
    static final int CHECK_EACH = 2;
    static final int CHECK_TOGETHER = 3;
    static final int METRICS = 4;
    static final int SHRINK = 5;

    private Command() {}
  }

  static final class Area {
    static final int REQUEST = 0;
    static final int WORDS = 1;
    static final int CHARS = 2;

    private Area() {}
  }

  static final class Status {
    static final int MOVED = 1;
    static final int FORGET = 2;
    static final int OVERSIZED = 4;
    static final int PANICKED = 8;
    static final int WRITTEN = 16;

    private Status() {}
  }

  static final class Moves {
    static final int KEY_AND_HEADERS = 32;
    static final int PAYLOAD = 64;

    private Moves() {}
  }

  static final class Verdict {
    static final int EMIT = 0;
    static final int DROP = 1;
    static final int PASS = 2;
    static final int RESEND = 3;
    static final int FAIL = 4;

    private Verdict() {}
  }

  static final class Hint {
    static final int NULL_VALUE = 1;
    static final int WHOLE_ROW = 2;
    static final int DEBUG = 4;
    static final int WATCHED = 8;

    private Hint() {}
  }

  static final class Tag {
    static final int NULL = 0;
    static final int BOOLEAN = 1;
    static final int LONG = 2;
    static final int DOUBLE = 3;
    static final int FLOAT = 4;
    static final int DATE = 5;
    static final int TEXT = 6;
    static final int BYTES = 7;
    static final int DECIMAL = 8;
    static final int LIST = 9;
    static final int MAP = 10;
    static final int TEXT_HEAD = 11;
    static final int BYTES_HEAD = 12;
    static final int NESTED_HEAD = 13;
    static final int JSON = 14;
    static final int ABSENT = 15;

    private Tag() {}
  }

  static final class Op {
    static final int END = 0;
    static final int REFUSE = 1;
    static final int RESULT = 2;
    static final int KEY = 3;
    static final int VALUE = 4;
    static final int PARTITION = 5;
    static final int TIMESTAMP = 6;
    static final int HEADER = 7;
    static final int REMOVE_HEADER = 8;
    static final int UNLESS_HEADER = 9;
    static final int SKIP = 10;
    static final int LOG = 11;
    static final int TRACE = 12;

    private Op() {}
  }

  static final class Expr {
    static final int NULL = 0;
    static final int POOLED = 1;
    static final int COLUMN = 2;
    static final int TEXT = 3;
    static final int LONG = 4;
    static final int BOOLEAN = 5;
    static final int BYTES = 6;
    static final int SLICE = 7;
    static final int JOIN = 8;
    static final int AS_BYTES = 9;
    static final int STRUCT = 10;
    static final int LIST = 11;
    static final int EXPANDED = 12;
    static final int FROM_UTF8 = 13;

    private Expr() {}
  }

  static final class Definition {
    static final int END = 0;
    static final int TEXT = 1;
    static final int SCALAR = 2;
    static final int DECIMAL = 3;
    static final int ARRAY = 4;
    static final int STRUCT = 5;
    static final int FIELD = 6;
    static final int SHAPE = 7;
    static final int COLUMN = 8;
    static final int COLUMN_SCHEMA = 9;
    static final int TABLE = 10;
    static final int LONE_FIELD = 11;

    private Definition() {}
  }

  static final class Source {
    static final int TIMESTAMP = 2147418112;
    static final int TOPIC = 2147418113;
    static final int OFFSET = 2147418114;

    private Source() {}
  }

  static final class Scalar {
    static final int BOOLEAN = 0;
    static final int INT32 = 1;
    static final int INT64 = 2;
    static final int FLOAT64 = 3;
    static final int STRING = 4;
    static final int BYTES = 5;
    static final int REQUIRED_STRING = 6;

    private Scalar() {}
  }

  static final class Entry {
    static final int NULL = 0;
    static final int BOOLEAN = 1;
    static final int INT = 2;
    static final int LONG = 3;
    static final int DOUBLE = 4;
    static final int SLICE = 5;
    static final int TEXT = 6;
    static final int DECIMAL = 7;
    static final int OBJECT = 8;
    static final int ARRAY = 9;
    static final int OMITTED = 10;

    private Entry() {}
  }

  static final class Level {
    static final int DEBUG = 0;
    static final int WARN = 1;
    static final int ERROR = 2;

    private Level() {}
  }
}
