/**
 * Makes up positions for {@code generate}. A row depends only on the request and its id, so any
 * task can make any row. {@link dev.nimsum.sample.DataSet} is the way in.
 */
@NullMarked
package dev.nimsum.sample;

import org.jspecify.annotations.NullMarked;
