/** The {@code label} command. */
@NullMarked
package dev.nimsum.cli.label;

import org.jspecify.annotations.NullMarked;
