package dev.outboxrouter.contract.support;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One JSON value as maps, lists, strings, booleans, nulls and {@link JsonNumber}s. Of duplicate
 * keys the last wins.
 *
 * @param textFollows whether more than white space stands after the value
 */
public record JsonTree(Object root, boolean textFollows) {
  /** The value that the text starts with, or null if it starts with none. */
  public static JsonTree read(String text) {
    try (JsonParser parser = Json.MAPPER.createParser(text.toCharArray())) {
      return parser.nextToken() == null ? null : new JsonTree(value(parser), textFollows(parser));
    } catch (IOException notJson) {
      return null;
    }
  }

  public static boolean isJson(String text) {
    JsonTree tree = read(text);
    return tree != null && !tree.textFollows;
  }

  private static boolean textFollows(JsonParser parser) {
    try {
      return parser.nextToken() != null;
    } catch (IOException notJson) {
      return true;
    }
  }

  private static Object value(JsonParser parser) throws IOException {
    return switch (parser.currentToken()) {
      case START_OBJECT -> {
        Map<String, Object> members = new LinkedHashMap<>();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
          String key = parser.currentName();
          parser.nextToken();
          members.put(key, value(parser));
        }
        yield members;
      }
      case START_ARRAY -> {
        List<Object> elements = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          elements.add(value(parser));
        }
        yield elements;
      }
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> new JsonNumber(parser.getText());
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      case VALUE_STRING -> parser.getText();
      default -> null;
    };
  }
}
