/** What runs a command as a process: its streams, its Spark driver, and how it ends. */
@NullMarked
package dev.nimsum.cli.process;

import org.jspecify.annotations.NullMarked;
