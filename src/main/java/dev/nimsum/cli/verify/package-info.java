/** The {@code verify} command, and the options that it alone has. */
@NullMarked
package dev.nimsum.cli.verify;

import org.jspecify.annotations.NullMarked;
