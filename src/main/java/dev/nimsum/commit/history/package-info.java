/** What a result remembers of the runs that made it, so that no row is added twice. */
@NullMarked
package dev.nimsum.commit.history;

import org.jspecify.annotations.NullMarked;
