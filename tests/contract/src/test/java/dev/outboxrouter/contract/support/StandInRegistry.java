package dev.outboxrouter.contract.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A schema registry on loopback that serves versions of subjects, and misbehaves on request. */
public final class StandInRegistry implements AutoCloseable {
  /** A request that arrived. The authorization is empty if there was none. */
  public record Asked(String path, String authorization, long nanos) {}

  public final List<Asked> asked = new CopyOnWriteArrayList<>();
  private final List<ObjectNode> versions = new CopyOnWriteArrayList<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;
  private volatile HttpHandler behaviour = this::serve;

  public StandInRegistry() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setExecutor(threads);
    server.createContext(
        "/",
        exchange -> {
          asked.add(
              new Asked(
                  exchange.getRequestURI().getRawPath(),
                  authorization(exchange),
                  System.nanoTime()));
          try (exchange) {
            behaviour.handle(exchange);
          }
        });
    server.start();
  }

  public String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  /** Adds a subject's next version. The result is the answer, for more members to be put in. */
  public ObjectNode register(String subject, int id, String schema) {
    ObjectNode version =
        Json.MAPPER.createObjectNode().put("subject", subject).put("id", id).put("schema", schema);
    versions.add(version);
    return version;
  }

  /** Replaces {@link #serve} for all later requests. */
  public void behave(HttpHandler handler) {
    behaviour = handler;
  }

  public void require(String authorization) {
    behave(
        exchange ->
            (authorization(exchange).equals(authorization)
                    ? (HttpHandler) this::serve
                    : error(401, 401))
                .handle(exchange));
  }

  public void serve(HttpExchange exchange) throws IOException {
    String[] path = exchange.getRequestURI().getRawPath().split("/", -1);
    if (path.length != 5 || !path[1].equals("subjects")) {
      error(404, 404).handle(exchange);
      return;
    }
    String subject = URLDecoder.decode(path[2], UTF_8);
    var known =
        versions.stream().filter(it -> it.get("subject").textValue().equals(subject)).toList();
    int number = path[4].equals("latest") ? known.size() : Integer.parseInt(path[4]);
    boolean exists = number >= 1 && number <= known.size();
    (exists
            ? answer(200, known.get(number - 1).toString())
            : error(404, known.isEmpty() ? 40401 : 40402))
        .handle(exchange);
  }

  public static HttpHandler error(int status, int code) {
    return answer(status, "{\"error_code\":" + code + "}");
  }

  public static HttpHandler answer(int status, String body) {
    return exchange -> {
      exchange.sendResponseHeaders(status, 0);
      exchange.getResponseBody().write(body.getBytes(UTF_8));
    };
  }

  private static String authorization(HttpExchange exchange) {
    return String.join("", exchange.getRequestHeaders().getOrDefault("Authorization", List.of()));
  }

  @Override
  public void close() {
    threads.shutdownNow();
    server.stop(0);
  }
}
