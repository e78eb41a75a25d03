/** The games themselves, and what a user may say to choose one. */
@NullMarked
package dev.nimsum.game;

import org.jspecify.annotations.NullMarked;
