package dev.nimsum.theory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.Test;

class TableMemoryTest {
  private static final int PILE = 100_000;
  private static final long TABLE_BYTES = sets(1, PILE).get(0).reaching(PILE).bytes();

  /** Tables that prove no period up to this pile. */
  private static List<GrundyTable> sets(int count, int pile) {
    return IntStream.range(0, count)
        .mapToObj(i -> new SubtractionSieve(MoveSet.of(3, 700 + 2 * i, pile), false))
        .map(sieve -> new GrundyTable(sieve, GrundyTable.DEFAULT_LIMIT))
        .toList();
  }

  private static long bytes(List<GrundyTable> tables) {
    return tables.stream().mapToLong(table -> table.current().bytes()).sum();
  }

  @Test
  void tablesThatAreHeldOrReceivedStayWithinOneBoundAndKeepTheirAnswers() {
    List<GrundyTable> tables = sets(60, PILE);
    List<Integer> expected = tables.stream().map(table -> table.reaching(PILE).get(PILE)).toList();
    List<byte[]> sent = tables.stream().map(SerializationUtils::serialize).toList();
    try (Ballast unused = new Ballast(5 * TABLE_BYTES)) {
      List<GrundyTable> received =
          sent.stream().map(SerializationUtils::<GrundyTable>deserialize).toList();
      assertThat(bytes(received)).isPositive().isLessThan(5 * TABLE_BYTES);
      assertThat(tables.parallelStream().map(table -> table.reaching(PILE).get(PILE)))
          .isEqualTo(expected);
      assertThat(bytes(tables) + bytes(received)).isPositive().isLessThan(5 * TABLE_BYTES);
    }
  }

  @Test
  void aFloodOfSmallTablesIsBoundedAndSparesACostlyOne() {
    GrundyTable officers = new GrundyTable(TakeAndBreak.octal(0, 6), GrundyTable.DEFAULT_LIMIT);
    Values costly = officers.reaching(20_000);
    List<GrundyTable> tables = sets(600, 30_000);
    tables.forEach(table -> table.reaching(30_000));
    assertThat(bytes(tables)).isPositive().isLessThan(TableMemory.NURSERY.capacity());
    assertThat(officers.current()).isSameAs(costly);
  }

  @Test
  void smallTablesThatAreNeededAgainAreKeptFromThenOn() {
    List<GrundyTable> tables = sets(400, 30_000);
    for (int round = 0; round < 3; round++) {
      tables.forEach(table -> table.reaching(30_000));
    }
    assertThat(bytes(tables)).isGreaterThan(TableMemory.NURSERY.capacity());
    assertThat(tables).allMatch(table -> table.current().covers(30_000));
  }

  @Test
  void goingRoundSlightlyTooManyTablesFindsMostOfThem() {
    List<GrundyTable> tables = sets(44, PILE);
    try (Ballast unused = new Ballast(41 * TABLE_BYTES)) {
      long before = TableMemory.MAIN.admitted();
      for (int round = 0; round < 10; round++) {
        tables.forEach(table -> table.reaching(PILE));
      }
      assertThat(TableMemory.MAIN.admitted() - before).isBetween(45L, 220L);
    }
  }
}
