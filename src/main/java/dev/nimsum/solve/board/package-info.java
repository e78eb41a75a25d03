/** Shows boards to the search: split into regions, cropped, turned one way and packed. */
@NullMarked
package dev.nimsum.solve.board;

import org.jspecify.annotations.NullMarked;
