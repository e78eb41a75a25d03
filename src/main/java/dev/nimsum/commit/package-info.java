/**
 * Puts a job's files in place, all or nothing. A {@link dev.nimsum.commit.Target} says where they
 * go, and {@link dev.nimsum.commit.StagedOutput} holds them until then. docs/reference/commit.md
 * describes the protocol.
 */
@NullMarked
package dev.nimsum.commit;

import org.jspecify.annotations.NullMarked;
