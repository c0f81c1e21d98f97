package dev.outboxrouter.contract.support;

import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.storage.Converter;
import org.apache.kafka.connect.transforms.Transformation;

/**
 * Loads a router jar as a worker does: it sees the JDK, Kafka and slf4j, and none of the other
 * libraries on the tests' class path.
 */
public final class PluginLoader extends URLClassLoader {
  private final List<String> sharedPackages;

  /** A loader that also sees the classes whose names start with one of {@code morePackages}. */
  public PluginLoader(Path jar, String... morePackages) {
    super(new URL[] {url(jar)}, ClassLoader.getPlatformClassLoader());
    sharedPackages =
        Stream.concat(Stream.of("org.apache.kafka.", "org.slf4j."), Stream.of(morePackages))
            .toList();
  }

  /** A router that is not yet configured. */
  @SuppressWarnings("unchecked")
  public Transformation<SourceRecord> newRouter() {
    return (Transformation<SourceRecord>) newPlugin(Routers.CLASS_NAME);
  }

  @SuppressWarnings("unchecked")
  public Transformation<SourceRecord> newMongoRouter() {
    return (Transformation<SourceRecord>) newPlugin("dev.outboxrouter.MongoOutboxRouter");
  }

  public Converter newConverter() {
    return (Converter) newPlugin("dev.outboxrouter.OutboxConverter");
  }

  public Object newPlugin(String className) {
    try {
      return loadClass(className).getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(
          "No " + className + " in " + getURLs()[0] + ": run `make jar`", e);
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    return sharedPackages.stream().anyMatch(name::startsWith)
        ? PluginLoader.class.getClassLoader().loadClass(name)
        : super.findClass(name);
  }

  private static URL url(Path jar) {
    try {
      return jar.toUri().toURL();
    } catch (MalformedURLException e) {
      throw new UncheckedIOException(e);
    }
  }
}
