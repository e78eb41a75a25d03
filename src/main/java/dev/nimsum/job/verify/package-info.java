/** The job that checks someone's answers, from columns, another data set, a program or a class. */
@NullMarked
package dev.nimsum.job.verify;

import org.jspecify.annotations.NullMarked;
