/** Games from a rule file: a few Java methods that are compiled when a job starts. */
@NullMarked
package dev.nimsum.game.file;

import org.jspecify.annotations.NullMarked;
