#!/usr/bin/env bash
# Runs the cases, the loader's tests and a real worker on each supported JDK, Kafka and Debezium.
set -euo pipefail
source release/tools.sh

# `make test` covers JDK 17, Kafka 4.3 and Debezium 3.7.
combinations=(
  "17 3.9.2 3.6.1.Final"
  "25 4.4.0 3.7.1.Final"
  "25 4.3.0 3.6.1.Final"
)

# Prints the path of a JDK's java. GitHub's setup-java sets the variables with a CPU in their names.
java_of() {
  local variables=("JAVA_HOME_$1"{,_X64,_ARM64}) variable home
  local homes=(/usr/lib/jvm/* /Library/Java/JavaVirtualMachines/*/Contents/Home)
  for variable in "${variables[@]}"; do
    homes=("${!variable:-}" "${homes[@]}")
  done
  for home in "${homes[@]}"; do
    if grep -qs "^JAVA_VERSION=\"$1[.\"]" "$home/release"; then
      echo "$home/bin/java"
      return
    fi
  done
  conda_install "jdk-$1" "Set JAVA_HOME_$1 to the folder of a JDK $1" "openjdk=$1"
  echo "$tools/jdk-$1/bin/java"
}

for combination in "${combinations[@]}"; do
  read -r jdk kafka debezium <<<"$combination"
  echo "JDK $jdk, Kafka $kafka, Debezium $debezium"
  java=$(java_of "$jdk")
  versions=("-Dkafka.version=$kafka" "-Ddebezium.version=$debezium")
  $MVN -q -f tests/contract test "${versions[@]}" "-Djvm=$java" -Dtest=CasesTest,LoadingTest
  $MVN -q -f tests -pl pipeline -am test "${versions[@]}" "-Dworker.java=$java" \
    -Dtest=InstallationTest#twoPluginFoldersMayBothHoldTheJar
done
echo "All ${#combinations[@]} combinations passed"
