/** Labels and grades a whole DataFrame, for a client that can only send SQL. */
@NullMarked
package dev.nimsum.sql.frame;

import org.jspecify.annotations.NullMarked;
