package dev.nimsum.cli.process;

import dev.nimsum.error.Terminal;
import dev.nimsum.error.Wording;
import dev.nimsum.job.run.Outcome;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A job's terminal: results on stdout, and all else on stderr. */
public final class StandardStreams implements Terminal {
  private static final String ERASE_LINE = "\r\033[K";

  private boolean printedRows;

  @Override
  public void note(String message) {
    System.err.println("nimsum: " + message);
  }

  /** Shows how a job ended. Its report makes way for rows, which another program may be reading. */
  void show(Outcome outcome) {
    (printedRows ? System.err : System.out).print(outcome.report());
    outcome.notes().forEach(this::note);
  }

  /** Java's console speaks only for stdin and stdout, so stderr is looked up where that can be. */
  @Override
  @SuppressWarnings("SystemConsoleNull") // Console.isTerminal needs Java 22
  public boolean isInteractive() {
    if ("dumb".equals(System.getenv("TERM"))) {
      return false;
    }
    try {
      return Files.readSymbolicLink(Path.of("/proc/self/fd/2"))
          .toString()
          .matches("/dev/(pts|tty).*");
    } catch (IOException notLinux) {
      return System.console() != null;
    }
  }

  @Override
  public void showProgress(String line) {
    System.err.print(ERASE_LINE + line);
  }

  @Override
  public OutputStream openRows() {
    printedRows = true;
    return new BufferedOutputStream(new CheckedOutput(), 64 << 10);
  }

  @Override
  public OutputStream rejects() {
    return System.err;
  }

  /** Standard output, left open, with the failures that a {@code PrintStream} keeps to itself. */
  private static final class CheckedOutput extends OutputStream {
    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      System.out.write(bytes, offset, length);
      if (System.out.checkError()) {
        throw new IOException("cannot write to standard output: it is closed, or its disk is full");
      }
    }
  }

  @Override
  public Wording wording() {
    return OptionNames.INSTANCE;
  }
}
