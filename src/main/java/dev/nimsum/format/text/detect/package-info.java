/**
 * Finds out from its first bytes how a text file was saved: compression, encoding, line ends, CSV
 * or JSON, delimiter and header. {@link dev.nimsum.format.text.detect.FileHead} is the result.
 * Users rely on these guesses, so they must not change.
 */
@NullMarked
package dev.nimsum.format.text.detect;

import org.jspecify.annotations.NullMarked;
