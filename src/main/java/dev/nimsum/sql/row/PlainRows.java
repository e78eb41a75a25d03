package dev.nimsum.sql.row;

import static dev.nimsum.position.ColumnFinder.NONE;

import dev.nimsum.batch.Schema;
import dev.nimsum.error.Rejection;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.game.catalog.VariantTemplate;
import dev.nimsum.notation.PileBuffer;
import dev.nimsum.notation.PileText;
import dev.nimsum.notation.Piles;
import dev.nimsum.play.Game;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.position.Roles;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Reads sound rows of the usual types straight from Spark's representation, which is several times
 * quicker than making a batch of each. It rejects nothing: whatever is unusual or wrong, it leaves
 * to the job's own reader.
 */
final class PlainRows {
  private record Spelling(
      @Nullable UTF8String variant, @Nullable UTF8String params, RowGame game) {}

  private final Rulebook rulebook;
  private final PileText text;
  private final @Nullable String onlyVariant;
  private final @Nullable RowField variant;
  private final @Nullable RowField params;
  private final RowField[] piles;
  private final boolean isOneOfMany;
  private final boolean fits;

  // Most data has a few rules, and comparing bytes spares making strings of them.
  private final @Nullable Spelling[] recent = new Spelling[8];
  private int oldest;

  PlainRows(RowSource source, Schema schema, Rulebook rulebook) {
    this.rulebook = rulebook;
    ColumnChoices choices = source.choices();
    Roles roles = Roles.find(schema, choices, RowSource.NAME);
    text = new PileText(choices.thousands());
    onlyVariant = choices.variant();
    IntFunction<@Nullable RowField> field =
        place -> place == NONE ? null : RowField.of(source.columns().fields(), schema, place);
    variant = field.apply(roles.variant());
    params = field.apply(roles.params());
    isOneOfMany = roles.piles() == NONE;
    List<Integer> pilePlaces = isOneOfMany ? roles.pileColumns() : List.of(roles.piles());
    piles = pilePlaces.stream().map(field::apply).filter(Objects::nonNull).toArray(RowField[]::new);

    boolean variantFits =
        onlyVariant == null
            ? variant != null && variant.type() instanceof StringType
            : new VariantTemplate(onlyVariant).names().isEmpty();
    boolean paramsFit =
        params == null
            ? roles.params() == NONE
            : params.type() instanceof StringType || isInteger(params.type());
    boolean pilesFit =
        Stream.of(piles).filter(this::holdsPlainPiles).count() == pilePlaces.size()
            && !roles.skipsANumber();
    fits = variantFits && paramsFit && pilesFit;
  }

  private boolean holdsPlainPiles(RowField field) {
    DataType type = field.type();
    if (type instanceof ArrayType list) {
      return !isOneOfMany && isInteger(list.elementType());
    }
    return type instanceof StringType
        ? !isOneOfMany && !ColumnChoices.namesOnePile(field.name())
        : isInteger(type) || type instanceof DecimalType;
  }

  private static boolean isInteger(DataType type) {
    return type instanceof LongType || type instanceof IntegerType;
  }

  /** Appends a row's piles and returns its game, or returns null if the row is not plain. */
  @Nullable RowGame read(InternalRow row, PileBuffer out) {
    try {
      RowGame game = fits ? find(spell(variant, row), spell(params, row)) : null;
      if (game == null) {
        return null;
      }
      for (RowField field : piles) {
        if (!readPiles(field.in(row), field.type(), out)) {
          return null;
        }
      }
      Piles.checkCount(out.size());
      return game;
    } catch (Rejection leftToTheJobsReader) {
      return null;
    }
  }

  private static @Nullable UTF8String spell(@Nullable RowField field, InternalRow row) {
    Object cell = field == null ? null : field.in(row);
    return cell instanceof Number ? UTF8String.fromString(cell.toString()) : (UTF8String) cell;
  }

  private @Nullable RowGame find(@Nullable UTF8String name, @Nullable UTF8String set) {
    for (Spelling known : recent) {
      if (known != null
          && Objects.equals(known.variant, name)
          && Objects.equals(known.params, set)) {
        return known.game;
      }
    }
    String named = onlyVariant == null ? unlessBlank(name) : onlyVariant;
    Game game = named == null ? null : rulebook.findForOneRow(named, unlessBlank(set));
    if (game == null || game.form().isBoards()) {
      return null;
    }
    // Spark reuses the bytes behind its strings for the next row.
    Spelling found =
        new Spelling(
            name == null ? null : name.copy(), set == null ? null : set.copy(), new RowGame(game));
    recent[oldest] = found;
    oldest = (oldest + 1) % recent.length;
    return found.game;
  }

  private static @Nullable String unlessBlank(@Nullable UTF8String cell) {
    return cell == null || PileText.isBlank(cell.getBytes(), 0, cell.numBytes())
        ? null
        : cell.toString();
  }

  private boolean readPiles(@Nullable Object cell, DataType type, PileBuffer out) {
    if (cell instanceof ArrayData list) {
      return readList(list, ((ArrayType) type).elementType() instanceof LongType, out);
    } else if (cell instanceof UTF8String words) {
      text.parseList(words.getBytes(), 0, words.numBytes(), out);
    } else if (cell instanceof Decimal number) {
      out.add(Piles.ofDecimal(number.toJavaBigDecimal()));
    } else if (cell instanceof Number number) {
      out.add(Piles.ofLong(number.longValue()));
    }
    return cell != null;
  }

  private static boolean readList(ArrayData list, boolean isLong, PileBuffer out) {
    int count = list.numElements();
    Piles.checkCount(count);
    long[] stones = out.reserve(count);
    long signs = 0;
    for (int i = 0; i < count; i++) {
      // Spark's getters would read a null as 0.
      stones[i] = list.isNullAt(i) ? -1 : isLong ? list.getLong(i) : list.getInt(i);
      signs |= stones[i];
    }
    out.resize(count);
    return signs >= 0;
  }
}
