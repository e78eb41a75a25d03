package dev.nimsum.sql;

import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** What a function tells about a position. Each has the name of the job's column. */
enum SqlAnswer {
  WINNER(DataTypes.StringType, "'first' if the player to move wins, else 'second'"),
  GRUNDY(DataTypes.LongType, "the Grundy value, or null if the game has none"),
  MOVE(DataTypes.StringType, "one winning move, or null if there is none"),
  MOVES(DataTypes.createArrayType(DataTypes.StringType, false), "the winning moves");

  @SuppressWarnings("ImmutableEnumChecker") // Spark's types are immutable, but do not say so.
  final DataType type;

  final String meaning;

  SqlAnswer(DataType type, String meaning) {
    this.type = type;
    this.meaning = meaning;
  }
}
