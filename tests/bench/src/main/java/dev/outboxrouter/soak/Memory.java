package dev.outboxrouter.soak;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.management.JMException;
import javax.management.ObjectName;

/** The live heap and the resident size of this process, in MiB. */
record Memory(double heap, double resident) {
  static final int MIB = 1 << 20;

  /** What the JIT compiler and the allocators take and give back by themselves. */
  private static final Memory NOISE = new Memory(8, 24);

  static Memory settled() throws IOException, InterruptedException {
    // Cleaners run after the first collection, and the second takes what they held.
    System.gc();
    Thread.sleep(100);
    System.gc();
    long heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    return new Memory((double) heap / MIB, processStatus("VmRSS"));
  }

  /** Has malloc give back its free memory, which would otherwise hide new allocations. */
  static void trimNativeHeap() throws JMException {
    var commands = new ObjectName("com.sun.management:type=DiagnosticCommand");
    ManagementFactory.getPlatformMBeanServer().invoke(commands, "systemTrimNativeHeap", null, null);
  }

  static void forgetPeak() throws IOException {
    Files.writeString(Path.of("/proc/self/clear_refs"), "5");
  }

  static double residentNow() throws IOException {
    return processStatus("VmRSS");
  }

  static double peakResident() throws IOException {
    return processStatus("VmHWM");
  }

  private static double processStatus(String name) throws IOException {
    String line =
        Files.readAllLines(Path.of("/proc/self/status")).stream()
            .filter(entry -> entry.startsWith(name))
            .findFirst()
            .orElseThrow();
    return Double.parseDouble(line.replaceAll("\\D", "")) / 1024;
  }

  Memory max(Memory other) {
    return new Memory(Math.max(heap, other.heap), Math.max(resident, other.resident));
  }

  boolean exceeds(Memory earlier) {
    return heap > earlier.heap + NOISE.heap || resident > earlier.resident + NOISE.resident;
  }

  @Override
  public String toString() {
    return "heap %.1f MiB, resident %.1f MiB".formatted(heap, resident);
  }
}
