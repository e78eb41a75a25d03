/**
 * Puts a job's files in place, all or nothing, whatever their format. {@link
 * dev.nimsum.commit.StagedOutput} is the way in; docs/commit.md describes the protocol.
 */
@NullMarked
package dev.nimsum.commit;

import org.jspecify.annotations.NullMarked;
