package dev.nimsum.read.table;

import dev.nimsum.read.Input;
import dev.nimsum.read.Selection;
import java.util.List;
import org.apache.hadoop.fs.Path;

/**
 * How a table will be read.
 *
 * @param id one spelling for all its names
 * @param selection the wanted values, as its columns give them back
 * @param input at least the selected rows
 * @param files those that it is known to read, if the job's own Hadoop settings open them
 */
record TableRead(
    String id, TableSnapshot.State state, Selection selection, Input input, List<Path> files) {}
