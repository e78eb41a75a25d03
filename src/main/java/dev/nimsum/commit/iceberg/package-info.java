/** Commits data files with Iceberg's library. Only an Iceberg table loads these classes. */
@NullMarked
package dev.nimsum.commit.iceberg;

import org.jspecify.annotations.NullMarked;
