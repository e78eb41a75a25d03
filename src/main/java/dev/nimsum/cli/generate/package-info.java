/** The {@code generate} command. */
@NullMarked
package dev.nimsum.cli.generate;

import org.jspecify.annotations.NullMarked;
