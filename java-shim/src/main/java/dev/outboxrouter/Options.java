package dev.outboxrouter;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.jspecify.annotations.Nullable;

/** The {@link ConfigDef}, made from the core's list of options. Every check asks the core. */
final class Options {
  static final Options FOR_TABLES = new Options(false);
  static final Options FOR_MONGODB = new Options(true);

  private final boolean forMongoDb;
  private final List<Option> all = new ArrayList<>();

  private Options(boolean forMongoDb) {
    this.forMongoDb = forMongoDb;
    List<String[]> renamings = forMongoDb ? rows("collection-options.tsv") : List.of();
    for (String[] fields : rows("options.tsv")) {
      for (String[] renaming : renamings) {
        if (renaming[0].equals(fields[0])) {
          fields[0] = renaming[1];
          fields[2] = renaming[2].isEmpty() ? fields[2] : renaming[2];
        }
      }
      if (!fields[0].isEmpty()) {
        all.add(new Option(fields));
      }
    }
  }

  private static List<String[]> rows(String file) {
    return Jar.text(file).lines().skip(1).map(r -> r.split("\t", -1)).collect(Collectors.toList());
  }

  ConfigDef definition() {
    ConfigDef definition = new ConfigDef();
    for (Option option : all) {
      definition.define(
          option.name,
          option.type,
          option.fallback,
          option,
          option.importance,
          option.help,
          option.group,
          all.indexOf(option),
          ConfigDef.Width.MEDIUM,
          option.name,
          option);
    }
    return definition;
  }

  private final class Option implements ConfigDef.Validator, ConfigDef.Recommender {
    final String name;
    final ConfigDef.Type type;
    final @Nullable Object fallback;
    final ConfigDef.Importance importance;
    final String group;
    final List<String> choices;
    final String help;

    Option(String[] fields) {
      name = fields[0];
      type = ConfigDef.Type.valueOf(fields[1].toUpperCase(Locale.ROOT));
      fallback = fields[2].isEmpty() ? null : ConfigDef.parseType(name, fields[2], type);
      importance = ConfigDef.Importance.valueOf(fields[3].toUpperCase(Locale.ROOT));
      group = fields[4];
      choices = fields[5].replace('|', '\n').lines().collect(Collectors.toList());
      help = fields[6];
    }

    /**
     * {@code ConfigDef} validates each default as it is defined, which must not load the library.
     */
    @Override
    public void ensureValid(String prefixedName, @Nullable Object value) {
      if (value != null && !value.equals(fallback)) {
        refuse(Map.of(name, value), true);
      }
    }

    /** A recommender is the only part of a {@code ConfigDef} that sees the other options. */
    @Override
    public List<Object> validValues(String prefixedName, Map<String, Object> parsed) {
      Map<String, Object> given = new HashMap<>();
      for (Option option : all) {
        if (!Objects.equals(parsed.get(option.name), option.fallback)) {
          given.put(option.name, parsed.get(option.name));
        }
      }
      // An option that is bad by itself has had its error, and would mislead the check of the
      // others.
      boolean eachIsValid = all.stream().allMatch(option -> parsed.containsKey(option.name));
      if (eachIsValid && !given.isEmpty()) {
        refuse(given, false);
      }
      return new ArrayList<>(choices);
    }

    @Override
    public boolean visible(String prefixedName, Map<String, Object> parsed) {
      return true;
    }

    @Override
    public String toString() {
      return choices.isEmpty() ? "" : choices.toString();
    }

    private void refuse(Map<String, Object> options, boolean alone) {
      try {
        NativeRouter.check(name, forMongoDb, options, alone);
      } catch (RouterFault fault) {
        // Only so does the cause reach the user who submits the connector.
        throw new ConfigException(fault.getMessage());
      }
    }
  }
}
