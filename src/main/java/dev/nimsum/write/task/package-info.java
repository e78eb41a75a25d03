/** The files of each attempt at a task, of which Hadoop's committer lets one attempt count. */
@NullMarked
package dev.nimsum.write.task;

import org.jspecify.annotations.NullMarked;
