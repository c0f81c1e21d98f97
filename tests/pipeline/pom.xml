<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.outboxrouter</groupId>
    <artifactId>outbox-router-on-servers</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>outbox-router-pipeline</artifactId>
  <description>Tests of the built jar and the ready-made set-ups on real servers.</description>

  <dependencies>
    <dependency>
      <groupId>dev.outboxrouter</groupId>
      <artifactId>outbox-router-testbed</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.outboxrouter</groupId>
      <artifactId>outbox-router-demo</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.apicurio</groupId>
      <artifactId>apicurio-registry-serdes-avro-serde</artifactId>
      <version>2.6.13.Final</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
