/**
 * The text of a programming contest: cases as a solver reads them, and winners as it prints them.
 */
@NullMarked
package dev.nimsum.protocol;

import org.jspecify.annotations.NullMarked;
