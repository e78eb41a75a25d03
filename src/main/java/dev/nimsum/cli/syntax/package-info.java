/** How a command line is read and explained, whatever its options mean. */
@NullMarked
package dev.nimsum.cli.syntax;

import org.jspecify.annotations.NullMarked;
