package dev.outboxrouter.contract.failures;

import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxrouter.contract.support.OwnJvm;
import dev.outboxrouter.contract.support.Routers;
import dev.outboxrouter.contract.support.Row;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.transforms.Transformation;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A full stack or heap is the JVM's own error, and the router itself fills neither. */
public class ExhaustedJvmTest {
  private static final String EXPAND = "table.expand.json.payload=true";
  private static final Set<String> THROWN = new TreeSet<>();

  @ParameterizedTest
  @CsvSource({"stack, [StackOverflowError]", "heap, [OutOfMemoryError]", "routers, []"})
  void theRouterWorksAfterwards(String load, String thrown) throws IOException {
    assertThat(OwnJvm.output(OwnJvm.command("-Xmx48m", ExhaustedJvmTest.class, load)))
        .endsWith(thrown + " outbox.event.Order\n");
  }

  /** Prints what the router threw under the load, and the topic of one more event. */
  public static void main(String[] arguments) {
    SourceRecord insert = Row.order().insert();
    try (var router = Routers.ours(EXPAND)) {
      router.apply(insert);
      switch (arguments[0]) {
        case "stack" -> routeOnFullStacks(router, insert);
        case "heap" -> routeOnFullHeaps(router);
        default -> feedManyRouters();
      }
      System.out.println(THROWN + " " + router.apply(insert).topic());
    }
  }

  private static void routeOnFullStacks(Transformation<SourceRecord> router, SourceRecord insert) {
    for (int round = 0; round < 3; round++) {
      Throwable[] errors = new Throwable[100_000];
      dive(router, insert, errors, new int[1]);
      Stream.of(errors).filter(error -> error != null).forEach(ExhaustedJvmTest::note);
    }
  }

  /** Tries at each depth from the full stack upwards, and says whether the record was routed. */
  @SuppressWarnings("InfiniteRecursion") // It is meant to fill the stack.
  private static boolean dive(
      Transformation<SourceRecord> router, SourceRecord insert, Throwable[] errors, int[] count) {
    try {
      if (dive(router, insert, errors, count)) {
        return true;
      }
    } catch (StackOverflowError full) {
      count[0] = 0;
    }
    try {
      return router.apply(insert) != null;
    } catch (Error e) {
      errors[count[0]++ % errors.length] = e;
      return false;
    }
  }

  private static void routeOnFullHeaps(Transformation<SourceRecord> router) {
    SourceRecord large = Row.withPayload("[\"a\"" + ",\"a\"".repeat(20_000) + "]");
    router.apply(large);
    List<byte[]> ballast = new ArrayList<>(10_000);
    Throwable[] errors = new Throwable[3];
    try {
      while (ballast.size() < 10_000) {
        ballast.add(new byte[16 << 10]);
      }
    } catch (OutOfMemoryError full) {
      for (int i = 0; i < errors.length; i++) {
        try {
          router.apply(large);
        } catch (Error e) {
          errors[i] = e;
        }
      }
    }
    ballast.clear();
    Stream.of(errors).filter(error -> error != null).forEach(ExhaustedJvmTest::note);
  }

  /** Each stays open and idle after its turn, with shapes that never come again. */
  private static void feedManyRouters() {
    var random = new Random(1);
    var routers = Stream.generate(() -> Routers.ours(EXPAND)).limit(100).toList();
    for (var router : routers) {
      for (int sent = 0; sent < 300; sent++) {
        var payload = new StringJoiner(",", "{", "}");
        random.longs(20).forEach(key -> payload.add("\"" + key + "\":1"));
        router.apply(Row.withPayload(payload.toString()));
      }
    }
    routers.forEach(Transformation::close);
  }

  private static void note(Throwable error) {
    THROWN.add(error.getClass().getSimpleName());
  }
}
