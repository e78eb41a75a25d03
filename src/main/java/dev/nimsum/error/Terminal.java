package dev.nimsum.error;

import java.io.OutputStream;

/** How a running job reaches its user. Only {@code cli} prints, so it passes one of these in. */
public interface Terminal {
  /** Says one line about the run. */
  void note(String message);

  default void warn(Message message) {
    note("warning: " + message.in(wording()));
  }

  /** How its user names the settings. */
  Wording wording();

  /** Whether somebody is watching, so that {@link #showProgress} has a use. */
  boolean isInteractive();

  /** Replaces the line of progress; an empty one clears it. */
  void showProgress(String line);

  /** Where the rows go that are written to standard output. Closing it only flushes. */
  OutputStream openRows();

  /** Where rejected rows go that have no file. It stays open. */
  OutputStream rejects();
}
