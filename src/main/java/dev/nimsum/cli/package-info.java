/** Options in, exit code out. Nothing here may need Spark's classes before a job starts. */
@NullMarked
package dev.nimsum.cli;

import org.jspecify.annotations.NullMarked;
