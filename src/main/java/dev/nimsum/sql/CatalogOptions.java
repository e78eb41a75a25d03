package dev.nimsum.sql;

import dev.nimsum.sql.row.SharedRules;
import java.io.Serializable;

/** What the options of a catalog have set, for its functions to take to the executors. */
record CatalogOptions(SharedRules rules, int maxMoves, SqlWording wording)
    implements Serializable {}
