package dev.outboxrouter.contract.chains;

import io.apicurio.registry.resolver.SchemaLookupResult;
import io.apicurio.registry.resolver.SchemaParser;
import io.apicurio.registry.resolver.SchemaResolver;
import io.apicurio.registry.resolver.data.Record;
import io.apicurio.registry.resolver.strategy.ArtifactReference;
import io.apicurio.registry.resolver.strategy.ArtifactReferenceResolverStrategy;
import io.apicurio.registry.rest.client.RegistryClient;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Stands in for the registry behind Apicurio's converter: it numbers the schemas that it is shown.
 */
final class InMemoryRegistry<S, D> implements SchemaResolver<S, D> {
  private final List<SchemaLookupResult<S>> registered = new ArrayList<>();
  private SchemaParser<S, D> parser;

  S latestSchema() {
    return registered.get(registered.size() - 1).getParsedSchema().getParsedSchema();
  }

  @Override
  public void configure(Map<String, ?> options, SchemaParser<S, D> parser) {
    this.parser = parser;
  }

  @Override
  public SchemaLookupResult<S> resolveSchema(Record<D> record) {
    var result =
        SchemaLookupResult.<S>builder()
            .globalId(registered.size() + 1L)
            .parsedSchema(parser.getSchemaFromData(record, true))
            .build();
    registered.add(result);
    return result;
  }

  @Override
  public SchemaLookupResult<S> resolveSchemaByArtifactReference(ArtifactReference reference) {
    return registered.get(reference.getGlobalId().intValue() - 1);
  }

  @Override
  public SchemaParser<S, D> getSchemaParser() {
    return parser;
  }

  @Override
  public void setClient(RegistryClient client) {}

  @Override
  public void setArtifactResolverStrategy(ArtifactReferenceResolverStrategy<S, D> strategy) {}

  @Override
  public void reset() {}

  @Override
  public void close() {}
}
