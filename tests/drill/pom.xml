<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.outboxrouter</groupId>
    <artifactId>outbox-router-on-servers</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>outbox-router-drill</artifactId>
  <description>Breaks each part of a running pipeline, then accounts for every row.</description>

  <dependencies>
    <dependency>
      <groupId>dev.outboxrouter</groupId>
      <artifactId>outbox-router-testbed</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
