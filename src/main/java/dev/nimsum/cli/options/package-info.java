/** The groups of options that several commands share. */
@NullMarked
package dev.nimsum.cli.options;

import org.jspecify.annotations.NullMarked;
