/** The {@code table} command and its plot. */
@NullMarked
package dev.nimsum.cli.table;

import org.jspecify.annotations.NullMarked;
