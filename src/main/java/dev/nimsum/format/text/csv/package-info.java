/** Parses and writes CSV, with any delimiter. */
@NullMarked
package dev.nimsum.format.text.csv;

import org.jspecify.annotations.NullMarked;
