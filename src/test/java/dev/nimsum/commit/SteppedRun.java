package dev.nimsum.commit;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.IncompatibleThreadStateException;
import com.sun.jdi.Method;
import com.sun.jdi.ObjectReference;
import com.sun.jdi.ReferenceType;
import com.sun.jdi.StringReference;
import com.sun.jdi.VMDisconnectedException;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.IllegalConnectorArgumentsException;
import com.sun.jdi.connect.ListeningConnector;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.event.VMDisconnectEvent;
import com.sun.jdi.request.EventRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * A real nimsum process under the JDK's debugger, which halts it before each change that it makes
 * to the files in one folder. A test can so kill it between two renames that are microseconds
 * apart, and the product needs no hooks.
 */
final class SteppedRun implements AutoCloseable {
  /** The methods that change files. Each of these classes keeps its file's name in {@code path}. */
  private static final Map<String, List<String>> WATCHED =
      Map.of(
          "java.io.File", List.of("renameTo", "delete"),
          "java.io.FileOutputStream", List.of("open"),
          "sun.nio.ch.FileChannelImpl", List.of("write"));

  /** A change that is about to be made; {@code path} is relative to the folder. */
  record Step(int number, String action, String path) {
    boolean renames(String ending) {
      return action.equals("renameTo") && path.endsWith(ending);
    }
  }

  private final String folder;
  private final Path log;
  private final Process process;
  private final VirtualMachine machine;
  private EventSet halted;
  private int steps;

  /** Starts {@code jobs/nimsum}, with its stdout and stderr in {@code log}. */
  SteppedRun(Path folder, Path log, List<String> arguments)
      throws IOException, IllegalConnectorArgumentsException {
    this.folder = folder.toRealPath() + "/";
    this.log = log;
    ListeningConnector connector =
        Bootstrap.virtualMachineManager().listeningConnectors().stream()
            .filter(candidate -> candidate.transport().name().equals("dt_socket"))
            .findFirst()
            .orElseThrow();
    var settings = connector.defaultArguments();
    settings.get("localAddress").setValue("127.0.0.1");
    settings.get("timeout").setValue("300000");
    synchronized (SteppedRun.class) {
      String address = connector.startListening(settings);
      try {
        process = start(arguments, address.substring(address.lastIndexOf(':') + 1));
        machine = connector.accept(settings);
      } finally {
        connector.stopListening(settings);
      }
    }
    for (String name : WATCHED.keySet()) {
      machine.classesByName(name).forEach(this::watch);
      var request = machine.eventRequestManager().createClassPrepareRequest();
      request.addClassFilter(name);
      request.enable();
    }
  }

  /** Runs to the next step that matches, and halts before it. Null if the process ends first. */
  Step runTo(Predicate<Step> wanted) throws InterruptedException, IncompatibleThreadStateException {
    try {
      while (true) {
        if (halted != null) {
          halted.resume();
        }
        halted = machine.eventQueue().remove();
        for (Event event : halted) {
          if (event instanceof VMDisconnectEvent) {
            return null;
          } else if (event instanceof ClassPrepareEvent prepared) {
            watch(prepared.referenceType());
          } else if (event instanceof BreakpointEvent breakpoint) {
            Step step = stepAt(breakpoint);
            if (step != null && wanted.test(step)) {
              return step;
            }
          }
        }
      }
    } catch (VMDisconnectedException e) {
      return null;
    }
  }

  /** Sends SIGKILL, and returns the exit code. */
  int kill() throws InterruptedException {
    return process.destroyForcibly().waitFor();
  }

  /** Sends SIGTERM, which a JVM treats as it does Ctrl-C, while one thread stays halted. */
  int interrupt() throws InterruptedException, IncompatibleThreadStateException {
    process.destroy();
    halted = null;
    return finish();
  }

  /** Lets the process run to its end, and returns the exit code. */
  int finish() throws InterruptedException, IncompatibleThreadStateException {
    runTo(step -> false);
    return process.waitFor();
  }

  String log() throws IOException {
    return Files.readString(log);
  }

  @Override
  public void close() {
    process.destroyForcibly();
  }

  private Process start(List<String> arguments, String port) throws IOException {
    ProcessBuilder builder = new ProcessBuilder("jobs/nimsum");
    builder.command().addAll(arguments);
    Map<String, String> environment = builder.environment();
    // Without these the launcher starts one JVM, in its own place.
    environment
        .keySet()
        .removeIf(name -> name.matches("SPARK_(HOME|CONF_DIR|SUBMIT_OPTS)|HADOOP_CONF_DIR|MASTER"));
    // One core gives the steps one order. A killed JVM leaves its temporary files behind.
    // With options for spark-submit, another JVM builds the command first.
    environment.put(
        arguments.contains("--") ? "SPARK_SUBMIT_OPTS" : "JDK_JAVA_OPTIONS",
        "-XX:ActiveProcessorCount=1 -XX:TieredStopAtLevel=1 \"-Djava.io.tmpdir=%s\""
                .formatted(log.getParent())
            + " -agentlib:jdwp=transport=dt_socket,address=127.0.0.1:"
            + port);
    if (arguments.contains("--")) {
      environment.put("NIMSUM_CLASS_DATA", "off");
    }
    return builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
  }

  private void watch(ReferenceType type) {
    for (String name : WATCHED.get(type.name())) {
      for (Method method : type.methodsByName(name)) {
        var request = machine.eventRequestManager().createBreakpointRequest(method.location());
        request.setSuspendPolicy(EventRequest.SUSPEND_EVENT_THREAD);
        request.enable();
      }
    }
  }

  private Step stepAt(BreakpointEvent event) throws IncompatibleThreadStateException {
    Method method = event.location().method();
    ObjectReference file = event.thread().frame(0).thisObject();
    return file.getValue(method.declaringType().fieldByName("path")) instanceof StringReference path
            && path.value().startsWith(folder)
        ? new Step(steps++, method.name(), path.value().substring(folder.length()))
        : null;
  }
}
