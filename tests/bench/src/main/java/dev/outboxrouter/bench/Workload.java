package dev.outboxrouter.bench;

import dev.outboxrouter.traffic.OutboxTable;
import dev.outboxrouter.traffic.Transform;
import java.util.List;
import java.util.function.Function;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.transforms.Transformation;

/** One side of a row: what goes in, the transforms it passes, and how it is serialised. */
record Workload(Feed feed, Conversion conversion, List<Transform> transforms) {
  Workload(Feed feed, Conversion conversion, Transform... transforms) {
    this(feed, conversion, List.of(transforms));
  }

  /** Returns the work to time, having checked on the sample that it does what the row says. */
  Function<SourceRecord, Object> start(Struct sample) {
    Function<SourceRecord, SourceRecord> chain =
        transforms.stream().map(Workload::step).reduce(Function::andThen).orElseThrow();
    Function<SourceRecord, Object> converter = conversion.start();
    SourceRecord routed = chain.apply(OutboxTable.record(sample));
    if (feed.change() == Feed.Change.DELETE) {
      require(routed == null, "kept a delete");
    } else {
      require(!routed.topic().equals(OutboxTable.TOPIC), "did not route");
      require(!expands() || routed.value() instanceof Struct, "did not expand");
      require(converter.apply(routed) != null, "made a tombstone");
    }
    return conversion == Conversion.NONE ? chain::apply : chain.andThen(converter);
  }

  private static Function<SourceRecord, SourceRecord> step(Transform transform) {
    Transformation<SourceRecord> started = transform.start();
    return started::apply;
  }

  private boolean expands() {
    return transforms.stream().anyMatch(step -> step.options().containsKey(Transform.EXPAND));
  }

  private void require(boolean condition, String fault) {
    if (!condition) {
      throw new IllegalStateException(this + " " + fault);
    }
  }
}
