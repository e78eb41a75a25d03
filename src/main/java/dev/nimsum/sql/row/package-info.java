/** Labels and grades one row of a Spark query at a time, and lets Spark call that. */
@NullMarked
package dev.nimsum.sql.row;

import org.jspecify.annotations.NullMarked;
