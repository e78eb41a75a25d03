/** Generated positions as the input of any job. {@code generate} is the label job on this input. */
@NullMarked
package dev.nimsum.job.generate;

import org.jspecify.annotations.NullMarked;
