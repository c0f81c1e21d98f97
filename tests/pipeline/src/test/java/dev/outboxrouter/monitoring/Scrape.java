package dev.outboxrouter.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** One answer of an exporter, in Prometheus's text format. */
record Scrape(List<Sample> samples) {
  private static final Pattern SAMPLE = Pattern.compile("(?md)^(\\w+)(\\{.*})? (\\S+)$");
  private static final Pattern LABEL = Pattern.compile("(\\w+)=\"((?:[^\"\\\\]|\\\\.)*)\"");

  record Sample(String name, Map<String, String> labels, double value) {}

  static Scrape of(String address) throws IOException {
    URI uri = URI.create("http://" + address + "/metrics");
    try (InputStream body = uri.toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
      String text = new String(body.readAllBytes(), UTF_8);
      return new Scrape(SAMPLE.matcher(text).results().map(Scrape::sample).toList());
    }
  }

  private static Sample sample(MatchResult line) {
    var labels = new HashMap<String, String>();
    LABEL
        .matcher(line.group())
        .results()
        .forEach(label -> labels.put(label.group(1), label.group(2).translateEscapes()));
    return new Sample(line.group(1), labels, Double.parseDouble(line.group(3)));
  }

  List<Sample> named(String name) {
    return samples.stream().filter(sample -> sample.name().equals(name)).toList();
  }

  /** The sum of the samples that have this name and these labels. */
  double sum(String name, Map<String, String> labels) {
    return named(name).stream()
        .filter(sample -> sample.labels().entrySet().containsAll(labels.entrySet()))
        .mapToDouble(Sample::value)
        .sum();
  }
}
