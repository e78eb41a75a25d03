/** pass@k, the paired difference of two runs, and the fair samples of rows that baselines keep. */
@NullMarked
package dev.nimsum.job.verify.stats;

import org.jspecify.annotations.NullMarked;
