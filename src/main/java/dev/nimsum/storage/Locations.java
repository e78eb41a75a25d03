package dev.nimsum.storage;

import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.error.UsageException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.UnsupportedFileSystemException;

/**
 * Makes Hadoop paths in which every character of a name is literal. Hadoop's own constructors take
 * whatever stands before a colon for a scheme.
 */
public final class Locations {
  private static final Pattern HAS_SCHEME =
      Pattern.compile("(?:[a-zA-Z][a-zA-Z0-9+.-]+://|(?:file|hdfs|viewfs|dbfs):/)");
  private static final int MOST_LINKS = 40;

  private Locations() {}

  /** The full path for what a user typed: a URL, or a path on the default file system. */
  public static Path parse(String text, Configuration configuration) {
    if (text.isEmpty()) {
      throw Refusal.BAD_SETTING.because("a path is empty; name a file or a folder");
    }
    try {
      boolean hasScheme = HAS_SCHEME.matcher(text).lookingAt();
      if (!hasScheme && "file".equals(FileSystem.getDefaultUri(configuration).getScheme())) {
        return parseLocal(text);
      }
      Path path = hasScheme ? new Path(text) : new Path(null, null, text);
      return path.getFileSystem(configuration).makeQualified(path);
    } catch (UnsupportedFileSystemException e) {
      throw noConnector(text, e);
    } catch (IOException | IllegalArgumentException e) {
      throw Refusal.BAD_SETTING
          .because("cannot use the path %s: %s", text, e.getMessage())
          .causedBy(e);
    } catch (RuntimeException e) {
      if (e.getCause() instanceof ClassNotFoundException) {
        throw noConnector(text, e);
      }
      throw e;
    }
  }

  /** The entry of a folder with the given name, which may hold slashes. */
  public static Path child(Path folder, String name) {
    URI uri = folder.toUri();
    String separator = uri.getPath().endsWith("/") ? "" : "/";
    return new Path(uri.getScheme(), uri.getAuthority(), uri.getPath() + separator + name);
  }

  /** The entry with the given name in the same folder. */
  public static Path sibling(Path path, String name) {
    return child(path.isRoot() ? path : path.getParent(), name);
  }

  /** A path as messages show it: local ones without {@code file:}. */
  public static String display(Path path) {
    return isLocal(path) ? path.toUri().getPath() : path.toString();
  }

  public static boolean isLocal(Path path) {
    return "file".equals(path.toUri().getScheme());
  }

  public static Path of(java.nio.file.Path file) {
    return new Path("file", null, file.toAbsolutePath().toString());
  }

  /** The file that a {@linkplain #isLocal local} path names. */
  public static java.nio.file.Path toLocal(Path path) {
    return java.nio.file.Path.of(path.toUri().getPath());
  }

  /** The path with all symbolic links followed. Its end need not exist. */
  public static Path real(Path path) throws IOException {
    return isLocal(path) ? of(real(toLocal(path), MOST_LINKS)) : path;
  }

  private static java.nio.file.Path real(java.nio.file.Path file, int linksLeft)
      throws IOException {
    java.nio.file.Path parent = file.getParent();
    if (parent == null || Files.exists(file)) {
      return file.toRealPath();
    }
    if (!Files.isSymbolicLink(file)) {
      return real(parent, linksLeft).resolve(file.getFileName()).normalize();
    }
    if (linksLeft == 0) {
      throw Refusal.BAD_SETTING.because(
          "%s is a symbolic link that leads in a circle; mend the link", file);
    }
    return real(parent.resolve(Files.readSymbolicLink(file)), linksLeft - 1);
  }

  private static Path parseLocal(String text) throws IOException {
    // A shell leaves the tilde alone after an equals sign, and a config file has no shell.
    String expanded =
        text.startsWith("~/") ? System.getProperty("user.home") + text.substring(1) : text;
    java.nio.file.Path file = java.nio.file.Path.of(expanded).toAbsolutePath();
    java.nio.file.Path walked = file.getRoot();
    for (java.nio.file.Path name : file) {
      // After a link, ".." is the parent of its target, which Hadoop's tidying would get wrong.
      walked = (name.toString().equals("..") ? real(walked, MOST_LINKS) : walked).resolve(name);
    }
    return of(walked.normalize());
  }

  private static UsageException noConnector(String text, Exception cause) {
    return Refusal.BAD_SETTING
        .because(
            "cannot use the path %s: Spark has no connector for it (%s); add one with %s or %s, such as hadoop-aws for s3a://",
            text, cause.getMessage(), Setting.PACKAGES, Setting.JARS)
        .causedBy(cause);
  }

  /** Only a local disk has symbolic links. */
  public static boolean isLink(Path path) {
    return isLocal(path) && Files.isSymbolicLink(toLocal(path));
  }
}
