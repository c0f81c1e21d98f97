package dev.outboxrouter.testbed;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;

/** A worker's REST API. */
public final class ConnectApi {
  private static final int REBALANCING = 409;

  private final HttpClient client =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();
  private final String url;

  /** An answer other than success. The message is the worker's. */
  public static final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    public final int status;

    Refusal(HttpResponse<String> response) {
      super(Json.parse(response.body()).path("message").asText(response.body()));
      status = response.statusCode();
    }
  }

  ConnectApi(String url) {
    this.url = url;
  }

  /** Posts a document with a {@code name} and a {@code config}, and returns the name. */
  public String create(String connectorJson) {
    return send("POST", "/connectors", connectorJson).get("name").asText();
  }

  /** Creates a connector, or changes its configuration. */
  public void put(String connector, Map<String, String> config) {
    send("PUT", path(connector, "/config"), Json.of(config).toString());
  }

  public void delete(String connector) {
    send("DELETE", path(connector, ""), "");
  }

  /** Stops a connector and waits until its task is gone, as a change of offsets requires. */
  public void stop(String connector) {
    send("PUT", path(connector, "/stop"), "");
    Wait.until(
        connector + " to stop",
        () -> status(connector),
        status ->
            status.at("/connector/state").asText().equals("STOPPED")
                && status.path("tasks").isEmpty());
  }

  public void resume(String connector) {
    send("PUT", path(connector, "/resume"), "");
  }

  /** The committed offset of a connector with one source partition, or a missing node. */
  public JsonNode offset(String connector) {
    return get(path(connector, "/offsets")).at("/offsets/0/offset");
  }

  public void deleteOffsets(String connector) {
    send("DELETE", path(connector, "/offsets"), "");
  }

  /** The status of the connector's only task, or a missing node. */
  public JsonNode task(String connector) {
    return status(connector).at("/tasks/0");
  }

  /** Waits until the task runs, and throws its stack trace if it has failed. */
  public void awaitRunning(String connector) {
    JsonNode task =
        Wait.until(
            connector + " to run",
            () -> task(connector),
            status -> status.path("state").asText().matches("RUNNING|FAILED"));
    if (task.has("trace")) {
      throw new IllegalStateException(connector + " failed: " + task.get("trace").asText());
    }
  }

  public boolean hasFailed(String connector) {
    return task(connector).has("trace");
  }

  /** Waits until the task has failed, and returns its stack trace. */
  public String awaitFailure(String connector) {
    return Wait.until(connector + " to fail", () -> task(connector), task -> task.has("trace"))
        .get("trace")
        .asText();
  }

  private JsonNode status(String connector) {
    // Unlike a connector's own status, this list does not answer 404 just after its creation.
    return get("/connectors?expand=status").path(connector).path("status");
  }

  public JsonNode get(String path) {
    return send("GET", path, "");
  }

  /** Sends any request, again if it meets a rebalance. */
  public JsonNode send(String method, String path, String body) {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(url + path))
            .header("Content-Type", "application/json")
            .method(method, HttpRequest.BodyPublishers.ofString(body))
            .timeout(Wait.PATIENCE)
            .build();
    HttpResponse<String> response =
        Wait.until(
            method + " " + path,
            () -> exchange(request),
            answer -> answer.statusCode() != REBALANCING || answer.body().contains("exists"));
    if (response.statusCode() >= 300) {
      throw new Refusal(response);
    }
    return Json.parse(response.body());
  }

  private HttpResponse<String> exchange(HttpRequest request) throws InterruptedException {
    try {
      return client.send(request, HttpResponse.BodyHandlers.ofString());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String path(String connector, String rest) {
    return "/connectors/" + connector + rest;
  }
}
