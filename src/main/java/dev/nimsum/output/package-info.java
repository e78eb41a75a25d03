/**
 * Puts a job's files in place, all or nothing, whatever their format. {@link
 * dev.nimsum.output.StagedOutput} is the way in; docs/commit.md describes the protocol.
 */
@NullMarked
package dev.nimsum.output;

import org.jspecify.annotations.NullMarked;
