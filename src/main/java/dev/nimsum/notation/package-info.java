/** Positions and moves as text. No other package spells or parses one. */
@NullMarked
package dev.nimsum.notation;

import org.jspecify.annotations.NullMarked;
