//! The numbers of the boundary. The shim's `Codes.java` is written from them; a test keeps it so.

macro_rules! codes {
    ($($(#[$doc:meta])* $set:ident { $($(#[$help:meta])* $name:ident = $code:literal,)* })*) => {
        $(
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, PartialEq, Eq)]
            pub enum $set { $($(#[$help])* $name = $code,)* }

            impl $set {
                #[inline]
                pub fn from_code(code: u32) -> Option<Self> {
                    match code { $($code => Some(Self::$name),)* _ => None }
                }
            }
        )*

        /// Every code, as its set, name and number.
        pub const CODES: &[(&str, &str, u32)] =
            &[$($((stringify!($set), stringify!($name), $code),)*)*];
    };
}

codes! {
    /// What the shim asks for, other than a record's routing.
    Command {
        Describe = 0,
        Configure = 1,
        CheckEach = 2,
        CheckTogether = 3,
        Metrics = 4,
        Shrink = 5,
    }

    /// The memory that both sides see.
    Area {
        Request = 0,
        Words = 1,
        Chars = 2,
    }

    /// The lowest bits of an answer.
    Status {
        /// An area of the reply has a new address or has grown.
        Moved = 1,
        /// Once the reply is carried out, the pool and all tables are void.
        Forget = 2,
        /// Once the reply is carried out, [`Command::Shrink`] would give memory back.
        Oversized = 4,
        /// There is no reply, and the session must not be called again.
        Panicked = 8,
        /// There are words. Most records need none, and then the shim reads none.
        Written = 16,
    }

    /// Bits of an answer: what a new record takes from the table's columns, by reference.
    Moves {
        KeyAndHeaders = 32,
        Payload = 64,
    }

    /// What becomes of a record.
    Verdict {
        /// A new record for the answer's topic. It has the headers that it came with, the time of
        /// reading, what [`Moves`] says, and what the ops set.
        Emit = 0,
        Drop = 1,
        /// The record goes on as it came.
        Pass = 2,
        /// Send the whole row.
        Resend = 3,
        /// A `DataException`, whose message is the reply's result.
        Fail = 4,
    }

    /// The lowest bits of a change.
    Hint {
        NullValue = 1,
        WholeRow = 2,
        Debug = 4,
        /// The change says which watched headers are present. Few tables ever need that, so the shim
        /// looks only from the first whole row on.
        Watched = 8,
    }

    /// The type of a cell.
    Tag {
        Null = 0,
        /// The small value is 0 or 1.
        Boolean = 1,
        Long = 2,
        Double = 3,
        /// A 32-bit float, widened.
        Float = 4,
        /// Milliseconds of a `java.util.Date`.
        Date = 5,
        Text = 6,
        Bytes = 7,
        /// The text of a `BigDecimal`.
        Decimal = 8,
        /// The data is cells.
        List = 9,
        /// The data is cells, keys and values in turn. Structs are sent so too.
        Map = 10,
        /// The small value is the first char, the data the length.
        TextHead = 11,
        /// The small value is the first byte, the data the length.
        BytesHead = 12,
        /// A list or map under a limit of 0.
        NestedHead = 13,
        /// Only in rows made from logical messages: a member's JSON text.
        Json = 14,
        /// Only in rows made from logical messages: there is no such member.
        Absent = 15,
    }

    /// One step of a reply.
    Op {
        End = 0,
        /// Ends the ops with a `ConfigException`: the option's name and the message, as texts.
        Refuse = 1,
        /// Ends the ops with a value: expression.
        Result = 2,
        /// Schema id, expression.
        Key = 3,
        /// Schema id, expression.
        Value = 4,
        /// One word.
        Partition = 5,
        /// Two words, low first.
        Timestamp = 6,
        /// Name id, schema id, expression.
        Header = 7,
        /// Name id.
        RemoveHeader = 8,
        /// Name id, a count of words to skip if the record has that header by now.
        UnlessHeader = 9,
        /// A count of words to skip: a tape.
        Skip = 10,
        /// [`Level`], text.
        Log = 11,
        /// Starts two nested spans. Only log lines come before it, and the table's headers go after
        /// those that it sets. The tracer's name id; a count of context entries and for each two
        /// texts; then for each span its name id, the column id of its start time, a count of
        /// attributes, and for each a name id and a column id.
        Trace = 12,
    }

    /// A value in a reply.
    Expr {
        Null = 0,
        /// Id of an object in the pool.
        Pooled = 1,
        /// Column id.
        Column = 2,
        /// Text.
        Text = 3,
        /// Two words, low first.
        Long = 4,
        /// One word, 0 or 1.
        Boolean = 5,
        /// Offset in the chars and length in bytes.
        Bytes = 6,
        /// A substring: start, end, expression.
        Slice = 7,
        /// Three expressions of strings, joined.
        Join = 8,
        /// A byte array, UTF-8 for a string: expression.
        AsBytes = 9,
        /// Schema id, then an expression for each field.
        Struct = 10,
        /// Count, expressions.
        List = 11,
        /// Shape id, the offset of the tape (after its count of words), and an expression for the string that the tape refers to.
        Expanded = 12,
        /// A string: an expression of its bytes.
        FromUtf8 = 13,
    }

    /// An object of the pool.
    Definition {
        End = 0,
        /// Text.
        Text = 1,
        /// [`Scalar`].
        Scalar = 2,
        /// An optional decimal schema: scale.
        Decimal = 3,
        /// An optional array schema: the elements' schema id.
        Array = 4,
        /// A struct schema: name id, whether optional, whether versioned, version, count, field ids.
        Struct = 5,
        /// Name id, index in its struct, schema id. Elements and the root have one too.
        Field = 6,
        /// Count, field ids; -1 for a member that is dropped.
        Shape = 7,
        /// The table's number, the index of a field of the value or a [`Source`], and the index of a
        /// field within that or -1.
        Column = 8,
        /// Column id, and whether to leave the default out.
        ColumnSchema = 9,
        /// Its number; the index of the value's field that holds the row, or -1; the column ids of
        /// the operation, the time of reading, the time of the commit, the key and the payload.
        /// Then four lists, each after its count: the quick reads and the whole row's, each a column
        /// id and a limit; the name ids of the watched headers; and the headers, each a name id and
        /// a column id. Reads and headers stand last to first, as the shim chains them.
        Table = 10,
        /// A field whose name is no object of the pool: text, index in its struct, schema id.
        LoneField = 11,
    }

    /// What a column reads that is no field of the value.
    Source {
        Timestamp = 0x7fff_0000,
        Topic = 0x7fff_0001,
        Offset = 0x7fff_0002,
    }

    /// A schema without parts, optional unless its name says otherwise.
    Scalar {
        Boolean = 0,
        Int32 = 1,
        Int64 = 2,
        Float64 = 3,
        String = 4,
        Bytes = 5,
        RequiredString = 6,
    }

    /// A value on a tape, with what its other two words hold.
    Entry {
        Null = 0,
        /// 0 or 1.
        Boolean = 1,
        /// As `Long`.
        Int = 2,
        /// Low word, high word.
        Long = 3,
        /// Low word, high word.
        Double = 4,
        /// Start and end in the source string.
        Slice = 5,
        /// Text.
        Text = 6,
        /// Text, to be brought to its schema's scale.
        Decimal = 7,
        /// A count of members, which follow.
        Object = 8,
        /// A count of elements, which follow.
        Array = 9,
        /// A member to leave out.
        Omitted = 10,
    }

    /// How loud a log line is.
    Level {
        Debug = 0,
        Warn = 1,
        Error = 2,
    }
}
