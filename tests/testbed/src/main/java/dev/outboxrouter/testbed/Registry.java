package dev.outboxrouter.testbed;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** An Apicurio schema registry. Its schemas are in a file, so they outlast a restart. */
public final class Registry {
  private static final String NAME = "registry";

  private final Workspace workspace;
  private final int port;
  private final ConnectApi rest;
  private Program program;

  Registry(Workspace workspace, int port) throws IOException {
    this.workspace = workspace;
    this.port = port;
    rest = new ConnectApi(url(port));
    start();
  }

  /** Where it serves Confluent's API. */
  static String url(int port) {
    return "http://" + Ports.LOOPBACK + ":" + port + "/apis/ccompat/v6";
  }

  public String url() {
    return url(port);
  }

  /** Where it serves its own API, which its deserializers use. */
  public String nativeUrl() {
    return url().replace("ccompat/v6", "registry/v2");
  }

  public void start() throws IOException {
    var command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-Xmx256m"));
    command.addAll(KafkaJvm.QUICK_START);
    command.addAll(
        List.of(
            "-Dquarkus.http.host=" + Ports.LOOPBACK,
            "-Dquarkus.http.port=" + port,
            "-Dregistry.enable.sentry=false",
            "-jar",
            Artifacts.REGISTRY.toString()));
    String storage = "jdbc:h2:file:" + workspace.folder(NAME).resolve("schemas");
    program = workspace.start(NAME, command, Map.of("REGISTRY_DATASOURCE_URL", storage), "KILL");
    program.awaitReady(() -> rest.get("/subjects"));
  }

  public void stop() {
    program.terminate();
  }

  /**
   * Adds a version of the type {@code AVRO}, {@code PROTOBUF} or {@code JSON}, and returns its id.
   */
  public int register(String subject, String type, String schema) {
    String body = Json.of(Map.of("schemaType", type, "schema", schema)).toString();
    return rest.send("POST", "/subjects/" + subject + "/versions", body).get("id").intValue();
  }

  public JsonNode versions(String subject) {
    return rest.get("/subjects/" + subject + "/versions");
  }

  /** The schema that a framed value names by its id. */
  public String schema(int id) {
    return rest.get("/schemas/ids/" + id).get("schema").textValue();
  }
}
