/** The ways to a position's value: a formula, a table or a search. */
@NullMarked
package dev.nimsum.solve;

import org.jspecify.annotations.NullMarked;
