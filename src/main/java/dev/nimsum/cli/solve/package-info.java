/** The {@code solve} command, which answers at once and without Spark. */
@NullMarked
package dev.nimsum.cli.solve;

import org.jspecify.annotations.NullMarked;
