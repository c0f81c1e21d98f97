package dev.outboxrouter;

import dev.outboxrouter.Codes.Command;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.BodySubscribers;
import java.net.http.HttpResponse.ResponseInfo;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Makes the GETs that the core asks for. What an answer means is the core's to say. */
@SuppressWarnings("FutureReturnValueIgnored") // Each failure goes to the core or to those who wait.
final class RegistryClient {
  /** Carries out a command, from any thread, and gives the GETs that are due. */
  interface Core {
    List<?> ask(int command, @Nullable Object... arguments);
  }

  final RegistryWait waiting;
  private final Core core;

  RegistryClient(Core core, RegistryWait waiting) {
    this.core = core;
    this.waiting = waiting;
  }

  void startRequests() {
    core.ask(Command.REQUESTS).forEach(request -> start((List<?>) request));
  }

  private void start(List<?> request) {
    HttpClient client = Shared.CLIENT; // Its slow first start is not the registry's time.
    var body = new ByteArrayOutputStream();
    var answer = new CompletableFuture<ResponseInfo>();
    // A request's own timeout ends with the headers, so a body that stalls would outlast it.
    answer
        .orTimeout((Long) request.get(3), TimeUnit.MILLISECONDS)
        .handle((head, failure) -> tell(request.get(0), head, failure, body.toByteArray()))
        .thenAccept(further -> further.forEach(next -> start((List<?>) next)))
        .whenComplete((done, fault) -> waiting.answered(fault));
    BodyHandler<Void> reader =
        head ->
            BodySubscribers.ofByteArrayConsumer(
                part -> {
                  part.filter(unused -> !answer.isDone()).ifPresent(body::writeBytes);
                  if (part.isEmpty() || body.size() > (Long) request.get(4)) {
                    answer.complete(head);
                  }
                });
    try {
      var get = HttpRequest.newBuilder(URI.create((String) request.get(1)));
      if (request.get(2) != null) {
        get.header("Authorization", (String) request.get(2));
      }
      var exchange = client.sendAsync(get.build(), reader);
      exchange.whenComplete(
          (response, failure) ->
              Optional.ofNullable(failure).ifPresent(answer::completeExceptionally));
      answer.whenComplete((head, failure) -> exchange.cancel(true));
    } catch (RuntimeException e) {
      answer.completeExceptionally(e);
    }
  }

  private List<?> tell(Object ticket, ResponseInfo head, @Nullable Throwable failure, byte[] body) {
    long now = System.currentTimeMillis();
    if (failure == null) {
      String retryAfter = head.headers().firstValue("Retry-After").orElse(null);
      return core.ask(Command.ANSWER, ticket, head.statusCode(), retryAfter, body, now);
    }
    // Only the kind of exception, since its message may quote what a server sent.
    Throwable cause = failure instanceof CompletionException ? failure.getCause() : null;
    return core.ask(
        Command.ANSWER,
        ticket,
        0,
        (cause == null ? failure : cause).getClass().getName(),
        body,
        now);
  }

  /** Its threads start on first use. It follows no redirect, so credentials reach no other host. */
  private static final class Shared {
    static final HttpClient CLIENT =
        HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  }
}
