/**
 * What a user is told: why one row has no answer, why a whole request is refused, and notes while a
 * job runs.
 */
@NullMarked
package dev.nimsum.error;

import org.jspecify.annotations.NullMarked;
