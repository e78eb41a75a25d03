/** The shell commands that a report gives for seeing a failure again. */
@NullMarked
package dev.nimsum.cli.repeat;

import org.jspecify.annotations.NullMarked;
