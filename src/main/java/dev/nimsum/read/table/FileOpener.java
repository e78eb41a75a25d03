package dev.nimsum.read.table;

import java.io.IOException;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;

/** Opens one file of a table, on the driver or in a task. */
interface FileOpener extends Serializable {
  FSDataInputStream open(Configuration hadoop) throws IOException;

  /** For a file that Hadoop opens. */
  record ByPath(Path path) implements FileOpener {
    @Override
    public FSDataInputStream open(Configuration hadoop) throws IOException {
      return path.getFileSystem(hadoop).open(path);
    }
  }
}
