/**
 * The jobs, as short flows, and what they share: check the paths and the schema, survey the rules,
 * broadcast their tables, evaluate, write by variant, commit.
 */
@NullMarked
package dev.nimsum.job.run;

import org.jspecify.annotations.NullMarked;
