/** What Spark's UI, event log and listeners are told about jobs and tasks. */
@NullMarked
package dev.nimsum.monitor;

import org.jspecify.annotations.NullMarked;
